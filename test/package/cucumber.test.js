import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';
import { execa } from 'execa';

import { FAILING, feature, GATED, INCONCLUSIVE } from '../helpers/features.js';
import { LONG, plainEnv, ROOT, scratch, serverPath } from '../helpers/lockstep.js';

const env = { ...plainEnv, LLAMA_SERVER_BIN_PATH: await serverPath(), NO_COLOR: '1' };
const cucumber = (...args) =>
  execa('npx', ['--no', '--', 'cucumber-js', ...args], { cwd: ROOT, env, extendEnv: false, reject: false, all: true });

test('plain cucumber-js runs a shipped scenario in the checkout', LONG, async () => {
  const { exitCode, all } = await cucumber('--name', '^Equal seeds give identical text, one after another');
  expect(exitCode, all).to.equal(0);
  expect(all).to.match(/(\d+) scenarios? \(\1 passed\)/);
});

test('under plain cucumber-js a finding fails, and so does missing evidence', async () => {
  const folder = scratch({ 'my.feature': feature({ Good: GATED, Bad: FAILING, Unsure: INCONCLUSIVE }) });
  const { exitCode, all } = await cucumber(join(folder, 'my.feature'));
  expect(exitCode).to.equal(1);
  expect(all).to.contain('3 scenarios (2 failed, 1 passed)').and.contain('sampler:').and.contain('No drafted token');
});

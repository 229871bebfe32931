import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';
import { execa } from 'execa';

import { FAILING, feature, GATED, INCONCLUSIVE, PASSING, SMALL } from '../helpers/features.js';
import { lockstep, LONG, plainEnv, ROOT, scratch, serverPath } from '../helpers/lockstep.js';

const env = { ...plainEnv, LLAMA_SERVER_BIN_PATH: await serverPath(), NO_COLOR: '1' };
const cucumber = (cwd, ...args) =>
  execa(join(ROOT, 'node_modules/.bin/cucumber-js'), args, { cwd, env, extendEnv: false, reject: false, all: true });

test('plain cucumber-js runs a shipped scenario in the checkout', LONG, async () => {
  const { exitCode, all } = await cucumber(ROOT, '--name', '^Equal seeds give identical text, one after another');
  expect(exitCode, all).to.equal(0);
  expect(all).to.match(/(\d+) scenarios? \(\1 passed\)/);
});

test('under plain cucumber-js the step that is false is red, with both texts and its bundle', async () => {
  const twoSeeds = [SMALL, 'And 8 max tokens', 'And the prompt "Hello" with seeds 1 and 2'];
  const cwd = scratch({
    'features/my.feature': feature({
      Good: GATED,
      Unequal: [...twoSeeds, 'When the requests race', 'Then the outputs differ', 'And all outputs are identical'],
      Alike: [...FAILING, 'And every reply is whole'],
      Unsure: INCONCLUSIVE,
      Unsupported: ['Given the server flags "--no-such-flag"', ...PASSING],
      Misspelt: ['Given every request has {"temprature": 0}', ...PASSING],
      Unsent: [...PASSING, 'Given a prompt "a"'],
    }),
  });
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(ROOT, join(cwd, 'node_modules/llama-lockstep'));
  await lockstep(['init'], { cwd });
  const { exitCode, all } = await cucumber(cwd, '--parallel', '2', '--format', 'json:report.json');
  expect(exitCode, all).to.equal(1);

  const scenarios = JSON.parse(readFileSync(join(cwd, 'report.json'), 'utf8')).flatMap(({ elements }) => elements);
  const red = new Map(
    scenarios.flatMap(({ name, steps }) =>
      steps.filter(({ result }) => result.status === 'failed').map((step) => [name, step]),
    ),
  );
  expect(Object.fromEntries([...red].map(([name, step]) => [name, step.name ?? step.keyword]))).to.deep.equal({
    Unequal: 'all outputs are identical',
    Alike: 'all predictions are different',
    Unsure: 'drafts were accepted',
    Unsupported: 'all predictions are equal',
    Misspelt: 'Before',
    Unsent: 'Before',
  });
  expect(red.get('Unequal').result.error_message).to.match(
    /^AssertionError: sampler[^]*\+ expected - actual\s+-.+\n\s+\+.+/,
  );
  expect(red.get('Misspelt').result.error_message).to.contain('the nearest is "temperature"');
  const bundle = JSON.parse(Buffer.from(red.get('Alike').embeddings[0].data, 'base64'));
  const replayed = await lockstep(['replay', join('runs/cucumber', bundle.result.bundle)], { cwd, env });
  expect(replayed.scenarios[0].finding.kind, replayed.all).to.equal('sampler');
});

import { cpSync, existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';

import { expect } from 'chai';
import { execa } from 'execa';

import { editorIn } from '../editor/service.js';
import { PASSING } from '../helpers/features.js';
import { certificates, LONG, plainEnv, readJson, ROOT, scenario, scratch, serverPath } from '../helpers/lockstep.js';

const UNCOMMITTED = /^(\.git|node_modules|dist|runs|test)$/;
const USERS_FILES = {
  'package.json': '{ "private": true }',
  'my.feature': scenario(...PASSING, 'And there are 2 answers'),
  'steps.mjs': `import { expect, Then } from 'llama-lockstep';
    Then('there are {int} answers', async function (count) { expect(await this.answers()).to.have.length(count); });`,
};

// Under `npm test`, this would point every npm command at the checkout.
const env = { ...plainEnv, ...certificates, npm_config_local_prefix: undefined, npm_config_prefer_offline: 'true' };
env.LLAMA_SERVER_BIN_PATH = await serverPath();
const run = (cwd, file, ...args) => execa(file, args, { cwd, env, extendEnv: false });

/** What a fresh clone holds. Packing builds, which must not happen under the other tests' feet. */
function sources() {
  const folder = scratch();
  cpSync(ROOT, folder, { recursive: true, filter: (path) => !UNCOMMITTED.test(path.slice(ROOT.length)) });
  return folder;
}

async function expectInstalledToWork(source) {
  const cwd = scratch(USERS_FILES);
  await run(cwd, 'npm', 'install', '--no-audit', '--no-fund', source);
  const lockstep = async (...args) => {
    await run(cwd, 'node_modules/.bin/lockstep', 'run', ...args);
    return readJson(join(cwd, 'runs/latest/run.json')).scenarios;
  };
  expect(await lockstep('my.feature', '--steps', 'steps.mjs')).to.have.nested.property('[0].status', 'passed');
  expect(await lockstep('--tags', '@seeds', '--shard', '1/1000')).to.have.nested.property('[0].shipped', true);
  expect(existsSync(join(cwd, 'node_modules/llama-lockstep/dist/support/index.d.ts'))).to.equal(true);

  expect((await run(cwd, 'node_modules/.bin/lockstep', 'init')).stdout).to.contain('npx cucumber-js');
  expect((await run(cwd, 'npx', '--no', 'cucumber-js')).stdout).to.contain('3 scenarios (3 passed)');
  const phrases = readFileSync(join(ROOT, 'test/api/phrases.txt'), 'utf8').trimEnd().split('\n');
  expect((await editorIn(cwd)).patterns).to.have.members(phrases);
}

test('installed from npm pack, it works from the command line, under cucumber-js and in an editor', LONG, async () => {
  const [folder, packed] = [sources(), scratch()];
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'));
  const { stdout } = await run(folder, 'npm', 'pack', '--silent', '--pack-destination', packed);
  await expectInstalledToWork(join(packed, stdout.split('\n').at(-1)));
});

test('installed from a git URL, it does the same', LONG, async () => {
  const folder = sources();
  await run(folder, 'git', 'init');
  await run(folder, 'git', 'add', '.');
  await run(
    folder,
    'git',
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@example.invalid',
    'commit',
    '--no-gpg-sign',
    '-m',
    'Start',
  );
  await expectInstalledToWork(`git+${pathToFileURL(folder).href}`);
});

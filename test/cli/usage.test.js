import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';
import { execa } from 'execa';

import { joinWords } from '#support/core/shell.js';

import { FAILING, feature, PASSING } from '../helpers/features.js';
import { lockstep, MAIN, plainEnv, runFeature, scenario, scratch, serverPath } from '../helpers/lockstep.js';
import { modelBytes } from '../helpers/models.js';

const ANY_MODEL = PASSING.slice(1);
const files = {
  silent: '#!/bin/sh\nexit 1\n',
  'cut.gguf': (await modelBytes()).subarray(0, 50_000),
  'not-executable': '',
  quitter: '#!/bin/sh\necho "missing libggml.so" >&2\nexit 127\n',
  witness: '#!/bin/sh\ntouch started\n',
};

test('--help gives examples and exit codes, and `steps` gives each phrase with an example', async () => {
  const [help, steps] = await Promise.all([lockstep(['run', '--help']), lockstep(['steps'])]);
  expect([help.code, steps.code]).to.deep.equal([0, 0]);
  expect(help.stdout).to.contain('--tags').and.contain('Examples:').and.contain('Exit codes');
  expect(steps.stdout).to.contain('{slots} (parallel )slot(s)').and.contain('Given 4 slots');
});

for (const [command, codes] of [
  [
    'explain',
    '0 explained; 1 a server died of another cause; 2 bad usage, input or set-up; 3 the finding did not show again.',
  ],
  ['bisect', '0 a change is named; 1 a server died'],
  ['tune', '1 none is stable, or a server died;'],
  ['compare', '1 a regression, or changed behaviour;'],
  ['hunt', '1 a finding;'],
]) {
  test(`the help of ${command} gives its own example and exit codes`, async () => {
    const { stdout } = await lockstep([command, '--help']);
    expect(stdout).to.contain(`Examples:\n  lockstep ${command} `).and.contain(codes).and.not.contain('lockstep run');
  });
}

for (const args of [
  [],
  ['rnu'],
  ['run', '--repeat', '0'],
  ['run', '--shard', '3/2'],
  ['run', '--server', ''],
  ['replay'],
]) {
  test(`"lockstep ${joinWords(args)}" exits 2 with a word on usage`, async () => {
    const { code, stderr } = await lockstep(args);
    expect(code).to.equal(2);
    expect(stderr).to.contain('--help');
  });
}

for (const { name, message, ...options } of [
  { name: 'a missing binary', server: 'build/llama-server', message: /"build\/llama-server" does not exist/ },
  { name: 'a folder for a binary', server: '.', message: /is a folder/ },
  { name: 'a binary that is not executable', server: './not-executable', message: /chmod \+x/ },
  { name: 'a binary that does not start', server: './quitter', message: /exit code 127[^]*missing libggml\.so/ },
  { name: 'a server that fails in silence', server: './silent', message: /exit code 1 [^]*whole GGUF/ },
  { name: 'a missing model', args: ['--model', 'gone.gguf'], message: /gone\.gguf: the model file does not exist/ },
  { name: 'a truncated model', args: ['--model', 'cut.gguf'], message: /whole GGUF[^]*cut\.gguf/ },
  { name: 'a mistyped server flag', args: ['--', '--ubacth-size', '1'], message: /--ubacth-size/ },
]) {
  test(`${name} exits 2, and is named once`, async () => {
    const { code, stderr, stdout } = await runFeature(feature({ One: ANY_MODEL, Two: ANY_MODEL }), {
      files,
      ...options,
    });
    expect(code).to.equal(2);
    expect(stderr).to.match(message).and.not.contain('Lockstep itself failed');
    expect(stdout).not.to.match(message);
  });
}

test('a mistake in any feature stops the run before a server starts', async () => {
  const { code, stderr, cwd } = await runFeature(scenario(...PASSING), {
    server: './witness',
    files: { ...files, 'empty.feature': '' },
    args: ['empty.feature'],
  });
  expect(code).to.equal(2);
  expect(stderr).to.match(/^empty\.feature:1: /);
  expect(existsSync(join(cwd, 'started'))).to.equal(false);
});

test('the server comes from LLAMA_SERVER_BIN_PATH, or else from PATH', async () => {
  const real = await serverPath();
  const cwd = scratch({
    'my.feature': scenario(...PASSING),
    'bin/llama-server': `#!/bin/sh\nexec ${joinWords([real])} "$@"\n`,
  });
  const PATH = `${join(cwd, 'bin')}:${process.env.PATH}`;
  const named = async (env) => (await lockstep(['run', 'my.feature'], { cwd, env })).run.server.name;
  expect(await named({ PATH, LLAMA_SERVER_BIN_PATH: real })).to.equal(real);
  expect(await named({ PATH })).to.equal(join(cwd, 'bin/llama-server'));
});

test(
  'a terminal gets live progress and colour, and NO_COLOR takes the colour away',
  { skip: process.platform !== 'linux' },
  async () => {
    const command = joinWords([process.execPath, MAIN, 'run', 'my.feature', '--server', await serverPath()]);
    const shown = async (env) => {
      const cwd = scratch({ 'my.feature': scenario(...FAILING) });
      const options = { cwd, env: { ...plainEnv, TERM: 'xterm', ...env }, extendEnv: false, reject: false };
      return (await execa('script', ['-qec', `stty cols 100 rows 30; ${command}`, '/dev/null'], options)).stdout;
    };
    const [coloured, plain] = await Promise.all([shown({ NO_COLOR: '' }), shown({ NO_COLOR: '1' })]);
    expect(coloured).to.contain('0/1 scenarios  my/one').and.contain('\u001B[31m');
    expect(plain).to.contain('0/1 scenarios  my/one').and.contain('sampler').and.not.contain('\u001B[31m');
  },
);

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { expect } from 'chai';
import { execa } from 'execa';

import { runSchema } from '#support/core/run.js';
import { joinWords } from '#support/core/shell.js';

import { feature, GATED, PASSING } from '../helpers/features.js';
import { lockstep, readJson, scratch, serverPath, startLockstep } from '../helpers/lockstep.js';

/** Only a test that fails waits this long. */
const TIMEOUT = { timeout: 120_000 };
const ENDLESS = [
  'Given context shift is on',
  ...GATED.with(2, 'And 100000000 max tokens to predict'),
  'And a time limit of 600 seconds',
];
const real = await serverPath();

const SERVERS = {
  'the binary': undefined,
  'a wrapper that ignores signals': `#!/bin/sh\ntrap '' HUP INT TERM\n${joinWords([real])} "$@" &\nwait\n`,
  'a wrapper that never gets ready': '#!/bin/sh\n[ "$1" = --help ] && exit\nwhile sleep 1; do :; done\n',
};

/** Each run has a cache of its own, which every server and wrapper names in its model's path. */
async function serversOf(cwd) {
  const { stdout } = await execa('ps', ['-A', '-ww', '-o', 'args=']);
  return stdout.split('\n').filter((line) => line.includes(join(cwd, 'cache')));
}

async function until({ signal }, holds) {
  while (!(await holds())) await sleep(20, undefined, { signal });
}

const MOMENTS = {
  'as the first server starts': async ({ cwd }) => (await serversOf(cwd)).length > 0,
  'as a scenario ends': ({ printed }) => printed().includes('my/quick'),
  'in a scenario that never ends': async ({ cwd, printed }) =>
    printed().includes('my/quick') && (await serversOf(cwd)).some((line) => line.includes('--context-shift')),
};

async function interrupted(context, signal, server, moment) {
  const text = feature({ Quick: PASSING, Endless: ENDLESS, Never: PASSING });
  const cwd = scratch({ 'my.feature': text, server: SERVERS[server] ?? '', 'tmp/.keep': '' });
  const env = { LOCKSTEP_CACHE: join(cwd, 'cache'), TMPDIR: join(cwd, 'tmp'), NODE_DISABLE_COMPILE_CACHE: '1' };
  const args = ['run', 'my.feature', '--jobs', '1', '--verbose', '--server', SERVERS[server] ? './server' : real];
  const child = startLockstep(args, { cwd, env, forceKillAfterDelay: false, cancelSignal: context.signal });
  let printed = '';
  child.stdout.on('data', (chunk) => (printed += chunk));
  await until(context, () => MOMENTS[moment]({ cwd, printed: () => printed }));
  child.kill(signal);
  const { exitCode, signal: endedBy, all } = await child;
  await until(context, async () => (await serversOf(cwd)).length === 0);
  return { exitCode, endedBy, all, cwd, out: join(cwd, 'runs/latest') };
}

for (const [signal, code, server, moment] of [
  ['SIGINT', 130, 'the binary', 'as the first server starts'],
  ['SIGINT', 130, 'a wrapper that ignores signals', 'in a scenario that never ends'],
  ['SIGTERM', 143, 'the binary', 'in a scenario that never ends'],
  ['SIGTERM', 143, 'a wrapper that ignores signals', 'as a scenario ends'],
  ['SIGTERM', 143, 'a wrapper that never gets ready', 'as the first server starts'],
]) {
  test(`${signal} ${moment}, with ${server}, leaves partial reports and nothing else`, TIMEOUT, async (context) => {
    const { exitCode, all, cwd, out } = await interrupted(context, signal, server, moment);
    expect(exitCode, all).to.equal(code);
    const { partial, scenarios } = runSchema.parse(readJson(join(out, 'run.json')));
    expect(partial).to.equal(true);
    expect(scenarios.map(({ id, status }) => `${id} ${status}`).join()).to.match(
      moment === 'as the first server starts' ? /^(my\/quick passed)?$/ : /^my\/quick passed$/,
    );
    const reports = ['junit.xml', 'summary.md', 'report.html'].map((name) => readFileSync(join(out, name), 'utf8'));
    for (const text of [all, ...reports]) expect(text).to.match(/partial|cut short/i);
    expect(readdirSync(join(cwd, 'tmp'))).to.deep.equal(['.keep']);
  });
}

for (const [server, moment] of [
  ['the binary', 'as the first server starts'],
  ['the binary', 'in a scenario that never ends'],
  ['a wrapper that ignores signals', 'in a scenario that never ends'],
  ['a wrapper that never gets ready', 'as the first server starts'],
]) {
  test(`SIGKILL ${moment}, with ${server}, leaves no server and no verdict`, TIMEOUT, async (context) => {
    const { endedBy, out } = await interrupted(context, 'SIGKILL', server, moment);
    expect(endedBy).to.equal('SIGKILL');
    expect(readJson(join(out, 'run.json')).partial).to.equal(true);
  });
}

test('a partial run cannot pass, nor serve as a base', TIMEOUT, async (context) => {
  const { cwd, out } = await interrupted(context, 'SIGINT', 'the binary', 'as a scenario ends');
  expect((await lockstep(['report', out, '--out', 'again'], { cwd })).code).to.equal(3);
  const compared = await lockstep(['compare', 'my.feature', '--base', out, '--head', real, '--out', 'compared'], {
    cwd,
  });
  expect([compared.code, existsSync(join(cwd, 'compared/compare.json'))]).to.deep.equal([2, false]);
});

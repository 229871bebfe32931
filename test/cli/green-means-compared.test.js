import { cpSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';

import { faultyServer } from '../helpers/faulty-server.js';
import { FAILING, GATED, PASSING, SMALL } from '../helpers/features.js';
import { lockstep, LONG, readJson, runFeature, scenario, scratch, serverPath, WHOLE } from '../helpers/lockstep.js';
import { wrapper } from '../helpers/wrappers.js';

const real = await serverPath();
const withFlags = (flags) => wrapper(`exec "$real" "$@" ${flags}`);

/** The exit code, and the lists that are not empty. */
async function compare(steps, base, head, ...args) {
  const cwd = scratch({ 'my.feature': scenario(...steps) });
  const { code, out } = await lockstep(['compare', 'my.feature', '--base', base, '--head', head, ...args], { cwd });
  const comparison = readJson(join(out, 'compare.json'));
  return [
    code,
    ...['regressions', 'fixes', 'changedOutput', 'undecided'].filter((list) => comparison[list].length > 0),
  ].join(' ');
}

test('--same-output leaves raced replies undecided', async () => {
  const raced = [SMALL, 'And 2 prompts "a"', 'When the requests race', 'Then every reply is whole'];
  expect(await compare(raced, real, real, '--same-output')).to.equal('3 undecided');
});

test('--same-output does not pass an answer that changed beside a cancelled request', async () => {
  const cancelled = ['And a prompt "a" with {"n_predict": 2000}', 'And it is cancelled after 2 tokens'];
  const steps = [
    SMALL,
    ...cancelled,
    'And a prompt "Hello"',
    'When the requests are sent one after another',
    GATED.at(-1),
  ];
  expect(await compare(steps, real, real, '--same-output')).to.equal('0');
  expect(await compare(steps, real, await withFlags('--rope-freq-base 2'), '--same-output')).to.equal('3 undecided');
});

test('a base that was killed makes no fix of a head with another finding', async () => {
  expect(await compare(FAILING, await faultyServer({ fault: 'death' }), real)).to.match(/^3 .*undecided$/);
});

test('an old fault does not hide a new one later in its scenario', async () => {
  const steps = [...FAILING, 'Given a prompt "a"', 'When the request is sent', 'Then the server has 1 slot'];
  expect(await compare(steps, real, await withFlags('-np 2'))).to.match(/^1 regressions/);
});

test(
  'a device on which a micro-batch of 1 is not exact is green, and a build that loses that is a regression',
  LONG,
  async () => {
    const inexact = await wrapper(
      'for word; do shift; [ "$last $word" = "-ub 1" ] && word=512; set -- "$@" "$word"; last=$word; done; exec "$real" "$@"',
    );
    const selection = [
      '--name',
      'with-a-micro-batch-of-1',
      '--name',
      'side-by-side',
      ...(WHOLE ? [] : ['--shard', '1/4']),
    ];
    const { code, all, scenarios } = await lockstep(['run', '--server', inexact, ...selection]);
    expect(code, all).to.equal(0);
    expect(scenarios.map(({ finding }) => finding?.kind)).to.include('drift');
    expect((await lockstep(['compare', '--base', real, '--head', inexact, ...selection])).code).to.equal(1);
  },
);

test("a refused command leaves none of the last run's reports, and keeps a run that it was to read", LONG, async () => {
  const green = await runFeature(scenario(...PASSING), { files: { 'bad.feature': 'Feature: Empty' } });
  const refuse = async (...args) => {
    const out = join(scratch(), 'out');
    cpSync(green.out, out, { recursive: true });
    const { code } = await lockstep([...args.map((word) => word.replace('OUT', out)), '--out', out], {
      cwd: green.cwd,
    });
    expect(code, args.join(' ')).to.equal(2);
    return out;
  };
  for (const args of [
    ['run', 'bad.feature'],
    ['run', 'my.feature', '--server', './missing'],
    ['run', '--jobs', 'many'],
    ['replay', 'missing.json'],
    ['hunt', '--server', './missing'],
    ['report', 'missing'],
  ]) {
    expect(readdirSync(await refuse(...args)), args.join(' ')).to.deep.equal(['run.previous.json']);
  }
  expect(readdirSync(await refuse('compare', '--base', './missing', '--head', real))).to.deep.equal(['run.json']);
  expect(existsSync(join(await refuse('compare', '--base', 'OUT/run.json', '--head', real), 'junit.xml'))).to.equal(
    true,
  );
});

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';

import { requestsOf, serversOf } from '#support/core/actions.js';
import { runSchema } from '#support/core/run.js';
import { workloadAt } from '#support/search/workload/workload.js';

import { playOne } from '../helpers/in-process.js';
import { lockstep, LONG, readJson, scratch, serverPath, startLockstep } from '../helpers/lockstep.js';

const server = await serverPath();
/** Seeds are chosen by their first plan, so that these tests outlive changes to the generator. */
const FINDING_SEED = seedWhere(({ model, flags, slots, unifiedKv }, [{ role, body }]) => {
  const [first, second] = Array.isArray(body.content) ? body.content : [];
  const splitsBatch = model.name === 'default' && flags.includes('mean') && slots > 1 && !unifiedKv;
  return splitsBatch && !role && Array.isArray(second) && first.length > 2 * second.length;
});
const QUIET_SEED = seedWhere(
  ({ model, slots }, requests) => model.name === 'encoder' && slots === 1 && requests.every(({ role }) => !role),
);

function seedWhere(suits) {
  for (let seed = 0; ; seed++) {
    const plan = workloadAt(0, { seed, flags: [] });
    if (suits(serversOf(plan)[0], requestsOf(plan))) return String(seed);
  }
}

const old = { scenario: 'hunt/crash-sigsegv-0000', kind: 'crash', reason: 'Seen before.' };
const hunt = (option, jobs, cwd = scratch({ 'known.json': JSON.stringify({ format: 1, known: [old] }) })) =>
  lockstep(['hunt', '--seed', FINDING_SEED, '--plans', '2', '--jobs', jobs, '--server', server, option, 'known.json'], {
    cwd,
  });
const [first, second] = await Promise.all([hunt('--known', '1'), hunt('--update-known', '2')]);

test('a hunt writes a bundle and a feature for its cause, the same whatever the number of jobs', async () => {
  expect(first.code, first.all).to.equal(1);
  expect(readdirSync(first.out)).to.include.members(['junit.xml', 'summary.md', 'report.html']);
  const result = runSchema.parse(first.run).scenarios.find(({ id }) => id === 'hunt/state-leak-cured-by-kvu');
  const plansOf = ({ out, scenarios }) => scenarios.map(({ bundle }) => readJson(join(out, bundle)).plan);
  expect(plansOf(second)).to.deep.equal(plansOf(first));
  const { finding } = await playOne(readFileSync(join(first.cwd, result.file), 'utf8'));
  expect(finding).to.include({ kind: result.finding.kind, cause: result.finding.cause });
});

test('a hunt adds its causes to a known list, drops none, and with that list is green', LONG, async () => {
  const { cwd } = second;
  expect([first.code, second.code]).to.deep.equal([1, 0]);
  const names = readJson(join(cwd, 'known.json')).known.map(({ scenario }) => scenario);
  expect(names).to.deep.equal([old.scenario, 'hunt/state-leak-cured-by-kvu']);
  const { code, all } = await hunt('--known', '1', cwd);
  expect(code, all).to.equal(0);
  expect(all).to.contain('Skipped as known, in 1 plan: hunt/state-leak-cured-by-kvu');
});

test('a hunt that finds nothing says how much it tried', async () => {
  const { code, all } = await lockstep(['hunt', '--seed', QUIET_SEED, '--plans', '1', '--server', server]);
  expect(code, all).to.equal(0);
  expect(all).to.contain('1 plan: 1 passed');
});

test('a hunt whose time is up before any plan is judged is inconclusive', async () => {
  const slow = join(scratch({ slow: '#!/bin/sh\n[ "$1" = --help ] || exec sleep 60\n' }), 'slow');
  expect((await lockstep(['hunt', '--minutes', '0.002', '--jobs', '1', '--server', slow])).code).to.equal(3);
});

test('Ctrl-C leaves a partial run', async () => {
  const cwd = scratch();
  const child = startLockstep(['hunt', '--seed', QUIET_SEED, '--server', server], { cwd });
  child.stdout.once('data', () => child.kill('SIGINT'));
  expect((await child).exitCode).to.equal(130);
  expect(readJson(join(cwd, 'runs/latest/run.json')).partial).to.equal(true);
});

test('it refuses a running server, and flags that no server takes', async () => {
  expect((await lockstep(['hunt', '--url', 'http://127.0.0.1:1'])).stderr).to.contain("unknown option '--url'");
  const { code, stderr } = await lockstep(['hunt', '--seed', QUIET_SEED, '--server', server, '--', '--no-such-flag']);
  expect(code).to.equal(2);
  expect(stderr).to.contain('--no-such-flag');
});

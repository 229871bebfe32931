// With its log withheld a server cannot be gated, so every wave is raced.
import { test } from 'node:test';

import { expect } from 'chai';

import { renderResult } from '#support/report/terminal.js';

import { faultyServer } from '../helpers/faulty-server.js';
import { GATED } from '../helpers/features.js';
import { expectOutcome, playOne } from '../helpers/in-process.js';
import { scenario } from '../helpers/lockstep.js';
import { proxied } from './workloads.js';

const run = await proxied({ silent: true });

test('a proxy with no fault gives no finding in any trial', async () => {
  const result = await run('none', 'probabilities');
  expectOutcome(result, 'passed');
  expect(result).to.deep.include({ start: 'race', trials: { failed: 0, total: 5 } });
});

for (const [fault, workload, kind] of [
  ['seed-ignored', 'equal seeds', 'sampler'],
  ['seed-constant', 'different seeds', 'sampler'],
  ['draws-shared', 'equal seeds', 'sampler'],
  ['swapped', 'different seeds', 'delivery'],
  ['dropped-from-all@company', 'equal seeds', 'delivery'],
  ['nudged-greatly@company', 'probabilities', 'state'],
  ['nan', 'equal seeds', 'delivery'],
  ['empty-output', 'equal seeds', 'delivery'],
  ['cut-connection', 'streams', 'delivery'],
  ['death', 'equal seeds', 'crash'],
]) {
  test(`${fault} is named ${kind}, with its count of trials`, async () => {
    const result = await run(fault, workload);
    expectOutcome(result, kind);
    expect(result.start).to.equal('race');
    expect(renderResult(result, { folder: 'out', colour: false })).to.match(/[1-5] of 5 trials/);
  });
}

test('drift is inconclusive, since the race alone could cause it', async () => {
  expectOutcome(await run('nudged-at-random', 'probabilities'), 'inconclusive');
});

test("a fault that already strikes the gate's trial is still the scenario's finding", async () => {
  expectOutcome(await playOne(scenario(...GATED), { server: await faultyServer({ fault: 'death' }) }), 'crash');
});

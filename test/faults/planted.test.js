import { test } from 'node:test';

import { expect } from 'chai';

import { expectOutcome } from '../helpers/in-process.js';
import { proxied, WORKLOAD_NAMES } from './workloads.js';

const run = await proxied();

for (const workload of WORKLOAD_NAMES) {
  test(`a proxy with no fault gives no finding: ${workload}`, async () => {
    const result = await run('none', workload);
    expectOutcome(result, 'passed');
    expect(result).to.include({ start: 'gate', trials: undefined });
  });
}

for (const [fault, workload, kind] of [
  ['seed-ignored', 'equal seeds', 'sampler'],
  ['seed-ignored-quietly', 'drift aside', 'sampler'],
  ['seed-constant', 'different seeds', 'sampler'],
  ['seed-of-neighbour', 'one prompt against alone', 'sampler'],
  ['draws-shared', 'equal seeds', 'sampler'],
  ['draws-shared', 'draws', 'sampler'],
  ['draws-carried-over', 'probabilities', 'sampler'],
  ['swapped', 'different seeds', 'delivery'],
  ['swapped', 'two prompts against alone', 'delivery'],
  ['output-swapped', 'one prompt against alone', 'delivery'],
  ['output-swapped', 'two prompts against alone', 'delivery'],
  ['output-swapped', 'draws', 'delivery'],
  ['text-swapped', 'different seeds', 'delivery'],
  ['dropped-from-text', 'equal seeds', 'delivery'],
  ['dropped-from-output@company', 'probabilities', 'delivery'],
  ['dropped-from-all', 'equal seeds', 'delivery'],
  ['dropped-probability', 'probabilities', 'delivery'],
  ['dropped-id', 'equal seeds', 'delivery'],
  ['nudged-slightly@company', 'probabilities', 'drift'],
  ['nudged-at-random', 'probabilities', 'drift'],
  ['nudged-greatly@company', 'probabilities', 'state'],
  ['nudged-greatly@company', 'drift aside', 'state'],
  ['scrambled', 'probabilities', 'state'],
  ['nan', 'probabilities', 'delivery'],
  ['nan-spelt-out', 'equal seeds', 'delivery'],
  ['empty-body', 'equal seeds', 'delivery'],
  ['empty-object', 'equal seeds', 'delivery'],
  ['empty-text', 'equal seeds', 'delivery'],
  ['empty-output', 'equal seeds', 'delivery'],
  ['server-error', 'equal seeds', 'delivery'],
  ['cut-connection', 'streams', 'delivery'],
  ['cut-cleanly', 'streams', 'delivery'],
  ['no-stop-event', 'streams', 'delivery'],
  ['death-by-exit', 'equal seeds', 'crash'],
  ['death-after-reply', 'equal seeds', 'crash'],
]) {
  test(`${fault} is named ${kind}: ${workload}`, async () => expectOutcome(await run(fault, workload), kind));
}

test('a death gives its signal and the last lines of the log', async () => {
  const result = await run('death', 'equal seeds');
  expectOutcome(result, 'crash');
  expect(result.finding.summary).to.contain('SIGABRT');
  expect(result.finding.log).to.have.length.above(0);
});

test('--tolerance moves the line between drift and state, both ways', async () => {
  expectOutcome(await run('nudged-greatly@company', 'probabilities', { tolerance: 3 }), 'drift');
  expectOutcome(await run('nudged-slightly@company', 'probabilities', { tolerance: 1e-6 }), 'state');
});

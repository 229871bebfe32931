import { test } from 'node:test';

import { expect } from 'chai';

import { SMALL } from '../helpers/features.js';
import { expectOutcome, playOne } from '../helpers/in-process.js';
import { runFeature, scenario } from '../helpers/lockstep.js';

const leaving = (tokens, seconds) =>
  scenario(
    SMALL,
    'And 1 slot',
    'And context shift is on',
    `And a prompt "The tide" with {"n_predict": ${tokens}}`,
    `And its client leaves after ${seconds} seconds`,
    'And a prompt "Once" with {"n_predict": 4}',
    'When the requests are sent one after another',
    'Then each answer is the same as alone, drift aside',
    'And a neighbour was cancelled',
  );

test('a client that leaves frees its slot, though it has had no reply', async () => {
  const result = await playOne(leaving(-1, 0.2));
  expectOutcome(result, 'passed');
  expect(result.history.exchanges[0].reply.cut).to.equal('cancelled');
});

test('a request that ends before its client leaves proves nothing', async () => {
  expectOutcome(await playOne(leaving(1, 600)), 'inconclusive');
});

test('a client cannot leave before it has come', async () => {
  const { code, all } = await runFeature(leaving(1, 0));
  expect(code).to.equal(2);
  expect(all).to.contain('my.feature:7').and.contain('Use more than 0 seconds');
});

test('a request that outlasts its client and its wave is still seen beside the others', async () => {
  const result = await playOne(
    leaving(-1, 0.2).replace('1 slot', '2 slots').replace('are sent one after another', 'start together'),
  );
  expectOutcome(result, 'passed');
  const [left, stayed] = result.history.waves[0].spans.toSorted((a, b) => a.request - b.request);
  expect([left.request, stayed?.request]).to.deep.equal([0, 1]);
  expect(left.lastDecode).to.be.above(stayed.lastDecode);
});

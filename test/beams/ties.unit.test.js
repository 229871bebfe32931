import { test } from 'node:test';

import { expect } from 'chai';

import { checkBeams } from '#support/checkers/beams/compare.js';
import { candidateCount, searchBeams } from '#support/checkers/beams/search.js';

const RULES = {
  prompt: [1],
  width: 2,
  returned: 2,
  maxTokens: 2,
  lengthPenalty: 0,
  earlyStopping: false,
  scoring: 'transformers',
  endTokens: [0],
};
const TOLERANCE = { size: 0.01, basis: 'as given' };

/** `model` maps a beam's tokens to the logprob of each next token. */
function drive(searching, model) {
  const listOf = (tokens) =>
    Object.entries(model[tokens.join(' ')]).map(([id, logprob]) => ({ id: Number(id), logprob }));
  let step = searching.next();
  while (!step.done) step = searching.next(step.value.map(listOf));
  return step.value;
}

/** Judges the beams of `ours` against those that `theirs` gives. */
function judge(ours, theirs, rules = RULES) {
  const [beams, expected] = [ours, theirs].map((model) => drive(searchBeams(rules), model).slice(0, rules.returned));
  expect(beams.map(({ tokens }) => tokens)).to.not.deep.equal(expected.map(({ tokens }) => tokens));
  const table = { source: 'the table', beams: expected.map(({ tokens }) => ({ tokens })) };
  return drive(checkBeams({ rules, beams }, table, TOLERANCE), ours).status;
}

const rivals = (six, seven) => ({
  '': { 5: -1, 6: six, 7: seven },
  5: { 8: -3, 9: -4 },
  6: { 8: -5, 9: -6 },
  7: { 8: -0.1, 9: -6 },
});

test('a near-tie that decides which beam survives is no finding, either way round', () => {
  expect(judge(rivals(-2, -2.001), rivals(-2.001, -2))).to.equal('passed');
  expect(judge(rivals(-2.001, -2), rivals(-2, -2.001))).to.equal('passed');
  expect(judge(rivals(-2, -2), rivals(-2.001, -2))).to.equal('passed');
});

test('the same parting at a clear gap is a finding', () => {
  expect(judge(rivals(-2, -2.05), rivals(-2.05, -2))).to.equal('failed');
});

test('a near-tie may decide whether an ending beam enters the pool', () => {
  const ending = (end) => ({ ...rivals(-2, -9), '': { 5: -1, 6: -2, 0: end } });
  expect(judge(ending(-2.001), ending(-1.999))).to.equal('passed');
  expect(judge(ending(-1.999), ending(-2.001))).to.equal('passed');
  expect(judge(ending(-2.1), ending(-1.9))).to.equal('failed');
});

test('a near-tie may decide whether the search stops', () => {
  const rules = { ...RULES, maxTokens: 3, lengthPenalty: 1 };
  const going = (logprob) => ({
    '': { 0: -0.1, 5: -1, 6: -9 },
    5: { 0: -1, 8: logprob },
    6: { 8: -9 },
    '5 8': { 9: -0.01 },
    '6 8': { 9: -9 },
  });
  expect(judge(going(-1.001), going(-0.999), rules)).to.equal('passed');
  expect(judge(going(-1.1), going(-0.9), rules)).to.equal('failed');
});

test('a near-tie may swap two finished beams', () => {
  const last = (eight, nine) => ({ ...rivals(-2, -9), 5: { 8: eight, 9: nine } });
  expect(judge(last(-1, -1.001), last(-1.001, -1))).to.equal('passed');
  expect(judge(last(-1, -1.1), last(-1.1, -1))).to.equal('failed');
});

test('each end token widens the list of candidates', () => {
  const counts = [[], [0], [0, 1, 2]].map((endTokens) => candidateCount({ ...RULES, width: 3, endTokens }));
  expect(counts).to.deep.equal([6, 6, 12]);
});

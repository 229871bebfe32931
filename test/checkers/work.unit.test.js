import { test } from 'node:test';

import { expect } from 'chai';

import { exchange, expectVerdict, launchOf, verdictOn } from './made-up.js';

const COUNTS = { computedTokens: 5, cachedTokens: 95, drafts: 12, acceptedDrafts: 9, heldTokens: 123 };
const counting = (answer = {}, fields = {}) => exchange(fields, { answer: { ...COUNTS, ...answer } });
const work = (that, bound, tokens) => ({ type: 'work', that, bound, tokens });

for (const [that, tokens, fewer, more] of [
  ['computes', 5, 'kept-too-much', 'lost-reuse'],
  ['reuses', 95, 'lost-reuse', 'kept-too-much'],
  ['drafts', 12, 'other-drafts', 'other-drafts'],
  ['accepts', 9, 'other-drafts', 'other-drafts'],
  ['leaves', 123, 'lost-reuse', 'kept-too-much'],
]) {
  test(`what a request ${that} is held to each bound, to the token`, () => {
    const judged = (bound, due) => verdictOn(work(that, bound, due), [counting()]);
    for (const bound of ['exactly', 'at least', 'at most']) expectVerdict(judged(bound, tokens), 'passed');
    expectVerdict(judged('at least', tokens - 1), 'passed');
    expectVerdict(judged('at most', tokens + 1), 'passed');
    for (const bound of ['exactly', 'at least']) expectVerdict(judged(bound, tokens + 1), `work/${fewer}`);
    for (const bound of ['exactly', 'at most']) expectVerdict(judged(bound, tokens - 1), `work/${more}`);
  });
}

test('one request that does its work does not speak for the next', () => {
  const verdict = verdictOn(work('drafts', 'at least', 1), [counting(), counting({ drafts: undefined })]);
  expect(verdict.finding.summary).to.equal('Request 2 drafts 0 tokens, and not at least 1.');
});

test('a server that does not count its work passes no bound', () => {
  for (const that of ['computes', 'reuses', 'drafts', 'accepts', 'leaves'])
    expectVerdict(verdictOn(work(that, 'at most', 1000), [exchange()]), 'unsupported');
});

test("a count is held against a reference's only where the two have the same tokens", () => {
  const judged = (reference) => verdictOn(work('drafts', 'exactly', {}), [counting()], { meet: () => [reference] });
  expectVerdict(judged(counting()), 'passed');
  expectVerdict(judged(counting({ drafts: 13 })), 'work/other-drafts');
  expectVerdict(judged(counting({ drafts: 13 }, { seed: 7 })), 'inconclusive');
});

/** A gated wave whose requests got a slot in these turns. */
function served(turns, { slots = 1, overtakers = 0, requests = [] } = {}) {
  const arranged = { launch: launchOf({ slots }), wave: { start: 'gate', overlap: 'They shared decodes.' } };
  const wave = turns.map((turn, place) => exchange({}, { ...arranged, turn, request: requests[place] }));
  return verdictOn({ type: 'order', overtakers }, wave);
}

test('a request may be overtaken only so often', () => {
  expectVerdict(served([0, 1, 2]), 'passed');
  expectVerdict(served([0, 2, 1]), 'work/overtaken');
  expectVerdict(served([0, 2, 1], { overtakers: 1 }), 'passed');
  expectVerdict(served([2, 0, 1], { overtakers: 1 }), 'work/overtaken');
});

test("a client's next request came after all those in the queue, wherever it is written", () => {
  const requests = [{ role: 'neighbour' }, { role: 'neighbour', follows: true }];
  expectVerdict(served([0, 2, 1], { requests }), 'passed');
  expectVerdict(served([0, 1, 2], { requests }), 'work/overtaken');
});

test('the order is not judged unless it is known and someone waited', () => {
  expectVerdict(served([undefined, undefined]), 'inconclusive');
  expectVerdict(served([0, 1], { slots: 2 }), 'inconclusive');
});

import { test } from 'node:test';

import { expect } from 'chai';
import fc from 'fast-check';

import { DRAW_FIELDS } from '#support/backends/llama/request.js';
import { compareDraws } from '#support/checkers/draw-intervals.js';

import { holds } from '../helpers/properties.js';
import { bodyWith, exchange, expectVerdict, verdictOn } from './made-up.js';

const seeds = fc.nat(1e6);
const drawn = (fields, options) => exchange({ ...DRAW_FIELDS, ...fields }, options);
const draws = (expected) => ({ type: 'draws', expect: expected });

test('one seed draws alike whatever the prompt and the probabilities', () => {
  holds(seeds, fc.string(), fc.double({ min: 0, max: 2, noNaN: true }), (seed, prompt, noise) => {
    const pair = [drawn({ seed }), drawn({ seed, prompt }, { noise })];
    expect(compareDraws(pair[0].answers[0], pair[1].answers[0])).to.deep.include({ steps: 24, clashes: [] });
    expectVerdict(verdictOn(draws('same'), pair), 'passed');
    expectVerdict(verdictOn(draws('as alone'), pair), 'passed');
    expectVerdict(verdictOn(draws('different'), pair), 'sampler/drew-alike');
  });
});

test('another seed clashes', () => {
  holds(seeds, (seed) => {
    const pair = [drawn({ seed }), drawn({ seed }, { served: { seed: seed + 1 } })];
    expectVerdict(verdictOn(draws('same'), pair), 'sampler/other-draws');
    expectVerdict(verdictOn(draws('as alone'), pair), 'sampler/other-draws');
    expectVerdict(verdictOn(draws('different'), pair), 'passed');
  });
});

test('draws that cannot be read, or pin too little, are inconclusive', () => {
  for (const fields of [{ temperature: 0 }, { mirostat: 2 }, { grammar: 'root ::= "a"' }, { n_predict: 2 }]) {
    expectVerdict(verdictOn(draws('same'), [drawn(fields), drawn(fields)]), 'inconclusive');
  }
  expectVerdict(verdictOn(draws('different'), [drawn()]), 'inconclusive');
});

test('a server that keeps its sampler to itself is unsupported', () => {
  const secretive = drawn({}, { answer: { afterSampling: undefined } });
  expectVerdict(verdictOn(draws('same'), [secretive, secretive]), 'unsupported');
});

test('requests that did not ask for their draws get a second pass', () => {
  const meet = ({ intents }) => [exchange(bodyWith(intents)), exchange(bodyWith(intents), { served: { seed: 1 } })];
  expectVerdict(verdictOn(draws('same'), [exchange(), exchange()], { meet }), 'sampler');
});

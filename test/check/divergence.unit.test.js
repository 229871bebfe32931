import { test } from 'node:test';

import fc from 'fast-check';

import { holds } from '../helpers/properties.js';
import { exchange, expectVerdict, verdictOn } from './made-up.js';

const DIFFERENT = { type: 'different' };
const seeds = fc.uniqueArray(fc.nat(1e6), { minLength: 2, maxLength: 4 });

test('different seeds hold, and any two that drew alike fail', () => {
  holds(seeds, fc.nat(), (list, pick) => {
    const wave = list.map((seed) => exchange({ seed }));
    expectVerdict(verdictOn(DIFFERENT, wave), 'passed');
    const twin = exchange({ seed: -2 }, { served: { seed: list[pick % list.length] } });
    expectVerdict(verdictOn(DIFFERENT, [...wave, twin]), 'sampler/drew-alike');
  });
});

test('one request sent twice fails', () => {
  expectVerdict(verdictOn(DIFFERENT, [exchange(), exchange()]), 'sampler');
});

test('a field that changed nothing is a setting', () => {
  expectVerdict(verdictOn(DIFFERENT, [exchange(), exchange({ top_k: 2 })]), 'setting');
});

test('equal texts that chance explains are inconclusive', () => {
  for (const fields of [{ temperature: 0 }, { n_predict: 1 }]) {
    const pair = [exchange(fields), exchange({ ...fields, seed: 1 }, { served: { seed: 42 } })];
    expectVerdict(verdictOn(DIFFERENT, pair), 'inconclusive');
  }
});

test('one answer, or an empty one, differs from nothing', () => {
  const empty = { text: '', steps: [], tokens: [2], generated: 1, finish: 'end' };
  expectVerdict(verdictOn(DIFFERENT, [exchange()]), 'inconclusive');
  expectVerdict(verdictOn(DIFFERENT, [exchange(), exchange({ seed: 1 }, { answer: empty })]), 'inconclusive');
});

test('short answers need only not be all the same', () => {
  const wave = (served) => Array.from({ length: 16 }, (_, seed) => exchange({ seed, n_predict: 1 }, { served }));
  expectVerdict(verdictOn({ ...DIFFERENT, some: true }, wave()), 'passed');
  expectVerdict(verdictOn({ ...DIFFERENT, some: true }, wave({ seed: 7 })), 'sampler');
});

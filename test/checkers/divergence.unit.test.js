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

test('among seeds, only answers to one prompt with another seed must differ', () => {
  const check = { ...DIFFERENT, among: 'seed' };
  const twins = [exchange({ seed: 1 }), exchange({ seed: 1 })];
  expectVerdict(verdictOn(check, [...twins, exchange({ seed: 2 })]), 'passed');
  expectVerdict(verdictOn(check, [...twins, exchange({ seed: 2 }, { served: { seed: 1 } })]), 'sampler/drew-alike');
  expectVerdict(verdictOn(check, [...twins, exchange({ seed: 2, prompt: 'Another' })]), 'inconclusive');
});

test('among seeds, only answers to one prompt with one seed must be equal', () => {
  const check = { type: 'equal', by: 'text', among: 'seed' };
  const pair = [exchange({ seed: 1 }), exchange({ seed: 2 })];
  expectVerdict(verdictOn(check, [...pair, exchange({ seed: 2 })]), 'passed');
  expectVerdict(verdictOn(check, [...pair, exchange({ seed: 2 }, { served: { seed: 1 } })]), 'sampler');
  expectVerdict(verdictOn(check, pair), 'inconclusive');
  const seedless = [1, 2].map((seed) => exchange({ seed: undefined }, { served: { seed } }));
  expectVerdict(verdictOn(check, seedless), 'inconclusive');
});

test('answers that only drift apart differ bit for bit, and not drift aside or by text', () => {
  const pair = [exchange(), exchange({}, { noise: 1e-6 })];
  expectVerdict(verdictOn({ ...DIFFERENT, by: 'bits' }, pair), 'passed');
  for (const by of ['text', 'close']) expectVerdict(verdictOn({ ...DIFFERENT, by }, pair), 'sampler/drew-alike');
  expectVerdict(verdictOn({ ...DIFFERENT, by: 'bits' }, [exchange(), exchange()]), 'sampler/drew-alike');
  expectVerdict(verdictOn({ ...DIFFERENT, by: 'close' }, [exchange(), exchange({ seed: 1 })]), 'passed');
});

test('a setting that only moves the last bits matters bit for bit, and by nothing else', () => {
  const meet = ({ request }) => [exchange(request.body, { noise: 'top_k' in request.body ? 1e-6 : 0 })];
  const check = { type: 'matters', between: [{}, { fields: { top_k: 5 } }], blame: 'setting' };
  expectVerdict(verdictOn({ ...check, by: 'bits' }, [exchange()], { meet }), 'passed');
  for (const by of ['text', 'close']) expectVerdict(verdictOn({ ...check, by }, [exchange()], { meet }), 'setting');
});

test('short answers need only not be all the same', () => {
  const wave = (served) => Array.from({ length: 16 }, (_, seed) => exchange({ seed, n_predict: 1 }, { served }));
  expectVerdict(verdictOn({ ...DIFFERENT, some: true }, wave()), 'passed');
  expectVerdict(verdictOn({ ...DIFFERENT, some: true }, wave({ seed: 7 })), 'sampler');
});

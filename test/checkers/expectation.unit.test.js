import { test } from 'node:test';

import { judgeSleep, judgeSlots } from '#support/checkers/server.js';

import { exchange, expectVerdict, refusedWith, verdictOn } from './made-up.js';

const [{ text, steps }] = exchange().answers;
const placeholders = steps.map((step) => ({ ...step, logprob: 0, top: [] }));
const IDS = { type: 'complete', part: 'token ids' };
const PROBABILITIES = { type: 'complete', part: 'probabilities' };

for (const [check, answer, outcome] of [
  [IDS, {}, 'passed'],
  [IDS, { tokens: undefined }, 'delivery'],
  [IDS, { generated: undefined }, 'inconclusive'],
  [PROBABILITIES, {}, 'passed'],
  [PROBABILITIES, { steps: [] }, 'delivery/missing-probabilities'],
  [PROBABILITIES, { steps: placeholders }, 'delivery/placeholder'],
  [{ type: 'length', tokens: 24 }, {}, 'passed'],
  [{ type: 'length', tokens: 23 }, {}, 'setting'],
  [{ type: 'length', tokens: 24 }, { generated: undefined, tokens: undefined }, 'inconclusive'],
  [{ type: 'text', holds: 'is', text }, {}, 'passed'],
  [{ type: 'text', holds: 'is', text: ' w' }, {}, 'setting'],
  [{ type: 'text', holds: 'contains', text: ' w' }, {}, 'passed'],
  [{ type: 'text', holds: 'contains', text: 'x' }, {}, 'setting'],
  [{ type: 'text', holds: 'lacks', text: 'x' }, {}, 'passed'],
  [{ type: 'text', holds: 'lacks', text: ' w' }, {}, 'setting'],
  [{ type: 'text', holds: 'lacks', text: 'x' }, { text: '', steps: [], finish: 'end' }, 'inconclusive'],
  [{ type: 'refused' }, {}, 'setting'],
]) {
  test(`${Object.values(check).join(' ').slice(0, 30)}: ${JSON.stringify(outcome)}`, () =>
    expectVerdict(verdictOn(check, [exchange({}, { answer })]), outcome));
}

test('a refusal holds where one is expected', () => {
  expectVerdict(verdictOn({ type: 'refused' }, [refusedWith(400, 'No.')]), 'passed');
});

test('the slot count is judged only where the server gives one', () => {
  expectVerdict(judgeSlots(1, 1), 'passed');
  expectVerdict(judgeSlots(1, 4), 'setting');
  expectVerdict(judgeSlots(1, undefined), 'inconclusive');
});

test('a sleep counts only if the server says that it sleeps', () => {
  expectVerdict(judgeSleep({ holds: true }), 'passed');
  expectVerdict(judgeSleep({ holds: false }), 'inconclusive');
  expectVerdict(judgeSleep({}), 'unsupported');
});

test('a setting with no effect is a finding, or missing evidence', () => {
  const matters = (fields, blame) => verdictOn({ type: 'matters', between: [{}, { fields }], blame }, [exchange()]);
  expectVerdict(matters({ seed: 1 }, 'setting'), 'passed');
  expectVerdict(matters({ unheard_of: 1 }, 'setting'), 'setting/no-effect');
  expectVerdict(matters({ unheard_of: 1 }), 'inconclusive');
});

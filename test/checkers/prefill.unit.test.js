import { test } from 'node:test';

import { expect } from 'chai';

import { adjustmentFor } from '#support/backends/llama/intents.js';

import { answerOf, exchange, expectVerdict, freshServer, verdictOn } from './made-up.js';

const PREFILL = { type: 'prefill' };
const having = (steps, fields) => exchange(fields, { answer: answerOf(steps) });
const moved = (step, by) => ({ ...step, top: step.top.map((each) => ({ ...each, logprob: each.logprob - by })) });
const movedFrom = (steps, first, by) => steps.map((step, place) => (place < first ? step : moved(step, by)));

/** A fresh server that reads a text as having these entries. `asked` collects the places. */
function reading(steps, asked = []) {
  return (need) => {
    const place = need.intents?.find((intent) => intent.after)?.after.length;
    if (place === undefined) return freshServer()(need);
    asked.push(place);
    return [exchange({ n_predict: 1 }, { answer: answerOf([steps[place]], { promptTokens: 4 + place }) })];
  };
}

const { steps } = exchange().answers[0];

test('an answer is read back at its first, middle and last token, or where the step says', () => {
  const [usual, chosen] = [[], []];
  expectVerdict(verdictOn(PREFILL, [exchange()], { meet: reading(steps, usual) }), 'passed');
  expectVerdict(verdictOn({ ...PREFILL, at: [0, 5] }, [exchange()], { meet: reading(steps, chosen) }), 'passed');
  expect([usual, chosen]).to.deep.equal([
    [1, 12, 23],
    [0, 5],
  ]);
});

test('a fault in decoding is found though it is the same on every server, and drift is none', () => {
  const judged = (by) => verdictOn(PREFILL, [having(movedFrom(steps, 20, by))], { meet: reading(steps) });
  expectVerdict(judged(0.005), 'passed');
  expectVerdict(judged(1), 'state/other-than-prefill');
});

test('a drafted token, which has no probabilities, must be the likeliest when it is read', () => {
  const greedy = exchange({ temperature: 0 }).answers[0].steps;
  const drafted = (last) => [...greedy.slice(0, -1), last].map((step) => ({ ...step, logprob: 0, top: [] }));
  const judged = (last) => verdictOn(PREFILL, [having(drafted(last), { temperature: 0 })], { meet: reading(greedy) });
  expectVerdict(judged(greedy.at(-1)), 'passed');
  expectVerdict(judged(greedy.at(-1).top.at(-1)), 'state/other-than-prefill');
});

test('what cannot be read back does not pass', () => {
  const otherPrompt = () => [exchange({ n_predict: 1 }, { answer: { promptTokens: 99 } })];
  expectVerdict(verdictOn(PREFILL, [exchange()], { meet: otherPrompt }), 'inconclusive');
  expectVerdict(verdictOn(PREFILL, [exchange()], { meet: () => [] }), 'inconclusive');
  expectVerdict(verdictOn({ ...PREFILL, at: [24] }, [exchange()], { meet: reading(steps) }), 'inconclusive');
});

test('a close call does not hide a fault after it', () => {
  const greedy = exchange({ temperature: 0 }).answers[0].steps;
  const [best, next, ...rest] = greedy[3].top;
  const top = [best, { ...next, logprob: best.logprob - 0.001 }, ...rest];
  const one = greedy.with(3, { ...top[0], top });
  const other = greedy.with(3, moved({ ...top[1], top }, 0.002));
  const judged = (second) =>
    verdictOn({ type: 'equal', by: 'close' }, [having(one, { temperature: 0 }), having(second, { temperature: 0 })], {
      meet: reading(other),
    });
  expectVerdict(judged(other), 'passed');
  expectVerdict(judged(movedFrom(other, 10, 1)), 'state/other-than-prefill');
});

test('the tokens follow the prompt as it was sent, with its adapters and none of its sampler', () => {
  const { request: after } = adjustmentFor({ after: [7, 8] });
  const lora = [{ id: 0, scale: 0.5 }];
  expect(after({ route: '/completion', body: { prompt: 'Once', lora, grammar: 'g' } }).body)
    .to.deep.include({ prompt: ['Once', 7, 8], lora })
    .and.not.have.property('grammar');
  expect(after({ route: '/completion', body: { prompt: [1, 2] } }).body.prompt).to.deep.equal([1, 2, 7, 8]);
  expect(() => after({ route: '/completion', body: { prompt: ['a', 'b'] } })).to.throw('cannot be sent again');
  expect(() => after({ route: '/v1/chat/completions', body: { messages: [], tools: [] } })).to.throw('cannot be');
});

// Replies of llama.cpp from just before and just after each slot got a random generator of its own.
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';

import { parseReply } from '#support/backends/llama/replies.js';
import { recordedBackend } from '#support/backends/recorded.js';
import { compareDraws } from '#support/checkers/draw-intervals.js';

import { readJson, ROOT } from '../helpers/lockstep.js';
import { exchange, expectVerdict, verdictOn } from './made-up.js';

function recording(name) {
  const { request: body, alone, together } = readJson(join(ROOT, 'fixtures/recordings', name));
  const observe = (answer) => {
    const [request, reply] = [
      { route: '/completion', body },
      { status: 200, body: JSON.stringify(answer) },
    ];
    return exchange({}, { request, reply, ...parseReply(request, reply) });
  };
  const [reference, wave] = [observe(alone), together.map(observe)];
  const meet = ({ need, intents }) => (need === 'alone' ? [reference] : intents.includes('unbatched') ? [] : wave);
  return { reference, wave, judge: (check) => verdictOn(check, wave, { meet }) };
}

const [before, after] = ['shared-rng.json', 'rng-per-slot.json'].map(recording);

test('the dialect of April 2024 is read: text, reason, and probabilities after sampling', () => {
  const [answer] = before.reference.answers;
  expect(answer).to.include({ finish: 'limit', generated: 12, afterSampling: true, tokens: undefined });
  expect(answer.steps.map(({ text }) => text).join('')).to.equal(answer.text);
  expect(answer.steps.map(({ top }) => top.length)).to.deep.equal(Array.from({ length: 12 }, () => 16));
});

test("a fork's bundle is read again as its trial showed: with probabilities from before sampling", () => {
  const { request, reply } = before.reference;
  const read = (trial) =>
    recordedBackend({ dialect: 'llama.cpp', launched: true, ...trial }, 'b.json').read(request, {
      path: request.route,
      body: request.body,
      reply,
    });
  expect(read({}).answers[0].afterSampling).to.equal(true);
  expect(read({ alwaysAfterSampling: false }).answers[0].afterSampling).not.to.equal(true);
});

for (const check of [
  { type: 'equal', by: 'text' },
  { type: 'alone', by: 'close' },
]) {
  test(`"${check.type}" blames the sampler before the fix, and holds after it`, () => {
    expectVerdict(before.judge(check), 'sampler');
    expectVerdict(after.judge(check), 'passed');
  });
}

test('the draws clash before the fix, and agree at every token after it', () => {
  const compared = ({ reference, wave }) => wave.map(({ answers }) => compareDraws(reference.answers[0], answers[0]));
  for (const { clashes } of compared(before)) expect(clashes).to.have.length.above(2);
  for (const comparison of compared(after)) expect(comparison).to.deep.include({ steps: 12, clashes: [] });
  expectVerdict(before.judge({ type: 'draws', expect: 'as alone' }), 'sampler/other-draws');
  expectVerdict(after.judge({ type: 'draws', expect: 'as alone' }), 'passed');
});

import { test } from 'node:test';

import { expect } from 'chai';

import { Dice } from '#support/search/workload/dice.js';
import { laterRounds, serialOrderOf } from '#support/own-requests/schedule.js';
import { wavesOf } from '#support/own-requests/seating.js';
import { seatOf, siblingBefore } from '#support/own-requests/traffic.js';

import { chat } from './requests.js';

const AMPLE = { answers: 4, reserved: 1, tokens: Infinity, tokensEach: Infinity };
const SYSTEM = { role: 'system', content: 'Answer briefly.' };
const QUESTION = 'How many boats sail from here to the island each day?';

function tallyOf(body, promptTokens = 40, route = '/v1/chat/completions') {
  const request = { route, body };
  const observed = { asked: { output: 'text', tokenLimit: 12 }, answers: [{ generated: 12, promptTokens }] };
  return { entry: { request }, request, first: { observed } };
}
const ownIn = (wave) => wave.flatMap(({ tally }) => tally ?? []);
const siblingsOf = (tally, room = Infinity) =>
  Array.from({ length: 9 }, (_, nth) => siblingBefore(tally, nth, room, Dice.for(1, nth))).flat();

test('every request is in one wave, made-up ones fill each, and another seed gives another order', () => {
  const tallies = 'a b c d e f g'.split(' ').map((text) => tallyOf(chat(text)));
  const [one, other] = [1, 2].map((seed) => wavesOf(tallies.map(seatOf), AMPLE, Dice.for(seed, 0)));
  expect(one.map(({ length }) => length)).to.deep.equal([4, 4, 4]);
  for (const wave of one) expect(ownIn(wave).length).to.be.below(4);
  expect(ownIn(one.flat())).to.have.members(tallies).and.not.have.ordered.members(ownIn(other.flat()));
});

test('no wave takes more context than there is, and no sibling more than a slot has', () => {
  const tally = tallyOf(chat(QUESTION), 692);
  for (let seed = 0; seed < 50; seed++) {
    const room = { answers: 8, reserved: 1, tokens: 2048, tokensEach: 2048 };
    for (const wave of wavesOf(Array(5).fill(seatOf(tally)), room, Dice.for(seed, 0)))
      expect(wave.reduce((sum, { tokens }) => sum + tokens, 0)).to.be.at.most(2048);
  }
  for (const { tokens } of siblingsOf(tally, 700)) expect(tokens).to.be.at.most(700);
});

test('siblings keep the system prompt and the tools, and part before, within and after the question', () => {
  const body = { messages: [SYSTEM, { role: 'user', content: QUESTION }], tools: [{ type: 'function' }], stream: true };
  const bodies = siblingsOf(tallyOf(body)).map(({ request }) => request.body);
  for (const each of bodies) {
    expect([each.messages[0], each.tools, each.stream]).to.deep.equal([SYSTEM, body.tools, undefined]);
    expect(each.messages).to.not.deep.equal(body.messages);
  }
  const shared = bodies.map(
    ({ messages }) => ['How many', QUESTION].filter((start) => messages[1].content.startsWith(start)).length,
  );
  expect(shared).to.include.members([0, 1, 2]);
});

test('a sibling parts between characters, in a text with no spaces too', () => {
  const prompts = siblingsOf(tallyOf({ prompt: '🙂日本の首都は🎉どこ🚀' }, 20, '/completion')).map(
    ({ request }) => request.body.prompt,
  );
  expect(prompts.filter((prompt) => !prompt.isWellFormed())).to.deep.equal([]);
  expect(prompts.some((prompt) => prompt.startsWith('🙂日') && !prompt.includes('🚀'))).to.equal(true);
});

test('the longest prompt is the first to fill the cache, whatever the seed, and later orders are left to chance', () => {
  const lengths = [37, 38, 67, 12, 40];
  const rounds = laterRounds({ rounds: 6 }, { slots: 4, restarts: true, cold: true }).filter(
    ({ condition, shape }) => condition === 'cache' && shape === 'serial',
  );
  const [opening, later] = rounds.map((round) =>
    [1, 2, 3, 4, 5, 6].map((seed) => serialOrderOf(lengths, round, (length) => length, Dice.for(seed, 0))),
  );
  for (const order of [...opening, ...later]) expect(order).to.have.members(lengths);
  expect(opening.map(([first]) => first)).to.deep.equal(Array(6).fill(67));
  expect(new Set(later.map(([first]) => first)).size).to.be.above(1);
});

import { test } from 'node:test';

import { expect } from 'chai';

import { closest, greedyMargins, sampledMargins, swaysOf } from '#support/checkers/close-call/margins.js';
import { listedIn } from '#support/checkers/close-call/unlisted.js';
import { callsIn } from '#support/checkers/own-requests/fragility.js';

import { drive, exchange } from './made-up.js';

function step(chosen, ...chances) {
  const top = chances.map((chance, id) => ({ id, text: 'abc'[id], logprob: Math.log(chance) }));
  return { ...top[chosen], top };
}

test('a greedy call is as close as its nearest rival', () => {
  const { position, margin, rival } = closest(
    greedyMargins(listedIn({ steps: [step(0, 0.9, 0.1), step(0, 0.5, 0.4, 0.1)] })),
  );
  expect([position, rival]).to.deep.equal([1, 'b']);
  expect(margin).to.be.closeTo(Math.log(0.5 / 0.4), 1e-9);
});

test("a token's lead sways by what it and its rival moved together", () => {
  const sways = swaysOf(
    { steps: [step(0, 0.6, 0.3), step(0, 0.6, 0.3)] },
    { steps: [step(0, 0.6, 0.3), step(0, 0.4, 0.4)] },
  );
  expect(sways[0]).to.equal(0);
  expect(sways[1]).to.be.closeTo(Math.log(2), 1e-9);
});

test('a token that a grammar forced is no call, and makes the others rough', () => {
  const calls = greedyMargins(listedIn({ steps: [step(2, 0.8, 0.11, 0.09), step(0, 0.6, 0.4)] }));
  expect(calls.map(({ position, rough }) => [position, rough])).to.deep.equal([[1, true]]);
});

test('a sampled call is as close as the odds are to the draw, in the scale of the model', () => {
  const [{ margin, rival }] = sampledMargins(listedIn({ steps: [step(1, 0.75, 0.25)] }), [0.8], 0.5);
  expect(rival).to.equal('a');
  expect(margin).to.be.closeTo(0.5 * Math.log(4 / 3), 1e-9);
});

test('two candidates that could change places are a close call, wherever the draw lies', () => {
  expect(sampledMargins(listedIn({ steps: [step(0, 0.501, 0.499)] }), [0.1], 1)[0].margin).to.be.closeTo(0.004, 1e-5);
});

test('a lone candidate may take a draw or none, and draws that do not give the tokens measure nothing', () => {
  const steps = [step(0, 1), step(1, 0.75, 0.25)];
  const positions = (draws) => sampledMargins(listedIn({ steps }), draws, 1).map(({ position }) => position);
  expect(
    [
      [0.1, 0.8],
      [0.8, 0.1],
      [0.1, 0.1],
    ].map(positions),
  ).to.deep.equal([[1], [1], []]);
});

test('a character that two tokens could have begun has the margin of the likelier', () => {
  const candidate = (id, bytes, logprob) => ({ id, text: '', bytes, logprob });
  const last = candidate(9, '\xa5', 0);
  const entry = { ...last, text: '日', bytes: '\xe6\x97\xa5', top: [last, candidate(8, '\xa0', -10)] };
  const first = [candidate(5, '\xe6\x97', -0.7), candidate(6, '\xe6', -1.7)];
  const answer = { text: '日', steps: [entry], tokens: undefined, generated: 2 };
  const meet = () => [
    exchange({ n_predict: 1 }, { answer: { text: '', steps: [{ ...first[0], top: first }], tokens: [5] } }),
  ];
  const calls = drive(callsIn(exchange({ temperature: 0, n_predict: 2 }, { answer })), meet);
  expect(calls.map(({ margin, rough }) => [margin, rough])).to.deep.equal([
    [1, undefined],
    [10, undefined],
  ]);
});

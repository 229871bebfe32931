import { test } from 'node:test';

import { expect } from 'chai';

import { measure } from '#support/checkers/difference.js';

import { answerOf } from './made-up.js';

/** Each entry is a text, and the logprob that sets its context apart. */
function answerWith(entries, more) {
  const steps = entries.map(([text, logprob]) => {
    const top = [
      { id: 1, text: ',', logprob },
      { id: 2, text: '.', logprob: -9 - logprob },
    ];
    return { id: text.codePointAt(0), text, logprob, top };
  });
  return answerOf(steps, { tokens: undefined, generated: 8, ...more });
}

test('entries that a stream lost are left out of its twin, so that like meets like', () => {
  const whole = answerWith(
    [
      ['a', -1],
      ['b', -2],
      ['c', -3],
      ['d', -4],
    ],
    { generated: 4 },
  );
  const streamed = answerWith(
    [
      ['a', -1],
      ['c', -3],
      ['e', -4],
    ],
    { generated: 4, text: 'abce' },
  );
  expect(measure(whole, streamed)).to.include({ sameText: false, position: 2, largest: 0 });
});

test('split characters are not lost entries: a token that the other text has later is not lined up with it', () => {
  const longer = answerWith([
    ['a', -1],
    ['b', -3],
    ['c', -3],
    ['þ', -0.6],
    ['d', -2],
    ['e', -2],
  ]);
  const shorter = answerWith([
    ['a', -1],
    ['þ', -0.1],
    ['f', -2],
    ['þ', -1],
  ]);
  expect(measure(longer, shorter)).to.include({ sameText: false, position: 1, largest: 0, compared: false });
});

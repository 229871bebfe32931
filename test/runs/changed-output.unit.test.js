import { test } from 'node:test';

import { expect } from 'chai';

import { describeChange } from '#support/runs/changed-output.js';

const FIRST = { label: 'request 1', hash: 'a', text: 'so far', lengths: '2 4', values: '-1 -2' };
const SECOND = { ...FIRST, label: 'request 2' };
const between = (base, head) => describeChange({ outputHash: 'a', traces: base }, { outputHash: 'b', traces: head });

for (const [reason, changes] of Object.entries({
  'its text at token 1, and its logprobs from token 0, by up to 0.25': {
    text: 'so near',
    lengths: '2 5',
    values: '-1.25 -3',
  },
  'the text is the same, but not its logprobs from token 1, by up to 0.5': { values: '-1 -2.5' },
  "the text is the same, but not its other candidates' logprobs, its token ids or its parts": {},
})) {
  test(`a change is described as: ${reason}`, () => {
    const change = between([FIRST, SECOND], [FIRST, { ...SECOND, hash: 'b', ...changes }]);
    expect([change.reason, change.requests]).to.deep.equal([
      `Request 2 differs from the base: ${reason}.`,
      ['request 2'],
    ]);
  });
}

test('a changed text speaks before an earlier change of logprobs', () => {
  const { reason } = between(
    [FIRST, SECOND],
    [
      { ...FIRST, hash: 'b' },
      { ...SECOND, hash: 'b', text: 'to far' },
    ],
  );
  expect(reason).to.match(/^Request 2 .* In all, 2 of 2 answers changed\.$/);
});

test('a base that was stored with no traces still gets a reason', () => {
  expect(between(undefined, [FIRST])).to.deep.equal({ reason: 'A token or a probability differs from the base.' });
});

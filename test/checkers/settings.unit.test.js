import { test } from 'node:test';

import { expect } from 'chai';

import { isFaster } from '#support/checkers/own-requests/settings.js';

const STEADY = [100, 101, 99, 100, 102];

test('one fast pass proves nothing, and five do', () => {
  expect([isFaster([211], [100]), isFaster([211, 190, 205, 199, 208], STEADY)]).to.deep.equal([undefined, true]);
});

test('a setting is no faster if one of its passes is not, or if it gains little', () => {
  expect([isFaster([211, 95], STEADY), isFaster([105, 106, 107, 105, 106], STEADY)]).to.deep.equal([false, false]);
});

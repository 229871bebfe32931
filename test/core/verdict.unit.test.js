import { test } from 'node:test';

import { expect } from 'chai';
import fc from 'fast-check';

import { hashOf } from '#support/core/hash.js';
import { KINDS } from '#support/core/kind.js';
import { failed, inconclusive, passed, unsupported, worstOf } from '#support/core/verdict.js';
import { exitCodeOf } from '#support/runs/exit-code.js';

import { holds } from '../helpers/properties.js';

test('the worst verdict speaks, in whatever order they came', () => {
  const ranked = [
    passed(),
    inconclusive(''),
    unsupported(''),
    { status: 'error' },
    ...KINDS.map((kind) => failed(kind, '', '')),
  ];
  holds(fc.shuffledSubarray(ranked, { minLength: 1 }), (some) =>
    expect(worstOf(some)).to.equal(ranked.findLast((verdict) => some.includes(verdict))),
  );
});

for (const [statuses, code, partial = false] of [
  [['passed', 'known', 'unsupported'], 0],
  [['passed', 'inconclusive', 'error', 'failed'], 1],
  [['passed', 'inconclusive', 'error'], 2],
  [['passed', 'inconclusive'], 3],
  [['unsupported'], 3],
  [[], 3],
  [['passed'], 3, true],
]) {
  test(`${partial ? 'a partial' : 'a whole'} run of [${statuses.join(', ')}] exits ${Number(code)}`, () => {
    expect(exitCodeOf({ scenarios: statuses.map((status) => ({ status })), partial })).to.equal(code);
  });
}

test('a hash ignores the order of keys, and nothing else', () => {
  expect(hashOf({ a: 1, b: { c: 2, d: 3 } })).to.equal(hashOf({ b: { d: 3, c: 2 }, a: 1 }));
  expect(hashOf([1, 2])).not.to.equal(hashOf([2, 1]));
});

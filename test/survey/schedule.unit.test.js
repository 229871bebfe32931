import { test } from 'node:test';

import { expect } from 'chai';

import { Dice } from '#support/search/workload/dice.js';
import { laterRounds, serialOrderOf, wavesOf } from '#support/survey/schedule.js';

const seating = (company, room) => ({ room, company, sizeOf: (item) => (item === 'wide' ? 6 : 1) });

test('every request is in a wave, every wave is full, and another seed gives another order', () => {
  const items = 'a b c d e f g h i'.split(' ');
  const [one, other] = [1, 2].map((seed) => wavesOf(items, seating(items, 4), Dice.for(seed, 0)));
  expect(one.map(({ length }) => length)).to.deep.equal([4, 4, 4]);
  expect(one.flat()).to.include.members(items).and.not.deep.equal(other.flat());
});

test('a lone request is its own company, and one that is too wide goes by itself', () => {
  expect(wavesOf(['a'], seating(['a'], 3), Dice.for(1, 0))).to.deep.equal([['a', 'a', 'a']]);
  expect(wavesOf(['wide'], seating(['wide', 'a'], 4), Dice.for(1, 0))).to.deep.equal([['wide']]);
});

test('the longest prompt is the first to fill the cache, whatever the seed, and later orders are left to chance', () => {
  const lengths = [37, 38, 67, 12, 40];
  const rounds = laterRounds({ rounds: 6 }, 4, true).filter(({ condition }) => condition === 'cache');
  const [opening, later] = rounds.map((round) =>
    [1, 2, 3, 4, 5, 6].map((seed) => serialOrderOf(lengths, round, (length) => length, Dice.for(seed, 0))),
  );
  for (const order of [...opening, ...later]) expect(order).to.have.members(lengths);
  expect(opening.map(([first]) => first)).to.deep.equal(Array(6).fill(67));
  expect(new Set(later.map(([first]) => first)).size).to.be.above(1);
});

import { test } from 'node:test';

import { expect } from 'chai';
import fc from 'fast-check';

import { sharedStart, swapTokens } from '#support/checkers/decoys/swap.js';

import { holds } from '../helpers/properties.js';

const POOL = Array.from({ length: 12 }, (_, token) => token);
const prompts = fc.array(fc.array(fc.nat(2), { minLength: 1, maxLength: 6 }), { minLength: 1, maxLength: 5 });

test('decoys keep every length and every shared start, and change each token past what a kept prompt shares', () => {
  holds(prompts, prompts, (swapped, kept) => {
    const decoys = swapTokens({ swapped, kept, avoided: [] }, POOL);
    const starts = (all) => all.map((a) => all.map((b) => sharedStart(a, b)));
    expect(starts([...decoys, ...kept])).to.deep.equal(starts([...swapped, ...kept]));
    for (const [index, prompt] of swapped.entries()) {
      const shared = Math.max(...kept.map((each) => sharedStart(prompt, each)));
      expect(prompt.map((token, place) => token === decoys[index][place])).to.deep.equal(
        prompt.map((_, place) => place < shared),
      );
    }
  });
});

test('no decoy starts as an avoided prompt does', () => {
  holds(prompts, prompts, (swapped, avoided) => {
    for (const decoy of swapTokens({ swapped, kept: [], avoided }, POOL))
      expect(avoided.map((each) => sharedStart(decoy, each))).to.deep.equal(avoided.map(() => 0));
  });
});

test('a pool too small for the branches gives no decoys', () => {
  expect(swapTokens({ swapped: [[1], [2]], kept: [], avoided: [] }, [1, 2, 3])).to.equal(undefined);
});

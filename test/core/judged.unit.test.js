import { test } from 'node:test';

import { expect } from 'chai';

import { judgedAt } from '#support/core/judged.js';

const ACTIONS = {
  s: { do: 'send' },
  b: { do: 'beams' },
  C: { do: 'check', check: { type: 'equal' } },
  H: { do: 'check', check: { type: 'server' } },
  B: { do: 'check', check: { type: 'beams' } },
};
const judgedAfter = (letters, kind) =>
  judgedAt(
    letters.split('').map((letter) => ACTIONS[letter]),
    letters.length,
    kind,
  );

for (const [rule, letters, indexes, kind] of [
  ['before any wave, nothing is judged', 'HC', []],
  ['a comparison judges every wave since the one before', 'sCss', [2, 3]],
  ['comparisons in a row judge the same waves', 'sCssCC', [2, 3]],
  ['a check of the server leaves its waves to the next comparison', 'sHs', [0, 2]],
  ['only a check of beams closes the beam searches', 'bBbsCb', [2, 5], 'beams'],
]) {
  test(rule, () => expect(judgedAfter(letters, kind)).to.deep.equal(indexes));
}

import { test } from 'node:test';

import { expect } from 'chai';

import { listing } from '#support/report/listing.js';

import { failureOf, resultOf } from './samples.js';

const inFile = (file, result) => ({ ...result, id: `${file}/${result.id}`, file, feature: 'A title', shipped: true });

function printed(results, more) {
  const linesFor = listing(results, { folder: 'out', ...more });
  return results.flatMap(linesFor).map((text) => text.split('\n')[0].replace(/ {2,}/, ' | '));
}

const GREEN = [
  inFile('a', resultOf('one')),
  inFile('b', resultOf('one', 'unsupported')),
  inFile('a', failureOf('two', 'drift', { status: 'known' })),
  inFile('a', resultOf('three')),
];

test('a passing run prints a line a feature, as each ends', () => {
  expect(printed(GREEN)).to.deep.equal(['– b: A title | 1 unsupported', '✓ a: A title | 1 known, 2 passed']);
});

test('with --verbose it lists every scenario', () => {
  expect(printed(GREEN, { verbose: true }).map((line) => line.split(' ')[1])).to.deep.equal(GREEN.map(({ id }) => id));
});

test("what needs attention is printed at once, and so is the reason why a user's own scenario was not run", () => {
  const results = [
    inFile('a', failureOf('one', 'state')),
    inFile('b', resultOf('one', 'inconclusive')),
    { ...inFile('a', resultOf('two', 'unsupported')), shipped: undefined },
  ];
  expect(printed(results)).to.deep.equal([
    '✗ a/one | state',
    '? b/one | inconclusive',
    '? b: A title | 1 inconclusive',
    '– a/two | unsupported: why it is unsupported',
    '✗ a: A title | 1 failed, 1 unsupported',
  ]);
});

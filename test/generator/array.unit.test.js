import { test } from 'node:test';

import { expect } from 'chai';

import { coveringRows, knownRows, matches } from '../../dist/generator/array.js';
import { featureText } from '../../dist/generator/gherkin.js';
import { historiesDesign } from '../../dist/generator/histories.js';
import { pairsDesign } from '../../dist/generator/pairs.js';
import { load } from '../helpers/in-process.js';

for (const [name, design] of Object.entries({ pairs: pairsDesign(false), histories: historiesDesign() })) {
  test(`the ${name} array has every pair that is allowed, and what is known to fail stands apart`, () => {
    const rows = coveringRows(design);
    const isBarred = (row) => [...design.impossible, ...Object.values(design.known)].some((each) => matches(each, row));
    const levels = Object.entries(design.factors).flatMap(([factor, all]) => all.map((level) => [factor, level]));
    const pairs = levels.flatMap((one) => levels.filter((other) => one[0] < other[0]).map((other) => [one, other]));
    const missing = pairs.filter(
      (pair) =>
        !isBarred(Object.fromEntries(pair)) &&
        !rows.some((row) => pair.every(([factor, level]) => row[factor] === level)),
    );
    expect(missing).to.deep.equal([]);
    expect(rows.filter(isBarred)).to.deep.equal([]);
    for (const [known, row] of knownRows(design)) expect(matches(design.known[known], row), known).to.equal(true);
  });
}

test('a known failure that no row can have is an error', () => {
  const design = { factors: { model: ['small'] }, impossible: [], known: { gone: { model: /large/ } } };
  expect(() => knownRows(design)).to.throw('"gone"');
});

test('a cell keeps its bars and backslashes, and a row stands in one tier only', async () => {
  const row = { text: String.raw`a | b \n` };
  const steps = ['Given a prompt "<text>"', 'When the request is sent', 'Then every reply is whole'];
  const outlines = [{ name: 'One', steps, rows: [row], exhaustive: [row] }];
  const { scenarios } = await load(
    featureText({ tags: [], name: 'F', description: [], background: ['Given 1 slot'], outlines }),
  );
  expect(scenarios.map(({ example }) => example)).to.deep.equal([row]);
});

import { test } from 'node:test';

import { expect } from 'chai';
import fc from 'fast-check';

import { renderMarkdown } from '#support/report/markdown.js';
import { compareRuns } from '#support/runs/compare.js';

import { activeMarkdownOf, commandsIn, readMarkdown } from './readers.js';
import { UNPRINTABLE, differenceOf, failureOf, hostileRun, largeRun, mixedRun, resultOf, runOf } from './samples.js';

const headingsOf = (text) => text.split('\n').filter((line) => line.startsWith('#'));

test('the verdict comes first, then the problems from the worst down', () => {
  expect(headingsOf(renderMarkdown(mixedRun()))).to.deep.equal([
    '## ❌ Lockstep: 2 of 7 scenarios failed',
    '### ❌ `crashes` (crash)',
    '### ❌ `drifts` (drift)',
    '### ⚠️ `broken` (error)',
    '### ⚠️ `unproven` (inconclusive)',
  ]);
});

test('a regression comes with its diff and its replay command, and an old fault is left to the report', () => {
  const base = runOf([resultOf('new'), failureOf('old', 'crash')]);
  const head = runOf([failureOf('new', 'state', {}, { difference: differenceOf(1) }), failureOf('old', 'crash')]);
  const text = renderMarkdown(head, { base, comparison: compareRuns(base, head) }, 'out');
  expect(headingsOf(text)).to.deep.equal(['## ❌ Lockstep: 1 regression', '### ❌ `new` (regression, state)']);
  const fences = readMarkdown(text).filter(({ type }) => type === 'fence');
  expect(fences[0].content).to.match(/^- alone .*\[ ve\].*\n\+ together .*\[ ru\]/);
  expect(fences[1].content).to.include('lockstep replay out/bundles/new.json --server head-server');
  expect(text).not.to.include('`old`');
});

test('however much is wrong, it fits a comment, and says what was left out', () => {
  const long = '語'.repeat(3000);
  const many = (make) => Array.from({ length: 300 }, (_, index) => make(`${index}${long}`));
  const finding = { summary: long, details: many(String), log: many(String) };
  const scenarios = [
    ...many((id) => failureOf(id, 'crash', { bundle: 'bundles/a.json' }, finding)),
    ...many((id) => failureOf(`k${id}`, 'state', { status: 'known', reason: long })),
    ...many((id) => resultOf(`u${id}`, 'unsupported', { reason: long })),
  ];
  const text = renderMarkdown(runOf(scenarios, { notes: many(String) }));
  expect(Buffer.byteLength(text)).to.be.at.most(65_536);
  expect(text).to.match(/### \d+ more, in full in report\.html/);
  expect(readMarkdown(text).filter(({ content }) => content === '</sub>')).to.have.length(1);
});

test('hostile text makes no link, image, mention or tag', () => {
  const text = renderMarkdown(hostileRun());
  expect(activeMarkdownOf(text)).to.deep.equal([]);
  expect(commandsIn(text)).to.deep.equal([]);
  expect(text).to.include('window.escaped').and.not.match(UNPRINTABLE);
});

test('no mix of Markdown punctuation changes the shape of the summary', () => {
  const pieces = ['`', '```', '<b>', '\\', ' ', '[a](b)', '*', '_', '#', '1.', '-', '>', '@a', '~~~', '|', 'a', '&lt;'];
  const shapeOf = (text) =>
    readMarkdown(renderMarkdown(hostileRun(text)))
      .map(({ type }) => type)
      .filter((type) => !['text', 'code_inline'].includes(type));
  const plain = shapeOf('a');
  const texts = fc.string({ unit: fc.constantFrom(...pieces), minLength: 1 }).filter((text) => text.trim() !== '');
  fc.assert(
    fc.property(texts, (text) => void expect(shapeOf(text)).to.deep.equal(plain)),
    { seed: 1, numRuns: 500 },
  );
});

test('a failure comes before the further notes and the fixed findings, and none of them is lost', () => {
  const text = renderMarkdown(largeRun());
  const places = ['Note 2.', 'A state finding', 'Note 3.', 'Note 19.', 's99 no longer'].map((words) =>
    text.indexOf(words),
  );
  expect(places[0]).to.be.above(0);
  expect(places).to.deep.equal(places.toSorted((a, b) => a - b));
});

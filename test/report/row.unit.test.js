import { test } from 'node:test';

import { expect } from 'chai';

import { problemsOf, rowOf } from '#support/report/row.js';

import { failureOf, resultOf } from './samples.js';

test('findings come first, then the change that was shrunk, then other changes, errors and doubts', () => {
  const changed = (result) => ({ ...rowOf(result), category: 'behaviour', tone: 'bad' });
  const rows = [
    rowOf(resultOf('doubt', 'inconclusive')),
    rowOf(resultOf('error', 'error')),
    changed(resultOf('whole')),
    changed(resultOf('shrunk', 'passed', { smallest: { steps: [] } })),
    rowOf(failureOf('finding', 'drift')),
  ];
  expect(problemsOf(rows).map(({ result }) => result.id)).to.deep.equal([
    'finding',
    'shrunk',
    'whole',
    'error',
    'doubt',
  ]);
});

import { test } from 'node:test';

import { expect } from 'chai';

import { renderAnnotations } from '#support/report/github.js';
import { compareRuns } from '#support/runs/compare.js';

import { UNPRINTABLE, failureOf, hostileRun, mixedRun, resultOf, runOf } from './samples.js';

const annotationsOf = (run, against, locate = ({ file }) => file) => renderAnnotations(run, against, '.', locate);

const headsOf = (text) => text.split('\n').map((line) => /^::.*?::/.exec(line)?.[0]);

test("each problem is marked on its feature's line", () => {
  expect(headsOf(annotationsOf(mixedRun()))).to.deep.equal([
    '::error file=seeds.feature,line=7,title=crash%3A crashes::',
    '::error file=seeds.feature,line=7,title=drift%3A drifts::',
    '::error file=seeds.feature,line=7,title=error%3A broken::',
    '::warning file=seeds.feature,line=7,title=inconclusive%3A unproven::',
  ]);
});

test('a feature that is not in the repository gets no place', () => {
  const run = runOf([failureOf('a', 'state'), failureOf('b', 'state')]);
  expect(headsOf(annotationsOf(run, undefined, () => undefined))).to.deep.equal([
    '::error title=state%3A a::',
    '::error title=state%3A b::',
  ]);
});

test('an old fault is not annotated', () => {
  const run = runOf([failureOf('old', 'crash'), resultOf('open', 'inconclusive')]);
  expect(annotationsOf(run, { base: run, comparison: compareRuns(run, run) })).to.equal('');
});

test('a run that tested nothing is annotated as a whole', () => {
  expect(annotationsOf(runOf([]))).to.equal('::warning title=Lockstep::Inconclusive: nothing was tested');
});

test('the last annotation that GitHub shows counts the rest', () => {
  const lines = annotationsOf(runOf(Array.from({ length: 25 }, (_, index) => failureOf(`s${index}`, 'state'))));
  expect(lines.split('\n')).to.have.length(10);
  expect(lines).to.match(/::16 more are in the job summary\.$/);
});

test('hostile text starts no command and sets no property', () => {
  const text = annotationsOf(hostileRun());
  expect(text.split('\n')).to.have.length(3);
  for (const head of headsOf(text)) expect(head).to.match(/^::(error|warning) file=[^,:]+,line=7,title=[^,:]+::$/);
  expect(text).to.include('%250A').and.not.include('##[').and.not.match(UNPRINTABLE);
});

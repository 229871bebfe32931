import { test } from 'node:test';

import { expect } from 'chai';

import { headlineOf } from '#support/report/headline.js';
import { renderComparison, renderResult, renderVerdict } from '#support/report/terminal.js';
import { compareRuns } from '#support/runs/compare.js';

import { commandsIn } from './readers.js';
import { UNPRINTABLE, differenceOf, failureOf, hostileRun, largeRun, mixedRun, resultOf, runOf } from './samples.js';

const context = { folder: 'runs/latest' };

test('a finding says what differs, where it is written, and what to run next', () => {
  const result = failureOf('drifts', 'drift', { trials: { failed: 2, total: 5 } }, { difference: differenceOf() });
  const [title, ...lines] = renderResult(result, context).split('\n');
  expect(title).to.match(/^✗ drifts +drift$/);
  expect(lines).to.deep.equal([
    '  Float rounding changes the text.',
    '  A drift finding.',
    '  A detail.',
    '      alone      … mesu gi ve[ ve] si du ka',
    '      together   … mesu gi ve[ ru] ge vo pe',
    '  It failed in 2 of 5 trials.',
    '  seeds.feature:7',
    '  lockstep replay runs/latest/bundles/drifts.json',
    '  lockstep explain runs/latest/bundles/drifts.json',
  ]);
});

test('a bundle is named by its id, after its folder unless that is the default one', () => {
  const result = failureOf('drifts', 'drift', { bundle: 'bundles/a-long-name-0123abcd.json' });
  const named = (folder) => renderResult(result, { folder }).split('lockstep explain ')[1];
  expect(['runs/latest/', 'out', '.', '-x', 'my runs'].map(named)).to.deep.equal([
    '0123abcd',
    'out/0123abcd',
    './0123abcd',
    './-x/0123abcd',
    "'my runs/0123abcd'",
  ]);
});

test("a finding's first sentence says what is wrong, unless its summary does", () => {
  const first = (kind, finding) => renderResult(failureOf('a', kind, {}, finding), context).split('\n')[1];
  expect(first('state', { cause: 'leak' })).to.equal(
    '  Answers that should be the same are further apart than float rounding explains.',
  );
  expect(first('drift', { cause: 'other-score' })).to.include('because of float rounding');
  expect(first('drift', { unproven: true })).to.include('may or may not');
  expect(first('crash', { cause: 'leak' })).to.equal('  A crash finding.');
  expect(first('state', { cause: 'constructor' })).to.equal('  A state finding.');
});

test('only what fails the command takes more than a line', () => {
  const long = mixedRun().scenarios.filter((result) => renderResult(result, context).includes('\n'));
  expect(long.map(({ id }) => id)).to.deep.equal(['drifts', 'crashes', 'unproven', 'broken']);
});

test('a crash shows the end of the log, and a folder with a space is quoted', () => {
  const text = renderResult(mixedRun().scenarios[2], { folder: 'my runs/' });
  expect(text).to.include('GGML_ASSERT(task) failed').and.include("replay 'my runs/bundles/crashes.json'");
});

test('the verdict gives the counts, the caveats and the way to the reports', () => {
  const fixed = [{ scenario: 'passes', kind: 'state', reason: 'old' }];
  const text = renderVerdict({ ...mixedRun(), partial: true, fixed }, context);
  expect(text.split('\n')[0]).to.equal('✗ 2 of 7 scenarios failed (head-server)');
  expect(text).to.include('2 failed, 1 error, 1 inconclusive, 1 known, 1 passed, 1 unsupported');
  expect(text).to.include('partial').and.include('Fixed: passes').and.not.include('no fixed order');
  const raced = mixedRun();
  raced.scenarios[0].start = 'race';
  expect(renderVerdict(raced, context)).to.include('in no fixed order in 1 scenario');
  expect(text).to.include('runs/latest/report.html');
});

test('many fixed findings are counted, and listed with --verbose', () => {
  const fixedIn = (more) => renderVerdict(largeRun(), { ...context, ...more }).match(/Fixed: .*/g);
  expect(fixedIn()).to.deep.equal(['Fixed: 100 known findings no longer occur. The reports list them.']);
  expect(fixedIn({ verbose: true })).to.have.length(100);
});

test('a run that tested nothing is not called a pass', () => {
  expect(renderVerdict(runOf([resultOf('a', 'unsupported')]), context)).to.match(
    /^\? Inconclusive: nothing was tested/,
  );
});

test('a comparison gives its regressions in full, and is silent about old faults', () => {
  const base = runOf([failureOf('old', 'state'), resultOf('new'), failureOf('cured', 'crash')]);
  const head = runOf([failureOf('old', 'state'), failureOf('new', 'crash'), resultOf('cured')]);
  const text = renderComparison(compareRuns(base, head), base, head, context);
  expect(text).to.include('It passed, and now fails with crash.').and.include('Fixed:\n  cured');
  expect(text).to.include('✗ 1 regression').and.not.include('A state finding');
});

test('colour is used only when it is asked for', () => {
  expect(renderResult(resultOf('a'), context)).to.equal('✓ a');
  expect(renderResult(resultOf('a'), { ...context, colour: true })).to.equal('\x1b[32m✓\x1b[0m a');
});

test('hostile text stays text', () => {
  const head = hostileRun();
  const base = { ...head, scenarios: head.scenarios.map((result) => ({ ...result, status: 'passed', finding: null })) };
  const text = [
    ...head.scenarios.map((result) => renderResult(result, context)),
    renderVerdict(head, context),
    renderComparison(compareRuns(base, head), base, head, context),
    renderComparison(compareRuns(head, base), head, base, context),
  ].join('\n');
  expect(text).to.include('::error::injected').and.not.match(UNPRINTABLE);
  expect(commandsIn(text)).to.deep.equal([]);
});

test('a shard that tested nothing says so, in a run and in a comparison', () => {
  const run = runOf([resultOf('a', 'unsupported')], { shard: { index: 1, total: 2, selectionHash: 'h' } });
  for (const comparison of [undefined, compareRuns(run, run)])
    expect(headlineOf(run, comparison).title).to.equal('Nothing was tested in this shard');
});

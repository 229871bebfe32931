import { test } from 'node:test';

import { expect } from 'chai';

import { comparisonSchema } from '#support/core/comparison.js';
import { SetupError } from '#support/core/errors.js';
import { compareRuns } from '#support/runs/compare.js';
import { comparisonExitCodeOf } from '#support/runs/exit-code.js';

import { differenceOf, failureOf, mixedRun, resultOf, runOf } from '../report/samples.js';

const is = (status, more) => resultOf('a', status, more);
const fails = (kind, more) => failureOf('a', kind, more);
const drifts = (largest, more) => failureOf('a', 'drift', more, { difference: differenceOf(largest) });
const driftsBy = (gaps) => failureOf('a', 'drift', {}, { difference: { ...differenceOf(Math.max(...gaps)), gaps } });
const traceOf = (label, logprob) => ({ label, hash: '', text: 'a', lengths: '1', values: String(logprob), ids: '1' });
const driftedUnseen = (logprob) => is('passed', { traces: [traceOf('alone', -1), traceOf('together', logprob)] });
const raced = (failed) => ({ start: 'race', trials: { failed, total: 5 } });
const tried = (failed) => ({ trials: { failed, total: 5 } });
const aborts = (more) => failureOf('a', 'crash', more, { cause: 'GGML_ASSERT(n) failed' });
const dies = (cause, failed) => failureOf('a', 'crash', failed && tried(failed), { cause });
const changed = { outputHash: 'other' };
const sameOutput = { sameOutput: true };
const leftOut = (hash) => ({ leftOut: { replies: 1, hash } });
const erring = { ranToEnd: false, unjudged: { status: 'error', reason: 'No start.' } };
const leaks = (sizes, more) =>
  failureOf('a', 'state', {}, { difference: { ...differenceOf(sizes.one), tolerance: 0.04 }, leaks: sizes, ...more });

/** A result with a finding of each kind at its action. */
function at(kinds, more) {
  const [finding, ...further] = Object.entries(kinds).map(([action, kind]) => ({
    ...fails(kind).finding,
    action: Number(action),
  }));
  return fails(finding.kind, { finding, further, ranToEnd: !Object.values(kinds).includes('crash'), ...more });
}

const otherModel = { models: [{ name: 'default', fingerprint: 'other' }] };
const otherCpu = { machine: { cpu: 'Another CPU', fingerprint: 'other', platform: 'linux-x64' } };

/** The exit code and the lists that name the scenario, beside a second scenario that passes on both builds. */
function outcomeOf(before, after, { sameOutput: same, acceptChanges, ...baseMore } = {}) {
  const head = runOf([resultOf('steady'), after].filter(Boolean));
  const comparison = compareRuns(runOf([resultOf('steady'), before].filter(Boolean), baseMore), head, {
    sameOutput: same,
    acceptChanges,
  });
  const lists = ['regressions', 'fixes', 'changedOutput', 'undecided', 'warnings'];
  return [comparisonExitCodeOf(comparison, head), ...lists.filter((list) => comparison[list].length > 0)].join(' ');
}

/** @type {[name: string, before: any, after: any, expected: string, options?: object][]} */
const CASES = [
  ['a new finding', is('passed'), fails('drift'), '1 regressions'],
  ['an old finding', fails('crash'), fails('crash'), '0'],
  ['an old finding that the base excused', fails('state', { status: 'known' }), fails('state'), '0'],
  ['a new finding that the head excused', is('passed'), fails('state', { status: 'known' }), '1 regressions'],
  ['a worse kind', fails('drift'), fails('state'), '1 regressions'],
  ['a milder kind', fails('crash'), fails('drift'), '3 undecided'],
  ['the same kind for another cause', fails('state'), failureOf('a', 'state', {}, { cause: 'other' }), '3 undecided'],
  ['another finding, where the base hung', fails('hang'), fails('state'), '3 undecided'],
  ['another crash', fails('crash'), failureOf('a', 'crash', {}, { cause: 'other' }), '3 undecided'],
  ['a leak of much the same size', leaks({ one: 1 }), leaks({ one: 1.5 }), '0'],
  ['a leak that grew', leaks({ one: 1 }), leaks({ one: 2.5 }), '1 regressions'],
  [
    'a leak that grew since an earlier release',
    leaks({ one: 1 }, { leaks: undefined }),
    leaks({ one: 2.5 }),
    '1 regressions',
  ],
  ['a second leak behind the first', leaks({ one: 3 }), leaks({ one: 3, two: 1 }), '1 regressions'],
  ['a milder finding at another check', at({ 2: 'state' }), at({ 2: 'state', 4: 'setting' }), '1 regressions'],
  ['the same kind at another check', at({ 2: 'state' }), at({ 4: 'state' }), '1 regressions'],
  ['one of two findings gone', at({ 2: 'state', 4: 'setting' }), at({ 4: 'setting' }), '0 fixes'],
  ['a finding past where the base crashed', at({ 2: 'crash' }), at({ 6: 'state' }), '3 undecided'],
  ['a finding before where the base crashed', at({ 6: 'crash' }), at({ 6: 'crash', 2: 'state' }), '1 regressions'],
  ['a crash that is noticed a moment later', at({ 2: 'crash' }), at({ 3: 'crash' }), '0'],
  ['an error behind an old finding', at({ 2: 'state' }), at({ 2: 'state' }, erring), '3 undecided'],
  ['a lost gate', is('passed'), is('inconclusive', raced(0)), '3 undecided warnings'],
  [
    'a race, where output must not change',
    is('passed', raced(0)),
    is('passed', raced(0)),
    '3 undecided warnings',
    sameOutput,
  ],
  ['left-out answers that are equal', is('passed', leftOut('a')), is('passed', leftOut('a')), '0', sameOutput],
  [
    'left-out answers that hang on timing',
    is('passed', leftOut('a')),
    is('passed', { ...leftOut('b'), tags: ['@timing'] }),
    '0 warnings',
    sameOutput,
  ],
  ['left-out answers that are not', is('passed', leftOut('a')), is('passed', leftOut('b')), '3 undecided', sameOutput],
  [
    'answers that an old fault makes random',
    fails('sampler', leftOut('a')),
    fails('sampler', leftOut('b')),
    '0 warnings',
    sameOutput,
  ],
  [
    'other output from an inconclusive scenario',
    is('inconclusive'),
    is('inconclusive', changed),
    '3 undecided',
    sameOutput,
  ],
  ['text that parts, where the base drifted as much', driftedUnseen(-1.001), drifts(2e-3), '0 warnings'],
  ['text that parts, where the base drifted far less', driftedUnseen(-1.00001), drifts(2e-3), '1 regressions'],
  ['text that parts, where the base kept every bit', driftedUnseen(-1), drifts(2e-3), '1 regressions'],
  ['a fix', fails('crash'), is('passed'), '0 fixes'],
  ['a little more drift', drifts(2e-4), drifts(1.9e-3), '0'],
  ['clearly more drift', drifts(5e-7), drifts(2e-3), '1 regressions'],
  ['more drift, all of it in the last bits', drifts(1e-8), drifts(2e-6), '0'],
  ['more drift, past where the base parted', driftsBy([1e-4]), driftsBy([2e-4, 5e-3]), '0'],
  ['a pass that turns unsupported', is('passed'), is('unsupported'), '1 regressions'],
  ['a pass that turns inconclusive', is('passed'), is('inconclusive'), '1 regressions'],
  ['a pass that turns into an error', is('passed'), is('error'), '1 regressions'],
  ['a finding that turns into an error', fails('drift'), is('error'), '1 regressions'],
  ['a finding that turns unsupported', fails('crash'), is('unsupported'), '0 warnings'],
  ['inconclusive on both', is('inconclusive'), is('inconclusive'), '0'],
  ['an error on both', is('error'), is('error'), '2'],
  ['a new feature that fails', is('unsupported'), fails('sampler'), '1 regressions'],
  ['a new feature that works', is('unsupported'), is('passed', changed), '0'],
  ['a finding where the base had an error', is('error'), fails('crash'), '3 undecided'],
  ['a finding that the base did not run', undefined, fails('crash'), '3 undecided'],
  ['a pass that the base did not run', undefined, is('passed'), '0 warnings'],
  ['a scenario that the head did not run', fails('crash'), undefined, '0 warnings'],
  ['a finding under other steps', is('passed'), fails('state', { sourceHash: 'other' }), '3 undecided'],
  ['a pass under other steps', fails('state'), is('passed', { sourceHash: 'other', ...changed }), '0 warnings'],
  ['a finding on another model', is('passed'), fails('state', otherModel), '3 undecided'],
  ['a crash before any model was loaded', is('passed'), fails('crash', { models: [] }), '1 regressions'],
  ['changed output', is('passed', { replies: [] }), is('passed', changed), '0 changedOutput'],
  ['changed output, where the base kept no replies', is('passed'), is('passed', changed), '3 changedOutput undecided'],
  ['the same, accepted', is('passed'), is('passed', changed), '0 changedOutput', { acceptChanges: true }],
  ['changed output, where it must not', is('passed'), is('passed', changed), '1 changedOutput', { sameOutput: true }],
  ['no base, where output must not change', undefined, is('passed'), '3 undecided', { sameOutput: true }],
  ['new drift on another CPU', is('passed'), drifts(1e-3, changed), '0 warnings', otherCpu],
  ['more drift on another CPU', drifts(1e-6), drifts(1e-3), '0 warnings', otherCpu],
  ['less drift on another CPU', drifts(1e-3), is('passed'), '0 warnings', otherCpu],
  ['a crash on another CPU', is('passed'), fails('crash'), '1 regressions warnings', otherCpu],
  [
    'the same output asked of another CPU',
    is('passed'),
    is('passed', changed),
    '3 undecided warnings',
    { ...otherCpu, sameOutput: true },
  ],
  ['drift in a few races', is('passed', raced(0)), drifts(1e-3, { ...raced(1), ...changed }), '0 warnings'],
  ['a crash in a few races', is('passed', raced(0)), fails('crash', raced(1)), '3 undecided warnings'],
  ['a finding in most races', is('passed', raced(0)), fails('sampler', raced(5)), '1 regressions warnings'],
  ['a crash that only the gate brings out', is('passed', raced(0)), fails('crash'), '3 undecided'],
  ['a crash in a race, where the gate found none', is('passed'), fails('crash', raced(1)), '3 undecided warnings'],
  ['a steady crash in a race, where the gate found none', is('passed'), aborts(raced(5)), '1 regressions warnings'],
  ['a kill that a saved base met too', dies('SIGKILL'), dies('SIGKILL', 5), '3 undecided'],
  ['a bare death that the base meets in most trials', dies('SIGSEGV', 4), dies('SIGABRT', 5), '0'],
  ['one death on each side', dies('SIGSEGV', 1), dies('SIGSEGV', 1), '3 undecided'],
  ['one death, where the base had as many trials', is('passed', tried(0)), dies('SIGSEGV', 1), '3 undecided'],
  ['two deaths, where the base had as many trials', is('passed', tried(0)), dies('SIGSEGV', 2), '1 regressions'],
  ['a death of the base that came once', dies('SIGKILL', 1), is('passed'), '0 warnings'],
  ['drift in a race, where the gate found none', is('passed'), drifts(1e-3, raced(1)), '0 warnings'],
  ['more drift in a race', drifts(1e-6, raced(5)), drifts(1e-3, raced(5)), '0 warnings'],
  ['a rare fault that did not come', fails('crash', raced(1)), is('passed', raced(0)), '0 warnings'],
  ['a steady fault that is gone', fails('sampler', raced(5)), is('passed', raced(0)), '0 fixes warnings'],
  ['a race with no overlap', is('passed', raced(0)), is('inconclusive', raced(0)), '3 undecided warnings'],
];

for (const [name, before, after, expected, options] of CASES) {
  test(`${name}: ${expected}`, () => {
    expect(outcomeOf(before, after, options)).to.equal(expected);
  });
}

test("a rare death that hangs on timing is old if the base's last words are the same elsewhere", () => {
  const exitOf = (elsewhere, failed, tags, cause = 'GGML_ASSERT(n) failed') => {
    const other = failureOf('b', 'crash', tried(5), { cause: elsewhere });
    const head = runOf([other, failureOf('a', 'crash', { ...tried(failed), tags }, { cause })]);
    return comparisonExitCodeOf(compareRuns(runOf([other, is('passed', tried(0))]), head), head);
  };
  expect({
    old: exitOf('GGML_ASSERT(n) failed', 2, ['@timing']),
    otherWords: exitOf('GGML_ASSERT(m) failed', 2, ['@timing']),
    noWords: exitOf('SIGSEGV', 2, ['@timing'], 'SIGSEGV'),
    frequent: exitOf('GGML_ASSERT(n) failed', 3, ['@timing']),
    fixedOrder: exitOf('GGML_ASSERT(n) failed', 2, []),
  }).to.deep.equal({ old: 0, otherWords: 1, noWords: 1, frequent: 1, fixedOrder: 1 });
});

test('a run does not differ from itself, and the comparison fits its schema', () => {
  const comparison = comparisonSchema.parse(compareRuns(mixedRun(), mixedRun(), { sameOutput: true }));
  expect(comparison).to.deep.include({
    compared: 4,
    regressions: [],
    fixes: [],
    changedOutput: [],
    undecided: [],
    warnings: [],
  });
});

test('other variables make another machine', () => {
  const withVariables = (variables, result) => runOf([result], { server: { ...runOf([]).server, variables } });
  const base = withVariables({ GGML_CPU_DISABLE_FUSION: '1' }, is('passed'));
  const { changedOutput, undecided, warnings } = compareRuns(
    base,
    withVariables({}, is('passed', changed)),
    sameOutput,
  );
  expect([changedOutput.length, undecided.length]).to.deep.equal([0, 1]);
  expect(warnings.join()).to.contain('GGML_CPU_DISABLE_FUSION');
});

test('nothing in common, or a head that was cut short, is no pass', () => {
  const base = runOf([resultOf('a')]);
  for (const head of [runOf([resultOf('b')]), { ...base, partial: true }]) {
    expect(comparisonExitCodeOf(compareRuns(base, head), head)).to.equal(3);
  }
});

test('a partial base is refused, and so is a shard unless the head is the same shard', () => {
  const whole = runOf([resultOf('a')]);
  const shard = { ...whole, shard: { index: 1, total: 2, selectionHash: 'all' } };
  expect(() => compareRuns({ ...whole, partial: true }, whole)).to.throw(SetupError, /cut short/);
  expect(() => compareRuns(shard, whole)).to.throw(SetupError, /shard 1 of 2.*lockstep report/);
  expect(compareRuns(shard, shard).compared).to.equal(1);
});

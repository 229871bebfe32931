import { test } from 'node:test';

import { expect } from 'chai';

import { SetupError } from '#support/core/errors.js';
import { runSchema } from '#support/core/run.js';
import { mergeRuns } from '#support/runs/merge.js';

import { failureOf, resultOf, runOf } from '../report/samples.js';

const shardOf = (index, scenarios = [], more = {}) =>
  runOf(scenarios, { shard: { index, total: 2, selectionHash: 'all' }, ...more });

test('shards in any order merge to one whole run, by file and then by line', () => {
  const first = shardOf(
    1,
    [resultOf('c', 'passed', { file: 'z.feature', line: 1 }), resultOf('a', 'passed', { line: 9 })],
    { notes: ['shared'] },
  );
  const second = shardOf(2, [resultOf('b', 'passed', { line: 10 })], { notes: ['shared'], durationMs: 5000 });
  const merged = runSchema.parse(mergeRuns([second, first]));
  expect(merged.scenarios.map(({ id }) => id)).to.deep.equal(['a', 'b', 'c']);
  expect(merged)
    .to.deep.include({ notes: ['shared'], durationMs: 5000 })
    .and.not.have.property('shard');
  expect(mergeRuns([first, second])).to.deep.equal(merged);
});

test('a run that was not sharded comes back as it is, even if it is partial', () => {
  const run = runOf([resultOf('a')], { partial: true });
  expect(mergeRuns([run])).to.equal(run);
});

test('a known entry is fixed only if it is fixed in every shard', () => {
  const known = [{ scenario: 'seeds/*', kind: 'state', reason: 'old' }];
  const first = shardOf(1, [resultOf('seeds/a')], { known, fixed: known });
  const stillFails = shardOf(2, [failureOf('seeds/b', 'state', { status: 'known' })], { known });
  expect(mergeRuns([first, stillFails])).to.deep.include({ known, fixed: [] });
  expect(mergeRuns([first, shardOf(2, [resultOf('seeds/b')], { known, fixed: known })]).fixed).to.deep.equal(known);
});

test('a merge calls no entry fixed that no shard did', () => {
  const known = [{ scenario: 'seeds/*', kind: 'state', reason: 'old' }];
  const shards = ['seeds/a', 'seeds/b'].map((id, index) => shardOf(index + 1, [resultOf(id)], { known }));
  expect(mergeRuns(shards).fixed).to.deep.equal([]);
});

test('shards from different CPUs merge to a machine that is neither', () => {
  const machine = { cpu: 'Another CPU', fingerprint: 'other', platform: 'linux-x64' };
  const merged = mergeRuns([shardOf(1), shardOf(2, [], { machine })]);
  expect(merged.machine.fingerprint).not.to.be.oneOf(['cpu', 'other']);
  expect(merged.notes.join()).to.include('different CPUs');
});

const otherBuild = { server: { ...runOf([]).server, fingerprint: 'other' } };
/** @type {[name: string, runs: object[], message: RegExp][]} */
const REFUSALS = [
  ['no run', [], /no run/],
  ['a missing shard', [shardOf(2)], /shard 1 of 2 is missing/],
  ['a doubled shard', [shardOf(1), shardOf(1)], /^two: shard 1 is given twice/],
  ['a shard beyond the total', [shardOf(1), shardOf(3)], /no shard 3 of 2/],
  ['a partial shard', [shardOf(1), shardOf(2, [], { partial: true })], /^two: shard 2 was cut short/],
  ['another build', [shardOf(1), shardOf(2, [], otherBuild)], /^two: it tested another build/],
  ['another Lockstep', [shardOf(1), shardOf(2, [], { lockstep: '9.0.0' })], /Lockstep 9\.0\.0/],
  ['another total', [shardOf(1), runOf([], { shard: { index: 2, total: 3, selectionHash: 'all' } })], /one of 3/],
  ['another selection', [shardOf(1), runOf([], { shard: { index: 2, total: 2, selectionHash: 'some' } })], /selection/],
  ['a scenario in two shards', [shardOf(1, [resultOf('a')]), shardOf(2, [resultOf('a')])], /holds a too/],
  ['two whole runs', [runOf([]), runOf([])], /^one: it is a whole run/],
];

for (const [name, runs, message] of REFUSALS) {
  test(`${name} is refused`, () => {
    expect(() => mergeRuns(runs, ['one', 'two'])).to.throw(SetupError, message);
  });
}

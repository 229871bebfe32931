import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';

import { comparisonSchema } from '#support/core/comparison.js';

import { lockstep, readJson, scratch, serverPath } from '../helpers/lockstep.js';
import { wrapper } from '../helpers/wrappers.js';

const server = await serverPath();
/** As if the source had other defaults. */
const withDefaults = (flags) => wrapper(`exec "$real" ${flags} "$@"`);
const featureOf = (...scenarios) =>
  `Feature: Mine\n${scenarios.map((steps, place) => `Scenario: s${place}\n${steps.join('\n')}\nThen the server is healthy\n`).join('')}`;
const soaks = (...named) =>
  featureOf(...named.map(([kind, seed]) => [`When the ${kind} soak with seed ${seed} is sent`]));

async function compare(feature, base, head, ...args) {
  const cwd = scratch({ 'my.feature': feature });
  const outcome = await lockstep(['compare', 'my.feature', '--base', base, '--head', head, ...args], { cwd });
  return { ...outcome, cwd, comparison: comparisonSchema.parse(readJson(join(outcome.out, 'compare.json'))) };
}

test('a sampler that is wrong in the same way every time fails the gate, with a case that replays', async () => {
  const head = await withDefaults('--top-p 0.8');
  const feature = soaks(['sampling', 2], ['sampling', 3]);
  const { code, all, cwd, out, comparison, scenarios } = await compare(feature, server, head);
  expect([code, comparison.regressions.length, comparison.changedBehaviour.length], all).to.deep.equal([1, 0, 2]);
  const { id, bundle, smallest } = scenarios.find((result) => result.smallest);
  expect(smallest.steps.filter((line) => line.includes('a request to'))).to.have.length(1);
  const summary = readFileSync(join(out, 'summary.md'), 'utf8');
  expect(summary).to.match(/^## ❌ Lockstep: Behaviour changed in 2 scenarios/);
  expect(summary).to.match(/```gherkin\n[^`]*a request to[^]*```diff\n- base .*\n\+ head /);
  expect(readFileSync(join(out, 'junit.xml'), 'utf8')).to.include('<failure type="changed behaviour"');
  expect(all).to.include(`Before it was shrunk: ${comparison.changedBehaviour.find((each) => each.id === id).reason}`);

  const [asFeature, bisected, accepted] = await Promise.all([
    lockstep(['run', join(out, bundle.replace(/json$/, 'feature')), '--server', head]),
    lockstep(['bisect', join(out, bundle), '--builds', `${server},${head}`]),
    lockstep(
      ['compare', 'my.feature', '--base', join(out, 'base'), '--head', head, '--accept-changes', '--out', 'again'],
      { cwd },
    ),
  ]);
  expect(asFeature.scenarios[0].finding?.cause, asFeature.all).to.equal('changed-behaviour');
  expect(bisected.stdout, bisected.all).to.include(`The finding came with ${head}`);
  expect(accepted.code, accepted.all).to.equal(0);
  expect(accepted.stdout).to.include('changed behaviour accepted in 2 scenarios');
});

test('a head that changes only the arithmetic passes', async () => {
  const feature = soaks(['sampling', 3], ['queue', 2], ['drafting', 1], ['chat', 1], ['embedding', 1]);
  const { code, all, comparison } = await compare(feature, server, await withDefaults('-fa off'));
  expect([code, comparison.compared], all).to.deep.equal([0, 5]);
  expect(comparison.changedOutput).not.to.have.length(0);
  expect(comparison.drift.size).to.be.above(0);
});

test('a build whose attention is plain by default passes the scenarios that need the fused kernel', async () => {
  const names = [
    'values/a-neutral-setting-changes-no-answer/flag-fa-on',
    'values/a-neutral-setting-changes-no-answer-with-a-draft-model/flag-ctvd-q8-0',
    'memory/a-slot-is-restored-into-another/small-ctk-q8-0-ctv-q8-0-split',
    'batching/with-a-micro-batch-of-1-other-models-change-no-bit-either/model=mixture-of-experts',
  ];
  const selection = names.flatMap((name) => ['--name', name]);
  const { scenarios, all } = await lockstep([
    'run',
    '--strict',
    ...selection,
    '--server',
    await withDefaults('-fa off'),
  ]);
  expect(
    scenarios.map(({ status }) => status),
    all,
  ).to.deep.equal(names.map(() => 'passed'));
});

test('a soak runs once where it dies as on the base, and any other death gets its trials', async () => {
  const [sound, broken] = await Promise.all(['b7327', 'b7423'].map(serverPath));
  const [withWords, bare] = ['<[9999]>', '('].map((rule) => [
    `Given a prompt "Hello" with {"grammar": "root ::= ${rule}"}`,
    'When the request is sent',
  ]);
  const tags = ['@soak', '@soak', '@soak @timing', ''];
  const feature = featureOf(withWords, bare, withWords, withWords).replaceAll(
    'Scenario',
    (word) => `${tags.shift()}\n${word}`,
  );
  const trialsOf = ({ scenarios }) => scenarios.map(({ trials }) => trials?.total ?? 1);

  const [old, fresh] = await Promise.all([broken, sound].map((base) => compare(feature, base, broken, '--fresh-base')));
  const base = readJson(join(old.out, 'base', 'run.json'));
  expect([old.code, ...[base, old].map((run) => trialsOf(run).join())], old.all).to.deep.equal([
    0,
    '1,5,5,5',
    '1,5,5,5',
  ]);
  expect([fresh.code, trialsOf(fresh).join()], fresh.all).to.deep.equal([1, '5,5,5,5']);
});

const story = (scale) => `Given a prompt "Write a story about AI." with {"lora": [{"id": 0, "scale": ${scale}}]}`;
/** No check sees that b9222 takes the first prompt back from its host cache, with the other adapter in it. */
const comesBack = (firstScale) => [
  'Given the adapter A is loaded',
  'And the prompt cache is on',
  'And 4 max tokens',
  story(firstScale),
  'And a prompt "The tide came in at noon" with {"lora": [{"id": 0, "scale": 0}]}',
  story(0),
  'When the requests are sent one after another',
];

test('a mended leak is a fix and lost reuse a change; the other way round, one is a change and one less work', async () => {
  const [feature, uncached] = [featureOf(comesBack(1), comesBack(0)), await withDefaults('--cache-ram 0')];
  const listsOf = ({ comparison: { fixes, lessWork, changedBehaviour } }) =>
    [fixes, lessWork, changedBehaviour].map((list) => list.map(({ id, symptom = '' }) => id + symptom).join());
  const [there, back] = await Promise.all([compare(feature, server, uncached), compare(feature, uncached, server)]);
  expect(listsOf(there), there.all).to.deep.equal(['my/s0', '', 'my/s1more prompt tokens computed']);
  expect(listsOf(back), back.all).to.deep.equal(['', 'my/s1', 'my/s0different probabilities']);
});

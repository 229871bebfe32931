import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { expect } from 'chai';

import { requestsOf, serversOf } from '#support/core/actions.js';
import { planSchema } from '#support/core/plan.js';
import { failed } from '#support/core/verdict.js';
import { Hunt } from '#support/search/hunt.js';
import { workloadAt } from '#support/search/workload/workload.js';

import { attemptBy, crash, leak, planOf } from './stand-ins.js';

/** Plan number n has the seed n, which shrinking never touches. */
async function hunt(judge, { jobs = 3, signal = new AbortController().signal, cures = [], known = [], server } = {}) {
  const caught = [];
  const search = new Hunt({
    attempt: attemptBy((plan, [{ seed }]) => (signal.throwIfAborted(), judge(seed, plan))),
    signal,
    planAt: (seed) => planOf([{ prompt: 'one two three', seed }], server),
    curesFor: () =>
      cures.map(([flag, cautious]) => ({ spellings: [{ serverFlags: [flag], requestFields: {} }], cautious })),
    isKnown: (name) => known.includes(name),
    onKnown: () => {},
    plans: 12,
    jobs,
    onProgress: () => {},
    onFinding: async (found) => void caught.push(found),
  });
  await search.run();
  return {
    search,
    caught,
    causes: caught.map(({ index, signature }) => `${index} ${signature.name}`).sort((a, b) => a.localeCompare(b)),
    names: caught.map(({ index, best }) => `${index} ${best.finding.kind}`).sort((a, b) => a.localeCompare(b)),
  };
}

test('the first plan with a cause stands for it, even if a later one ends sooner', async () => {
  const { names, caught, search } = await hunt(async (index) => {
    await sleep(index === 2 ? 20 : 0);
    return { 2: leak, 3: leak, 7: crash, 9: leak }[index];
  });
  expect(names).to.deep.equal(['2 state', '7 crash']);
  expect(requestsOf(caught[0].best.plan)[0].body.prompt).to.equal('one');
  expect(search.tally).to.include({ passed: 8, failed: 4 });
});

const CURES = [
  ['--broad', true],
  ['--narrower', true],
  ['--narrow', false],
];
/** Plans 1 and 5 have one leak, and plan 3 another. The broadest cure hides both. */
function twoLeaks(index, { flags }) {
  const cure = { 1: '--narrow', 3: '--narrower', 5: '--narrow' }[index];
  return cure && !flags.includes(cure) && !flags.includes('--broad') && leak;
}

test('two leaks are told apart by the narrowest cure of each', async () => {
  const { causes } = await hunt(twoLeaks, { cures: CURES });
  expect(causes).to.deep.equal(['1 state-leak-cured-by-narrow', '3 state-leak-cured-by-narrower']);
});

test('a cause is named after what it needs, and not after what else its plan has', async () => {
  const server = { speculation: { kind: 'draft', maxTokens: 2 }, flags: ['--rope-scale', '2'] };
  const { causes } = await hunt((index, plan) => index === 2 && serversOf(plan)[0].speculation && leak, { server });
  expect(causes).to.deep.equal(['2 state-leak-needs-speculation']);
});

test('a known cause is counted and skipped, and does not hide another of its kind', async () => {
  const { causes, search } = await hunt(twoLeaks, { cures: CURES, known: ['state-leak-cured-by-narrow'] });
  expect(causes).to.deep.equal(['3 state-leak-cured-by-narrower']);
  expect([...search.skipped]).to.deep.equal([['state-leak-cured-by-narrow', 2]]);
});

test('a hunt that ends before a finding has its name counts it, so that it cannot pass', async () => {
  const stopping = new AbortController();
  const { caught, search } = await hunt(() => (stopping.abort(), leak), { jobs: 1, signal: stopping.signal });
  expect([caught.length, search.unnamed]).to.deep.equal([0, 1]);
});

test('a finding that never comes again is reported, unless a later plan gives its cause more often', async () => {
  for (const [steady, first] of [
    [5, '5 state'],
    [undefined, '1 state'],
  ]) {
    let seen = 0;
    const { names } = await hunt((index) => ((index === 1 && seen++ === 0) || index === steady) && leak);
    expect(names).to.deep.equal([first]);
  }
});

test('a death in a shrinking trial is reported beside the finding that was being shrunk', async () => {
  const { caught } = await hunt(
    (index, plan) => index === 2 && (requestsOf(plan)[0].body.prompt === 'one' ? crash : leak),
  );
  expect(caught.map(({ best }) => best.finding.kind)).to.deep.equal(['state', 'crash']);
});

test('a server that is only slow has not hung', async () => {
  const hang = failed('hang', 'no-reply', 'No reply.');
  const { names } = await hunt((index, { timeoutSeconds }) => (index === 8 || (index === 1 && timeoutSeconds)) && hang);
  expect(names).to.deep.equal(['8 hang']);
});

test('a hunt that is stopped keeps what it has', async () => {
  const stopping = new AbortController();
  let trials = 0;
  const { caught } = await hunt(() => (++trials === 5 && stopping.abort(), leak), { jobs: 1, signal: stopping.signal });
  expect(caught).to.have.length(1);
  expect(caught[0]).to.deep.include({ index: 0, unfinished: true, trials: { failed: 3, total: 3 } });
});

test('a seed decides its plans, which are valid and hold nothing that differs by design', () => {
  const plansOf = (seed) => Array.from({ length: 150 }, (_, index) => workloadAt(index, { seed, flags: [] }));
  const plans = plansOf(1);
  expect(plansOf(1)).to.deep.equal(plans);
  expect(new Set([...plans, ...plansOf(2)].map((plan) => JSON.stringify(plan))).size).to.equal(300);
  for (const plan of plans) {
    planSchema.parse(JSON.parse(JSON.stringify(plan)));
    const [{ model, contextShift, flags, unifiedKv, context }] = serversOf(plan);
    if (contextShift || flags.includes('--cache-reuse')) expect(model.recipe.layers).to.equal(1);
    if (unifiedKv) expect(context).to.equal(undefined);
    const judged = requestsOf(plan).filter(({ role, route }) => !role && route.includes('completion'));
    for (const { body } of judged) expect(body.seed).to.be.a('number');
  }
});

test('plans draw on the table, and on chat, pictures, sleep, many slots and long histories', () => {
  const plans = Array.from({ length: 400 }, (_, index) => workloadAt(index, { seed: 1, flags: [] }));
  const text = JSON.stringify(plans);
  for (const sign of [
    '"adaptive_target"',
    '--rope-',
    '/v1/messages',
    '"tools"',
    'image_url',
    '"do":"sleep"',
    '"slots":17',
  ])
    expect(text.includes(sign), sign).to.equal(true);
  expect(Math.max(...plans.map(({ actions }) => actions.filter((action) => action.do === 'send').length))).to.be.above(
    6,
  );
});

test("with the user's model, no plan needs a generated one", () => {
  const model = { kind: 'file', path: 'mine.gguf' };
  for (let index = 0; index < 100; index++) {
    expect(JSON.stringify(workloadAt(index, { seed: 1, model, flags: [] }))).to.not.match(/recipe|"contextShift":true/);
  }
});

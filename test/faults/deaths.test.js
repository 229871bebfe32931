// A death is a finding in every command and phase, and what one pass has found outlives the next.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';

import { behindProxy, LAST_WORDS, onlyOnce } from '../helpers/counting-proxy.js';
import { proxiedServer } from '../helpers/switchboard.js';
import { GATED, PASSING, SMALL } from '../helpers/features.js';
import { readJson, scenario, scratch } from '../helpers/lockstep.js';
import { modelPath } from '../helpers/models.js';
import { linesOf, prompts } from '../own-requests/requests.js';

const [head, base] = await Promise.all(['head', 'base'].map((name) => proxiedServer(name)));
const isCompletion = ({ route }) => route === '/completion';
const isErasure = ({ route, args }) => route.endsWith('erase') && args.includes('-c 512');
const onFeature = (choose, steps, ...args) =>
  behindProxy(choose, args.toSpliced(1, 0, 'my.feature'), { cwd: scratch({ 'my.feature': scenario(...steps) }) });
const compare = (choose, against = base) => onFeature(choose, PASSING, 'compare', '--base', against, '--head', head);

async function onRequests(command, choose, requests, ...flags) {
  const launch = ['--server', head, '--model', await modelPath('small'), '--', '-t', '1', '-c', '512', ...flags];
  const cwd = scratch({ 'my.jsonl': linesOf(requests) });
  return behindProxy(choose, [command, 'my.jsonl', '--rounds', '2', ...launch], { cwd });
}

test('a server that dies once as check empties a slot is a crash, with its last words in every report', async () => {
  const { code, all, out } = await onRequests('check', onlyOnce('death', isErasure), prompts(2), '-np', '2');
  expect([code, all.includes('requests are stable')], all).to.deep.equal([1, false]);
  const reports = ['run.json', 'check.json', 'junit.xml', 'summary.md', 'report.html'];
  for (const text of [all, ...reports.map((name) => readFileSync(join(out, name), 'utf8'))])
    expect(text).to.include('crash').and.include('planted');
});

test('a control server that fails to empty its slots answers no further control run', async () => {
  const controls = new Set();
  const choose = (call) => {
    if (call.body.includes('post_sampling_probs')) controls.add(call.pid);
    return isErasure(call) && controls.has(call.pid) ? '500' : undefined;
  };
  const { calls, all } = await onRequests('check', choose, prompts(2), '-np', '1', '--no-cache-prompt');
  const runs = calls.filter(({ body }) => body.includes('post_sampling_probs')).map(({ pid }) => pid);
  expect([runs.length, new Set(runs).size], all).to.deep.equal([2, 2]);
});

test("a death in tune's timing pass is a crash", async () => {
  const flags = '-np 1 -kvu -fa off -ub 1 --no-repack --no-cache-prompt -ctk f32 -ctv f32'.split(' ');
  const isTimed = (call) => isCompletion(call) && call.args.includes('-c 512') && !call.body.includes('n_probs');
  const { code, all, out } = await onRequests('tune', onlyOnce('death', isTimed), prompts(1), ...flags);
  expect([code, all.includes(LAST_WORDS)], all).to.deep.equal([1, true]);
  expect(readJson(join(out, 'tune.json')).crashes[0].summary).to.include(LAST_WORDS);
});

test("a death in the gate's trial that does not come again is a crash", async () => {
  const { code, all, scenarios } = await onFeature(onlyOnce('death', isCompletion), GATED, 'run', '--server', head);
  expect([code, ...scenarios.map(({ finding, start }) => finding?.kind ?? start)], all).to.deep.equal([
    1,
    'gate',
    'crash',
  ]);
  expect(all).to.include(LAST_WORDS);
});

test('a death in a control run is a crash', async () => {
  const steps = [...PASSING.slice(0, -1), 'Then every reply is whole', 'And all draw the same random numbers'];
  const isControl = ({ body }) => body.includes('post_sampling_probs');
  const { code, all, scenarios } = await onFeature(onlyOnce('death', isControl), steps, 'run', '--server', head);
  expect([code, scenarios.length, scenarios[0].finding?.kind], all).to.deep.equal([1, 1, 'crash']);
  expect(scenarios[0].trials).to.deep.equal({ failed: 1, total: 5 });
});

const HUNT = ['hunt', '--seed', '4', '--plans', '1', '--jobs', '1', '--server', head];

test('a server that dies once in a hunt is a crash, seen in 1 of its trials, with a bundle', async () => {
  const { code, all, scenarios } = await behindProxy(onlyOnce('death', isCompletion), HUNT);
  expect([code, scenarios[0].finding?.kind, scenarios[0].trials?.failed], all).to.deep.equal([1, 'crash', 1]);
  expect(scenarios[0].bundle).to.be.a('string');
  expect(all).to.match(/in 1 of \d+ trials/);
});

test('a hunt whose every plan dies of a known crash is no pass', async () => {
  const cwd = scratch();
  const always = (call) => (isCompletion(call) ? 'death' : undefined);
  await behindProxy(always, [...HUNT, '--update-known', 'known.json'], { cwd });
  const { code, all } = await behindProxy(always, [...HUNT, '--known', 'known.json'], { cwd });
  expect([code, all.includes('Skipped as known')], all).to.deep.equal([3, true]);
});

test('a plan that starts again keeps the finding of its first pass', async () => {
  const twoSeeds = ['And the prompt "Hello" with seeds 1 and 2'];
  const steps = [
    SMALL,
    'And 2 slots',
    ...twoSeeds,
    'When the requests are sent one after another',
    'Then all predictions are different',
  ];
  const later = [...twoSeeds, 'When the requests start together', 'Then all predictions are different'];
  let first;
  const choose = (call) => {
    first ??= call.pid;
    if (call.pid === first) call.body = call.body.replace('"seed":2', '"seed":1');
  };
  const { code, all, scenarios } = await onFeature(choose, [...steps, ...later], 'run', '--server', head);
  expect([code, scenarios[0].finding?.kind], all).to.deep.equal([1, 'sampler']);
  expect(scenarios[0].trials).to.deep.equal({ failed: 1, total: 2 });
});

test('a base that was killed once is no excuse for a head that always dies', async () => {
  const ofBase = onlyOnce('kill', isCompletion);
  const { code, all } = await compare((call) => (call.server === 'base' ? ofBase(call) : isCompletion(call) && 'kill'));
  expect(code, all).to.equal(1);
  expect(all).to.include('The head died in 5 of 5 trials, and the base in 1 of 5');
});

test('a crash that spared the base by chance is an old fault, and against a saved base undecided', async () => {
  let spared;
  const choose = (call) => ((spared ??= call.pid) !== call.pid && isCompletion(call) ? 'segfault' : undefined);
  const live = await compare(choose);
  expect([live.code, live.all.includes('No regressions')], live.all).to.deep.equal([0, true]);
  const saved = await onFeature(() => {}, PASSING, 'run', '--server', base);
  const { code, all } = await compare(choose, saved.out);
  expect([code, all.includes('the base has not had as many')], all).to.deep.equal([3, true]);
});

test('such a crash is a regression once the base has survived as many trials', async () => {
  const { code, all } = await compare((call) => call.server === 'head' && isCompletion(call) && 'segfault');
  expect([code, all.includes('and the base in 0 of 5')], all).to.deep.equal([1, true]);
});

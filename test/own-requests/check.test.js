import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { expect } from 'chai';

import { checkReportSchema } from '#support/core/own-requests.js';

import { faultyServer } from '../helpers/faulty-server.js';
import { lockstep, LONG, readJson, scratch, serverPath, startLockstep } from '../helpers/lockstep.js';
import { modelPath } from '../helpers/models.js';
import { startLlama } from '../helpers/running-servers.js';
import { wrapper } from '../helpers/wrappers.js';
import { chat, DRIFTING, linesOf, onRequests, pinsIn, plainTexts, prompts, verdictsOf } from './requests.js';

const check = (requests, options) => onRequests('check', requests, options);
const LOGGING = 'echo "$*" >> "$here/launches"; exec "$real" "$@"';
/** Those with the user's flags, which leaves out the gate's trial. */
const launchesOf = (server) =>
  readFileSync(join(server, '../launches'), 'utf8')
    .split('\n')
    .filter((line) => line.includes('users-own'));

test('each request gets its row: stable, unseeded with the fix, or refused', async () => {
  const result = await check([
    { custom_id: 'greedy', method: 'POST', url: '/v1/chat/completions', body: chat('Hello', { temperature: 0 }) },
    ...prompts(1),
    chat('Tell me a joke'),
    chat('And another', { seed: -1 }),
    chat('Wrong', { messages: 'none' }),
  ]);
  const { code, all, stdout, report, out } = result;
  expect(verdictsOf(result), all).to.deep.equal(['stable', 'stable', 'unseeded', 'unseeded', 'error']);
  expect(checkReportSchema.parse(report).requests.map(({ id }) => id)).to.deep.equal(['greedy', '2', '3', '4', '5']);
  expect(code).to.equal(1);
  for (const { conditions, closestCall } of report.requests.slice(0, 2)) {
    expect(conditions).to.have.all.keys('repeat', 'restart', 'company', 'cache', 'both');
    expect(closestCall.margin).to.be.above(0);
  }
  expect(stdout)
    .to.match(/^✓ greedy +stable.* at token \d+$/m)
    .and.include('Add a whole number as "seed"');
  expect(stdout).to.match(/The server refused it at \/v1\/chat\/completions, with 400.*\n.*\n {2}my\.jsonl:5/);
  expect(pinsIn(out).map(({ content, unpinned }) => unpinned ?? typeof content)).to.deep.equal([
    'string',
    'string',
    'unseeded',
    'unseeded',
    'unanswered',
  ]);
});

test('a first answer owes nothing to the requests before it', async () => {
  const { scenarios, out } = await check(prompts(4, { seed: -1 }), { flags: ['-np', '4', '-kvu'] });
  const cached = scenarios.map(({ bundle }) => {
    const { reply } = readJson(join(out, bundle)).history.exchanges.find(({ purpose }) => purpose === 'reference');
    return JSON.parse(reply.body).timings.cache_n;
  });
  expect(cached).to.deep.equal([0, 0, 0, 0]);
});

test("a server's own seed counts, and a stable file exits 0", async () => {
  const result = await check([chat('Tell me a joke')], { flags: ['-np', '1', '--no-cache-prompt', '--seed', '5'] });
  expect([result.code, ...verdictsOf(result)], result.all).to.deep.equal([0, 'stable']);
});

test('the closest call of a greedy request is the least bias that changes its text', async (context) => {
  const body = { ...prompts(1)[0], temperature: 0, n_predict: 1 };
  const { margin, rival } = (await check([body], { flags: ['-np', '1'] })).report.requests[0].closestCall;
  const { url, stop } = await startLlama({ model: 'small' });
  context.after(stop);
  const ask = async (fields) =>
    (await fetch(`${url}/completion`, { method: 'POST', body: JSON.stringify({ ...body, ...fields }) })).json();
  const { id } = (await ask({ n_probs: 2 })).completion_probabilities[0].top_logprobs[1];
  const texts = [];
  for (const share of [0.9, 1.1]) texts.push((await ask({ logit_bias: [[id, share * margin]] })).content);
  expect(texts.map((text) => text === rival)).to.deep.equal([false, true]);
});

test(
  'drift in company is named, plain calls bear it out, and its bundle, feature and explanation show it',
  LONG,
  async (context) => {
    const requests = prompts(4, { n_predict: 48, temperature: 1 });
    const result = await check(requests, DRIFTING);
    const { code, all, report, out, cwd, scenarios } = result;
    expect(code, all).to.equal(1);
    const varying = report.requests.filter(({ verdict }) => verdict === 'varies');
    expect(
      varying.map(({ cause }) => cause),
      all,
    )
      .to.include('drift')
      .and.not.include('bug');
    const row = varying.find(({ cause, conditions }) => cause === 'drift' && conditions.company.differed > 0);
    expect(row.conditions.restart.differed).to.equal(0);
    const { finding } = scenarios.find(({ id }) => id === row.id);
    expect(row.closestCall.position).to.equal(finding.difference.position);

    const { url, stop } = await startLlama({ model: DRIFTING.model, flags: [...DRIFTING.flags, '-c', '2048'] });
    context.after(stop);
    expect((await plainTexts(url, requests))[row.line - 1].size).to.be.above(1);

    const server = ['--server', await serverPath()];
    const bundle = join(out, row.bundle);
    const feature = bundle.replace(/bundles(.*)json$/, 'features$1feature');
    for (const args of [
      ['judge', bundle],
      ['replay', bundle, ...server],
      ['run', feature, ...server],
    ]) {
      const again = await lockstep([...args, '--out', 'again'], { cwd });
      const { kind, difference } = again.scenarios[0].finding ?? {};
      expect([kind, difference?.actual.tokens], again.all).to.deep.equal(['drift', finding.difference.actual.tokens]);
    }
    // To shrink drift takes minutes, so it is stopped once the finding has come back.
    const explaining = startLockstep(['explain', bundle, ...server, '--out', 'explained'], { cwd });
    explaining.stdout.on('data', function stop(text) {
      if (!text.includes('shrinking')) return;
      explaining.stdout.off('data', stop);
      explaining.kill('SIGINT');
    });
    const explained = await explaining;
    expect(readJson(join(cwd, 'explained/explain.json')).finding.kind, explained.all).to.equal('drift');
  },
);

for (const [fault, condition] of [
  ['draws-shared', 'company'],
  ['draws-carried-over', 'repeat'],
]) {
  test(`the planted fault ${fault} is a bug, under its condition`, async () => {
    const { report, scenarios, all } = await check(prompts(2), { server: await faultyServer({ fault }) });
    const place = report.requests.findIndex(({ conditions }) => conditions[condition].differed > 0);
    expect(report.requests[place], all).to.include({ verdict: 'varies', cause: 'bug' });
    expect(scenarios[place].finding.kind).to.equal('sampler');
    expect(report.requests[place].conditions.repeat.differed > 0).to.equal(condition === 'repeat');
  });
}

test('a text that holds while its lead moves by more than its margin is no pass', async () => {
  const server = await faultyServer({ fault: 'lead-widened@company' });
  const { code, all, report } = await check(prompts(1, { temperature: 0, n_predict: 2 }), { server });
  expect(report.requests[0], all).to.include({ verdict: 'fragile', fragile: true, texts: 1 });
  expect([code, all.includes('other traffic may change it')]).to.deep.equal([3, true]);
});

test('a server that dies in company is a crash, and no request is called stable', async () => {
  const result = await check(prompts(3), { server: await faultyServer({ fault: 'death-after-reply@company' }) });
  expect(result.code, result.all).to.equal(1);
  expect(result.scenarios.map(({ finding }) => finding?.kind)).to.include('crash');
  expect(verdictsOf(result)).to.not.include('stable');
});

test('with no gate its waves race, and drift is still a finding', LONG, async () => {
  const server = await faultyServer({ fault: 'no-saving-and-drift' });
  const result = await check(prompts(4, { n_predict: 48, temperature: 1 }), { ...DRIFTING, server });
  expect(result.stdout).to.include('The order of concurrent requests could not be fixed');
  const drifted = result.scenarios.filter(({ request }) => request.verdict === 'varies');
  expect([...new Set(drifted.map(({ status }) => status))], result.all).to.deep.equal(['failed']);
});

test('ten times the requests need no more launches', LONG, async () => {
  const counts = [];
  for (const amount of [2, 20]) {
    const server = await wrapper(LOGGING);
    const flags = [...DRIFTING.flags, '--alias', 'users-own'];
    const result = await check(prompts(amount, { n_predict: 24, temperature: 1 }), { ...DRIFTING, flags, server });
    expect(verdictsOf(result), result.all).to.include('varies');
    counts.push(launchesOf(server).length);
  }
  // Which further rounds and control runs are needed depends on the answers.
  expect(counts[1]).to.be.at.most(counts[0] + 8);
});

test('a pasted command names the server and the model, and is left its own defaults', async () => {
  const server = await wrapper(LOGGING);
  const cwd = scratch({ 'my.jsonl': linesOf(prompts(1, { temperature: 0 })) });
  const command = [
    server,
    '-m',
    await modelPath('small'),
    '--host',
    '0.0.0.0',
    '--port',
    '1',
    '-t',
    '1',
    '--alias',
    'users-own',
  ];
  const { code, all, out } = await lockstep(['check', 'my.jsonl', '--rounds', '2', '--', ...command], { cwd });
  expect(code, all).to.equal(0);
  for (const launch of launchesOf(server)) expect(launch).to.not.match(/ -np | -c | -fit |0\.0\.0\.0/);
  expect(pinsIn(out)[0].setUp.slots).to.equal('4');
});

test('a bad line is named before any server starts, and leaves no earlier verdict', async () => {
  const server = await wrapper(LOGGING, { answers: 'touch "$here/asked"' });
  const cwd = scratch({
    'my.jsonl': `${linesOf(prompts(2))}{"prompt": "a",}\n`,
    'runs/latest/check.json': '{"format": 1}',
  });
  const { code, stderr, report } = await check([], { server, cwd });
  expect([code, report]).to.deep.equal([2, undefined]);
  expect(stderr).to.match(/^my\.jsonl:3: this is not valid JSON.*trailing comma/);
  expect(readdirSync(join(server, '..'))).to.deep.equal(['server']);
});

test('when its time is up, what was not tried is inconclusive', async () => {
  const result = await check(prompts(1000, { n_predict: 64, cache_prompt: false }), {
    args: ['--minutes', '0.05'],
    flags: ['-np', '1'],
  });
  expect([result.code, result.report.partial, ...new Set(verdictsOf(result))], result.all).to.deep.equal([
    3,
    true,
    'inconclusive',
  ]);
  expect(result.stdout).to.include('--minutes allows more');
  expect(result.stdout.split('\n').length).to.be.below(80);
});

test('Ctrl-C leaves what had been found', async () => {
  const server = await wrapper(LOGGING);
  const cwd = scratch({ 'my.jsonl': linesOf([chat('No seed'), ...prompts(30)]) });
  const launch = ['--server', server, '--model', await modelPath('small'), '--', '-t', '1', '--alias', 'users-own'];
  const child = startLockstep(['check', 'my.jsonl', '--rounds', '1000', ...launch], { cwd });
  const isUnderWay = () => readdirSync(join(server, '..')).includes('launches') && launchesOf(server).length > 1;
  while (child.exitCode === null && !isUnderWay()) await sleep(50);
  child.kill('SIGINT');
  const { exitCode, all } = await child;
  const { partial, requests } = readJson(join(cwd, 'runs/latest/check.json'));
  expect([exitCode, partial, requests[0].verdict], all).to.deep.equal([130, true, 'unseeded']);
  expect(requests.map(({ verdict }) => verdict))
    .to.include('inconclusive')
    .and.not.include('stable');
});

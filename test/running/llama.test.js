import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';

import { expect } from 'chai';

import { lockstep, LONG, runFeature, runOn, scenario, serverPath } from '../helpers/lockstep.js';
import { forward, startLlama, startStandIn } from '../helpers/running-servers.js';

const KEY = 'sk-a-key-that-must-stay-secret';
const TWICE = ['Given 4 max tokens to predict', 'And 2 prompts "Once"', 'When the requests are sent one after another'];
const EQUAL = 'Then all predictions are equal';

let llama;
before(async () => void (llama = await startLlama({ flags: ['-np', '4', '-c', '4096', '--metrics'] })));
after(() => llama.stop());

/** The real server, behind a stand-in that may answer in its place. */
async function behind(context, intercept = () => undefined) {
  const standIn = await startStandIn((call) => intercept(call) ?? forward(llama.url, call));
  context.after(standIn.stop);
  return { ...standIn, posts: () => standIn.calls.filter(({ text }) => text !== '') };
}

test('the four-slot @seeds scenarios get the statuses of a launched run', LONG, async () => {
  const selection = ['run', '--tags', '@seeds', '--name', 'slots=4|among-neighbours/with-another'];
  const launched = await lockstep([...selection, '--server', await serverPath()]);
  const running = await lockstep([...selection, '--url', llama.url, '--rate', '1000']);
  const ran = running.scenarios.filter(({ reason }) => !reason?.includes('restart'));
  const statusOf = (id) => launched.scenarios.find((result) => result.id === id).status;
  expect(ran).to.have.length.of.at.least(6);
  expect(
    ran.map(({ status }) => status),
    running.all,
  ).to.deep.equal(ran.map(({ id }) => statusOf(id)));

  const raced = ran.find(({ id }) => id.includes('side-by-side'));
  expect(raced).to.deep.include({ start: 'race', trials: { failed: 0, total: 5 } });
  expect(raced.notes.join(' ')).to.include('Not applied').and.include('drift is set aside');
  expect(running.run.server).to.include({ dialect: 'llama.cpp', launched: false });
});

test('what could disturb the server, or needs a launch, is unsupported and sends nothing', async (context) => {
  const { url, posts } = await behind(context);
  const beside = (neighbour) => [...TWICE.slice(0, 2), neighbour, 'When the requests start together', EQUAL];
  const cases = [
    ['@disruptive', [...TWICE, EQUAL], 'tagged @disruptive'],
    ['', [...TWICE, 'And slot 0 is erased', EQUAL], '/slots/0'],
    ['', [...TWICE, 'And the adapter scales are set to 1', EQUAL], '/lora-adapters'],
    ['', beside('And a neighbour to "/completion" with the text "{"'), 'no JSON object'],
    ['', beside('And a neighbour to "/completion" with {"prompt": [99999]}'), 'token that the model lacks'],
    ['', beside('And a neighbour to "/completion" with {"prompt": []}'), 'no input'],
    ['', beside('And a neighbour to "/completion" with {"prompt": "a", "grammar": "("}'), '"grammar"'],
    ['', beside('And a prompt "a" with {"id_slot": 9}'), '"id_slot"'],
    ['', beside('And a prompt "a" with {"n_predict": -1}'), 'no limit'],
    ['', beside('And a prompt "a" with {"n_cmpl": 5}'), 'more choices'],
    ['', beside('And a prompt of 2000 tokens'), 'overflow'],
    ['', beside('And 15 prompts "a"'), 'more than 16'],
    ['', [...TWICE, 'Then every request is refused'], 'meant to be refused'],
    ['', ['Given the server flags "-fa off"', ...TWICE, EQUAL], 'server flags'],
    ['', ['Given the generated model "small"', ...TWICE, EQUAL], 'generated model'],
    ['', [...TWICE, 'And the server restarts', ...TWICE, EQUAL], 'restart'],
  ];
  const feature = `Feature: Mine\n${cases.map(([tag, steps], index) => `${String(tag)}\nScenario: Case ${index}\n${steps.join('\n')}\n`).join('')}`;
  const { code, all, scenarios } = await runOn(url, feature);
  expect(code, all).to.equal(3);
  for (const [index, [, , reason]] of cases.entries()) {
    expect(scenarios[index].status, reason).to.equal('unsupported');
    expect(scenarios[index].reason).to.include(reason);
  }
  expect(posts()).to.deep.equal([]);
});

test('a disruptive bundle is replayed only with --allow-disruptive', async (context) => {
  const { url, posts } = await behind(context);
  const { out, scenarios } = await runFeature(`@disruptive\n${scenario(...TWICE, EQUAL)}`, { args: ['--keep-all'] });
  const replay = ['replay', join(out, scenarios[0].bundle), '--url', url];
  expect((await lockstep(replay)).scenarios[0].status).to.equal('unsupported');
  expect(posts()).to.deep.equal([]);
  expect((await lockstep([...replay, '--allow-disruptive'])).code).to.equal(0);
  expect(posts()).to.have.length(2);
});

test('a reference is the same request with the cache off, and a fault shows against it', async (context) => {
  const { url, posts } = await behind(context, (call) =>
    call.body?.cache_prompt
      ? forward(llama.url, { ...call, text: JSON.stringify({ ...call.body, seed: 7 }) })
      : undefined,
  );
  const steps = [
    'Given the prompt cache is on',
    'And 1 as micro-batch size',
    'And a prompt "Once"',
    'When the request is sent',
  ];
  const { code, scenarios } = await runOn(
    url,
    scenario(...steps, 'Then each answer is the same as alone, bit for bit'),
  );
  expect(
    posts()
      .slice(0, 2)
      .map(({ body }) => body.cache_prompt),
  ).to.deep.equal([true, false]);
  expect(code).to.equal(1);
  expect(scenarios[0].finding.kind).to.equal('sampler');
});

test('the key is sent, and is in no file or message', async (context) => {
  const { url } = await behind(context, ({ headers }) =>
    headers.authorization === `Bearer ${KEY}`
      ? undefined
      : { status: 401, body: { error: String(headers.authorization) } },
  );
  const feature = scenario(...TWICE, EQUAL);
  const [right, wrong, none, foreign, named] = await Promise.all([
    runOn(`${url}/v1/`, feature, ['--keep-all'], { LOCKSTEP_API_KEY: KEY }),
    runOn(url, feature, [], { LOCKSTEP_API_KEY: `${KEY}-not` }),
    runOn(url, feature, [], { LOCKSTEP_API_KEY: '' }),
    runOn(url, feature, [], { LOCKSTEP_API_KEY: '', OPENAI_API_KEY: KEY, OPENAI_BASE_URL: '' }),
    runOn(url, feature, [], { LOCKSTEP_API_KEY: '', OPENAI_API_KEY: KEY, OPENAI_BASE_URL: `${url}/v1` }),
  ]);
  expect([right, wrong, none, foreign, named].map(({ code }) => code)).to.deep.equal([0, 2, 2, 2, 0]);
  expect(wrong.stderr).to.include('401. It does not accept the key').and.not.include(KEY);
  expect(none.stderr).to.include('Put one in LOCKSTEP_API_KEY');
  const files = readdirSync(right.out, { recursive: true }).filter((name) => name.includes('.'));
  expect(right.all + files.map((name) => readFileSync(join(right.out, name), 'utf8')).join('')).to.not.include(KEY);
});

test('a server that turns requests away ends the run with exit code 2, and no finding', async (context) => {
  const feature = `${scenario(...TWICE, EQUAL)}  Scenario: Two\n${[...TWICE, EQUAL].join('\n')}\n`;
  const outcomes = [
    [403, '403. It wants an API key', 1],
    [404, '404 (no)', 1],
    [429, 'Lower --rate', 3],
    [503, 'loading, overloaded or down', 3],
  ].map(async ([status, message, attempts]) => {
    const { url, posts } = await behind(context, ({ body }) => body && { status, body: { error: 'no' } });
    const { code, stderr, scenarios } = await runOn(url, feature);
    expect(code, stderr).to.equal(2);
    expect(stderr).to.include(message);
    expect(scenarios.map(({ finding }) => finding)).to.deep.equal([null]);
    expect(posts()).to.have.length(attempts);
  });
  await Promise.all(outcomes);
});

test('one 429 only delays a request', async (context) => {
  let refusals = 1;
  const { url, posts } = await behind(context, ({ body }) => (body && refusals-- > 0 ? { status: 429 } : undefined));
  expect((await runOn(url, scenario(...TWICE, EQUAL))).code).to.equal(0);
  expect(posts()).to.have.length(3);
});

test('a server that goes away is no finding', async (context) => {
  const server = await behind(context, ({ body }) => body && server.stop());
  const during = await runOn(server.url, scenario(...TWICE, EQUAL));
  const before = await runOn(server.url, scenario(...TWICE, EQUAL));
  for (const { code, stderr } of [during, before]) {
    expect(code, stderr).to.equal(2);
    expect(stderr).to.include('cannot be reached');
  }
});

test('mistaken options are named', async (context) => {
  const { url: other } = await behind(context, () => ({ status: 404 }));
  const outcomes = [
    [llama.url, ['--server', 'b9222'], 'cannot be used with'],
    [llama.url, ['--', '-ub', '1'], 'Flags after "--"'],
    [llama.url, ['--model', 'other'], 'serves no model "other"'],
    [llama.url.replace('http://', ''), [], 'Write it like'],
    [llama.url.replace('//', `//me:${KEY}@`), [], 'put the key in LOCKSTEP_API_KEY'],
    [other, [], '/v1/models gave 404'],
  ].map(async ([url, args, message]) => {
    const { code, all } = await runOn(url, scenario(...TWICE, EQUAL), args);
    expect(code, all).to.equal(2);
    expect(all).to.include(message).and.not.include(KEY);
  });
  await Promise.all(outcomes);
});

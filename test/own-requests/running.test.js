// `check` with --url.
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';

import { LONG, runOn, scenario } from '../helpers/lockstep.js';
import { forward, startLlama, startOllama, startStandIn, withoutOllama } from '../helpers/running-servers.js';
import { chat, DRIFTING, onRequests, prompts, verdictsOf } from './requests.js';

const ADDED = ['n_probs', 'logprobs', 'top_logprobs', 'post_sampling_probs', 'cache_prompt'];

const asking = (body) => ({ path: '/completion', text: JSON.stringify(body) });
const causesOf = ({ report }) => report.requests.map(({ cause }) => cause);

test('requests go as written, but for what records probabilities and what turns the cache off', async (context) => {
  const real = await startLlama({ model: 'small', flags: ['-np', '1', '-n', '8'] });
  const spy = await startStandIn((call) => forward(real.url, call));
  context.after(spy.stop);
  context.after(real.stop);
  const requests = [
    { messages: chat('No limit').messages, temperature: 0, id_slot: 0 },
    ...prompts(1, { cache_prompt: false, n_predict: 4 }),
    chat('No seed', { max_tokens: 4, cache_prompt: false }),
  ];
  const result = await onRequests('check', requests, { url: spy.url });
  expect(verdictsOf(result), result.all).to.deep.equal(['stable', 'stable', 'unseeded']);
  expect(result.stdout).to.include('so a restart was not tested');
  const without = (body) => JSON.stringify(body, (field, value) => (ADDED.includes(field) ? undefined : value));
  const inputOf = ({ prompt, messages }) => JSON.stringify(prompt ?? messages);
  const own = spy.calls.filter(({ body }) => body && requests.map(inputOf).includes(inputOf(body)));
  expect([...new Set(own.map(({ body }) => without(body)))]).to.have.members(requests.map(without));
});

test(
  'drift is no bug in any order of arrival, and the server changes none of its own answers',
  LONG,
  async (context) => {
    const { url, stop } = await startLlama({ model: DRIFTING.model, flags: [...DRIFTING.flags, '-c', '2048'] });
    context.after(stop);
    const requests = prompts(4, { n_predict: 48, temperature: 1 });
    const first = await onRequests('check', requests, { url });
    expect(causesOf(first), first.all).to.not.include('bug');
    const second = await onRequests('check', requests, { url, args: ['--against', join(first.out, 'answers.jsonl')] });
    expect(second.report.changed, second.all).to.deep.equal([]);
  },
);

/** A real quantised server that has no drift of its own. A request that comes again drifts by `size`, and gets `fields`. */
async function drifting(context, size, fields) {
  const real = await startLlama({ model: 'Q4_0', flags: ['-np', '1', '--no-cache-prompt'] });
  const seen = new Set();
  const front = await startStandIn(async (call) => {
    if (call.path !== '/completion' || call.body.post_sampling_probs) return forward(real.url, call);
    const drifts = seen.has(call.body.seed);
    seen.add(call.body.seed);
    const reply = JSON.parse((await forward(real.url, asking({ ...call.body, ...(drifts && fields) }))).body);
    for (const { top_logprobs: top } of drifts ? reply.completion_probabilities : []) top.at(-1).logprob -= size;
    return { body: reply };
  });
  context.after(front.stop);
  context.after(real.stop);
  return { real: real.url, url: front.url };
}

test(
  'drift that gives a lone candidate a rival, and so puts the random draws out of step, is no bug',
  LONG,
  async (context) => {
    const lowerCutOff = { min_p: 0.042 };
    const { real, url } = await drifting(context, 0.05, lowerCutOff);
    const stepsOf = async (body) =>
      JSON.parse((await forward(real, asking({ ...body, n_probs: 40, post_sampling_probs: true }))).body)
        .completion_probabilities;
    const requests = [];
    for (let seed = 1; seed < 500 && requests.length < 3; seed++) {
      const body = { prompt: 'The tide came in', n_predict: 12, temperature: 1, seed };
      const [usual, other] = [await stepsOf(body), await stepsOf({ ...body, ...lowerCutOff })];
      const fork = usual.findIndex(({ id }, place) => id !== other[place].id);
      const lone = (steps) => steps.slice(0, Math.max(fork, 0)).filter(({ top_probs: top }) => top.length === 1).length;
      if (lone(usual) !== lone(other)) requests.push(body);
    }
    const result = await onRequests('check', requests, { url });
    expect(verdictsOf(result), result.all).to.deep.equal(['varies', 'varies', 'varies']);
    expect(causesOf(result), result.all).to.deep.equal(['drift', 'drift', 'drift']);
  },
);

test('on a quantised server that is already running, run calls 0.65 with the same text drift', async (context) => {
  const { url } = await drifting(context, 0.65);
  const steps = ['Given 0.0 temperature', 'And 4 max tokens to predict', 'And a prompt "Once upon a time"'];
  const feature = scenario(...steps, 'When the request is sent', 'Then each answer is the same as alone, bit for bit');
  const { all, scenarios } = await runOn(url, feature);
  expect(scenarios?.[0].finding?.kind, all).to.equal('drift');
  expect(scenarios[0].finding.difference.largest).to.be.closeTo(0.65, 0.01);
});

test('a server that was started with a seed makes a request seeded', async (context) => {
  const { url, stop } = await startLlama({ model: 'small', flags: ['-np', '1', '--seed', '3'] });
  context.after(stop);
  expect(verdictsOf(await onRequests('check', [chat('No seed', { cache_prompt: false })], { url }))).to.deep.equal([
    'stable',
  ]);
});

test(
  'Ollama gets fields that it does not know, under the name of its own model',
  { skip: withoutOllama },
  async (context) => {
    const { url, stop } = await startOllama(1, 'small');
    context.after(stop);
    const requests = [
      chat('Hello', { model: 'elsewhere', temperature: 0, user: 'me' }),
      ...prompts(1),
      chat('No seed'),
      ...prompts(1, { mirostat: 2 }),
    ];
    const result = await onRequests('check', requests, { url, args: ['--served-model', 'tiny'] });
    expect(verdictsOf(result), result.all).to.deep.equal(['inconclusive', 'inconclusive', 'unseeded', 'error']);
    // It was started to take one request at a time, and does not say so.
    for (const { summary, texts } of result.report.requests.slice(0, 2))
      expect([texts, summary.includes('nothing shows that requests ran at once')]).to.deep.equal([1, true]);
    expect(result.report.requests[3].summary).to.include('mirostat');
  },
);

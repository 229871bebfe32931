// `check` with --url.
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';

import { forward, startLlama, startOllama, startStandIn, withoutOllama } from '../helpers/running-servers.js';
import { chat, DRIFTING, onRequests, prompts, verdictsOf } from './requests.js';

const RECORDING = ['n_probs', 'logprobs', 'top_logprobs', 'post_sampling_probs'];

test('requests go as written, with no more than what records probabilities', async (context) => {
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
  expect(result.stdout).to.include('no request met a restart');
  const without = (body) => JSON.stringify(body, (field, value) => (RECORDING.includes(field) ? undefined : value));
  const sent = spy.calls.filter(({ text }) => text).map(({ body }) => without(body));
  expect([...new Set(sent)]).to.have.members(requests.map(without));
});

test('drift is no bug, and the server changes none of its own answers', async (context) => {
  const { url, stop } = await startLlama({ model: DRIFTING.model, flags: [...DRIFTING.flags, '-c', '2048'] });
  context.after(stop);
  const requests = prompts(4, { n_predict: 48, temperature: 1 });
  const first = await onRequests('check', requests, { url });
  expect(verdictsOf(first), first.all).to.include('varies');
  expect(first.report.requests.map(({ cause }) => cause)).to.not.include('bug');
  const second = await onRequests('check', requests, { url, args: ['--against', join(first.out, 'answers.jsonl')] });
  expect(second.report.changed, second.all).to.deep.equal([]);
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
    expect(verdictsOf(result), result.all).to.deep.equal(['stable', 'stable', 'unseeded', 'error']);
    expect(result.report.requests[3].summary).to.include('mirostat');
  },
);

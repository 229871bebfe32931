import { after, before, test } from 'node:test';

import { expect } from 'chai';

import { ollama } from '#support/backends/attached/dialects/ollama.js';
import { openAiCompatible, sglang, vllm } from '#support/backends/attached/dialects/openai-compatible.js';

import { lockstep, scenario, scratch } from '../helpers/lockstep.js';
import { startLlama, startStandIn } from '../helpers/running-servers.js';
import { startVllm } from '../helpers/vllm-stand-in.js';

const FEATURE = scenario(
  'Given 16 max tokens to predict',
  'And 2 prompts "Once upon a time"',
  'When the requests are sent one after another',
  'Then all token probabilities are equal',
);
const runOn = (url, ...args) =>
  lockstep(['run', 'my.feature', '--url', url, ...args], { cwd: scratch({ 'my.feature': FEATURE }) });
const native = (body) => ({ route: '/completion', body: { prompt: 'a', n_predict: 4, ...body } });

let llama;
before(async () => void (llama = await startLlama()));
after(() => llama.stop());

for (const { owner, dialect, kind, edit } of [
  { owner: 'vllm', dialect: 'vLLM' },
  { owner: 'sglang', dialect: 'SGLang', kind: 'sampler', edit: (body, count) => ({ ...body, seed: count }) },
  {
    owner: 'vllm',
    dialect: 'vLLM',
    kind: 'state',
    edit: (body, count) => ({ ...body, prompt: body.prompt + ' do'.repeat(count) }),
  },
  { owner: 'someone', dialect: 'OpenAI-compatible', edit: (body) => ({ ...body, cache_prompt: false }) },
]) {
  test(`${dialect} is detected, and its probabilities show ${kind ?? 'no'} fault`, async (context) => {
    let count = 0;
    const standIn = await startVllm(llama.url, { owner, edit: (body) => edit?.(body, count++) });
    context.after(standIn.stop);
    const { code, all, run, scenarios } = await runOn(standIn.url);
    expect(run.server.dialect).to.equal(dialect);
    expect(code, all).to.equal(kind ? 1 : 0);
    expect(scenarios[0].finding?.kind).to.equal(kind);
    if (kind) expect(all).to.contain(owner === 'vllm' ? 'VLLM_BATCH_INVARIANT=1' : '--enable-deterministic-inference');
  });
}

test('of several models, one must be named', async (context) => {
  const standIn = await startStandIn(({ path }) =>
    path === '/v1/models' ? { body: { data: [{ id: 'one' }, { id: 'two' }] } } : { status: 404 },
  );
  context.after(standIn.stop);
  expect((await runOn(standIn.url)).stderr).to.include('serves several models: one, two');
  await runOn(standIn.url, '--served-model', 'two');
  expect(standIn.calls.at(-1).body.model).to.equal('two');
});

test('fields get the names that the server knows', () => {
  const request = native({
    n_probs: 3,
    repeat_penalty: 1.1,
    logit_bias: [[5, -2]],
    return_tokens: true,
    cache_prompt: false,
  });
  const [{ route, body }, again] = [vllm, vllm].map((dialect) => dialect.translate(request, 'm'));
  const { cache_salt, ...rest } = body;
  expect(route).to.equal('/v1/completions');
  expect(rest).to.deep.equal({
    model: 'm',
    prompt: 'a',
    max_tokens: 4,
    logprobs: 3,
    repetition_penalty: 1.1,
    logit_bias: { 5: -2 },
    return_token_ids: true,
  });
  expect(cache_salt).to.be.a('string').and.not.equal(again.body.cache_salt);
});

test('a field or route that a dialect cannot express is refused, and never dropped', () => {
  const chat = { route: '/v1/chat/completions', body: { messages: [], grammar: 'x' } };
  for (const dialect of [ollama, vllm, sglang, openAiCompatible]) {
    expect(() => dialect.translate(native({ mirostat: 2 }), 'm')).to.throw('"mirostat"');
    expect(() => dialect.translate(chat, 'm')).to.throw('"grammar"');
    expect(() => dialect.translate({ route: '/infill', body: {} }, 'm')).to.throw('/infill');
  }
  expect(() => openAiCompatible.translate(native({ top_k: 2 }), 'm')).to.throw('"top_k"');
  expect(() => ollama.translate(native({ n_probs: 21 }), 'm')).to.throw('at most 20');
  expect(() => ollama.translate(native({ prompt: [1, 2] }), 'm')).to.throw('no token ids');
});

test('Ollama gets no typical_p, which some of its versions refuse', () => {
  expect(() => ollama.translate(native({ typical_p: 1 }), 'm')).to.throw('no way to ask Ollama for "typical_p"');
});

test('a check that finds a request to vary names the switch too', async (context) => {
  let count = 0;
  const standIn = await startVllm(llama.url, { owner: 'sglang', edit: (body) => ({ ...body, seed: count++ }) });
  context.after(standIn.stop);
  const cwd = scratch({
    'r.jsonl': '{"url": "/v1/completions", "body": {"prompt": "Hi", "seed": 1, "temperature": 1, "max_tokens": 8}}\n',
  });
  const { code, all } = await lockstep(['check', 'r.jsonl', '--url', standIn.url, '--rounds', '2'], { cwd });
  expect(code, all).to.equal(1);
  expect(all).to.contain('--enable-deterministic-inference');
});

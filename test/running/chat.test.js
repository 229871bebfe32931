// Thinking models, pictures and routers, on servers that are already running.
import { test } from 'node:test';

import { expect } from 'chai';

import { PROJECTOR, recipeOf } from '#support/model/catalogue.js';
import { generatedFolder, generatedProjector } from '#support/model/generate.js';

import { runOn, scenario, surroundings } from '../helpers/lockstep.js';
import { forward, startLlama, startStandIn } from '../helpers/running-servers.js';

const SENT = 'When the requests are sent one after another';
const GREEDY = ['Given 0 temperature', 'And 8 max tokens to predict'];
const runGreedy = (url, steps, ...args) => runOn(url, scenario(...GREEDY, ...steps), args);

test('a thought that comes as "reasoning" is a thought, and no lost text', async (context) => {
  const llama = await startLlama({ model: 'thinker' });
  const standIn = await startStandIn(async (call) => {
    if (call.path === '/v1/models') return { body: { data: [{ id: 'tiny', owned_by: 'vllm' }] } };
    if (call.path !== '/v1/chat/completions') return { status: 404 };
    const reply = await forward(llama.url, call);
    return { ...reply, body: reply.body.replaceAll('"reasoning_content"', '"reasoning"') };
  });
  context.after(standIn.stop);
  context.after(llama.stop);
  const steps = ['And a chat message "Hi"', 'And it has {"max_tokens": 4}', 'And it is also queued as a stream', SENT];
  const { code, all } = await runGreedy(standIn.url, [
    ...steps,
    'Then all predictions are equal',
    'And a thought came',
  ]);
  expect(code, all).to.equal(0);
});

test('a picture in a prompt gets the marker that the server drew at its launch', async (context) => {
  const projector = await generatedProjector(PROJECTOR, recipeOf('chat'), surroundings.cacheDir);
  const { url, stop } = await startLlama({ model: 'chat', flags: ['--mmproj', projector] });
  context.after(stop);
  const showing = (name) => ['And a prompt "What is this?"', `And it has the picture "${name}"`];
  const { code, all } = await runGreedy(url, [
    ...showing('red'),
    ...showing('blue'),
    SENT,
    'Then all predictions are different',
  ]);
  expect(code, all).to.equal(0);
});

async function routerOf(context, most) {
  const models = Object.entries({ one: 'small', two: 'default' }).map(([name, model]) => ({
    name,
    recipe: recipeOf(model),
  }));
  const folder = await generatedFolder(models, surroundings.cacheDir);
  const { url, stop } = await startLlama({ model: null, flags: ['--models-dir', folder, '--models-max', most] });
  context.after(stop);
  const loaded = async () => {
    const { data } = JSON.parse((await forward(url, { path: '/v1/models' })).body);
    return data.filter(({ status }) => status.value !== 'unloaded').map(({ id }) => id);
  };
  return { url, loaded };
}

test("a request's own model is kept, and --served-model is for those that name none", async (context) => {
  const { url, loaded } = await routerOf(context, '2');
  const steps = ['And a prompt "Once"', 'And a prompt "Once" with {"model": "two"}', SENT];
  const { code, all } = await runGreedy(url, [...steps, 'Then all predictions are different'], '--served-model', 'one');
  expect(code, all).to.equal(0);
  expect(await loaded()).to.have.members(['one', 'two']);
});

test("a full router unloads someone's model only with --allow-disruptive", async (context) => {
  const { url, loaded } = await routerOf(context, '1');
  await forward(url, { path: '/completion', text: '{"model": "one", "prompt": "a", "n_predict": 1}' });
  const asking = (fields) => [`And a prompt "Once" with ${fields}`, SENT, 'Then every reply is whole'];
  for (const [fields, served] of [
    ['{}', 'two'],
    ['{"model": "two"}', 'one'],
  ]) {
    const { scenarios, all } = await runGreedy(url, asking(fields), '--served-model', served);
    expect(scenarios[0].status, all).to.equal('unsupported');
    expect(scenarios[0].reason).to.include('unload').and.include('--allow-disruptive');
  }
  expect((await runGreedy(url, asking('{}'), '--served-model', 'one')).code).to.equal(0);
  expect(await loaded()).to.deep.equal(['one']);
  const { code, all } = await runGreedy(url, asking('{}'), '--served-model', 'two', '--allow-disruptive');
  expect(code, all).to.equal(0);
  expect(await loaded()).to.deep.equal(['two']);
});

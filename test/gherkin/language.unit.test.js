// What the steps mean, as the plans that they build.
import { test } from 'node:test';

import { expect } from 'chai';

import { requestsOf } from '#support/core/actions.js';

import { load } from '../helpers/in-process.js';
import { scenario } from '../helpers/lockstep.js';
import { refusalOf } from '../helpers/refusal.js';

const SEND = 'When the requests start together';
const WHOLE = 'Then every reply is whole';
const HI = 'Given a prompt "Hi"';

async function planOf(...steps) {
  const suite = await load(scenario(...steps));
  return suite.planOf(suite.scenarios[0]);
}

const sent = async (field, ...steps) => requestsOf(await planOf(...steps, SEND, WHOLE)).map(({ body }) => body[field]);
const refusal = (...steps) => refusalOf(load(scenario(...steps)));

for (const [field, values, ...steps] of [
  ['seed', [7], 'Given the seed is 7', HI],
  ['seed', [7], 'Given a fixed seed of 7', HI],
  ['temperature', [0], 'Given temperature 0', HI],
  ['temperature', [0], 'Given greedy decoding', HI],
  ['n_predict', [9], 'Given the token limit is 9', HI],
  ['max_tokens', [9], 'Given n_predict is 9', 'And a chat message "Hi"'],
  ['max_tokens', [9, 9], 'Given 2 chat messages "Hi" with 9 max tokens'],
  ['top_k', [5], 'Given top_k is 5', HI],
  ['cache_prompt', [true], 'Given prompt caching is enabled', HI],
  ['seed', [1, 2, 3], 'Given 3 prompts "Hi" with seeds 1 to 3'],
  ['seed', [1, 2], 'Given the prompt "Hi" with seeds 1 and 2 and 16 max tokens'],
  ['n_predict', [16, 16], 'Given the prompt "Hi" with seeds 1 and 2 and 16 max tokens'],
  ['temperature', [0, 1.5], 'Given the prompt "Hi" with seed 1 at temperatures 0 and 1.5'],
  [
    'seed',
    [100_001, 100_002, 100_003],
    'Given two prompts "Hi" with different seeds',
    'And a prompt "Hi" with seed 100003',
  ],
  ['seed', [42, 42], 'Given 2 identical prompts "Hi" with the same seed'],
  ['top_k', [5, 5], 'Given 2 prompts "Hi" with seed 1 and {"top_k": 5}'],
  ['prompt', ['a', 'b "c"\n'], String.raw`Given the prompts "a" and "b \"c\"\n"`],
  ['prompt', ['a', 'a'], 'Given 2 prompts:', '"""', 'a', '"""'],
  ['seed', [1, 2], HI, HI, 'And they have seeds 1 and 2'],
  ['seed', [42, 5, 5], HI, 'And 2 prompts "Ho"', 'And they have seed 5'],
  ['seed', [42, 5], 'Given 2 prompts "Ho"', 'And it has seed 5'],
  ['top_k', [5, 5], HI, 'And every request has top_k 5', HI],
  ['seed', [1, 1, 42], 'Given the requests:', '| Prompt | seed | copies |', '| a | 1 | 2 |', '| b | | |'],
  ['stop', [['x']], 'Given the prompts:', '| prompt | stop |', '| a | ["x"] |'],
  ['prompt', ['a\\n'], 'Given the requests:', '| prompt |', String.raw`| a\\n |`],
  ['max_tokens', [3], 'Given the requests:', '| chat message | max tokens |', '| a | 3 |'],
  ['seed', [undefined, undefined], 'Given 2 prompts "Hi" at temperature 1 without a seed'],
  ['id_slot', [1], 'Given 2 slots', 'And a prompt "Hi" with seed 3 on slot 1'],
  ['seed', [42, 7], HI, 'And the same prompt with seed 7'],
  ['seed', [42, 7], HI, SEND, 'Given the same prompt with seed 7'],
  ['top_a', [1], 'Given a server that knows the field "top_a"', 'And top_a is 1', HI],
]) {
  test(`${steps.join(' / ')} sends ${JSON.stringify([field, values])}`, async () => {
    expect(await sent(field, ...steps)).to.deep.equal(values);
  });
}

for (const [field, set] of Object.entries({
  temperature: (value) => `And ${value} temperature`,
  seed: (value) => `And the seed is ${value}`,
  n_predict: (value) => `And ${value} max tokens to predict`,
  top_k: (value) => `And top_k is ${value}`,
})) {
  test(`a step that sets ${field} means by its place what any other setting does`, async () => {
    expect(await sent(field, set(1), HI, set(2), HI)).to.deep.equal([1, 2]);
    expect(await sent(field, HI, HI, set(2))).to.deep.equal([2, 2]);
    expect(await sent(field, set(1), HI, SEND, set(2), 'And the same request again')).to.deep.equal([1, 2]);
    expect(await refusal(HI, set(2), HI, SEND, WHOLE)).to.match(/^my\.feature:6: .*between two.*Put each setting/);
    expect(await refusal(HI, SEND, set(2), WHOLE)).to.match(/^my\.feature:5: .*no effect/);
  });
}

for (const [step, how, requests] of [
  ['When I send the requests concurrently', 'together', 2],
  ['When both prompts are sent one at a time', 'serial', 2],
  ['When the requests are sent 3 times in parallel', 'together', 6],
  ['When the requests are sent twice in a row', 'serial', 4],
]) {
  test(`${step} sends ${requests} requests, ${how}`, async () => {
    const { actions } = await planOf(HI, HI, step, WHOLE);
    expect([actions[1].how, actions[1].requests.length]).to.deep.equal([how, requests]);
  });
}

test('a request that is sent again after a restart goes to a second server', async () => {
  const steps = [HI, 'When the request is sent', 'And the server is restarted', 'And the request is sent again', WHOLE];
  expect((await planOf(...steps)).actions.map((action) => action.do).join()).to.equal('launch,send,launch,send,check');
});

test('"the server has 2 slots" sets them after Given, and checks them after Then', async () => {
  const { actions } = await planOf('Given the server has 2 slots', 'Then the server has 3 slots');
  expect([actions[0].server.slots, actions[1].check]).to.deep.equal([2, { type: 'slots', slots: 3 }]);
});

for (const [step, check] of Object.entries({
  'all responses are identical': { type: 'equal' },
  'the logprobs should be the same': { type: 'equal' },
  'the outputs differ': { type: 'different' },
  'no two outputs are equal': { type: 'different' },
  'the results are not all equal': { type: 'different', some: true },
  'outputs with the same seed are equal': { type: 'equal', among: 'seed' },
  'equal seeds give identical text': { type: 'equal', among: 'seed' },
  'replies with different seeds diverge': { type: 'different', among: 'seed' },
  'different seeds produce different outputs': { type: 'different', among: 'seed' },
  'answers with the same token limit are equal': { type: 'equal', among: 'limit' },
  'each response is the same as when run alone': { type: 'alone', vary: { label: 'alone' } },
  'each answer is the same as with {"top_k": 1}': { type: 'alone' },
  'each answer is the same as on a plain server': { type: 'alone' },
  'each input gets the same answer as on its own': { type: 'alone', split: true },
  'the flags have the effect of {"top_k": 2}': { type: 'alone', blame: 'setting' },
  'the setting gives the answer that comes with 1 slot': { type: 'alone', blame: 'setting' },
  'the output must change with seed 7': {
    type: 'matters',
    between: [{}, { label: 'with seed 7', fields: { seed: 7 } }],
  },
  'the answer would change without the flags': { type: 'matters' },
})) {
  test(`"${step}" takes every strictness, or none`, async () => {
    for (const [words, by] of [[', by text', 'text'], [', bit for bit', 'bits'], [' drift aside', 'close'], ['']]) {
      const { actions } = await planOf(HI, HI, SEND, `Then ${step}${words}`);
      expect(actions[2].check).to.deep.include({ ...check, ...(by && { by }) });
    }
  });
}

const table = (...rows) => ['Given the requests:', ...rows];

for (const [message, ...steps] of [
  [/"temprature"; the nearest is "temperature"/, 'Given a prompt "a" with {"temprature": 0}'],
  [/"temprature"; the nearest is "temperature"/, 'Given every request has {"temprature": 0}', HI],
  [/"temprature"; the nearest is "temperature"/, 'Given a prompt "a" with temprature 0'],
  [/"temprature"; the nearest is "temperature"/, ...table('| prompt | temprature |', '| a | 0 |')],
  [/"sead"; the nearest is "seed"/, 'Given a request to "/v1/chat/completions" with {"messages": [], "sead": 1}'],
  [/"n_parallel"[^]*Given 4 slots/, 'Given n_parallel is 4', HI],
  [/"the usual seed" is not a setting/, 'Given a prompt "a" with the usual seed'],
  [/3 values of the seed.*has 2/, 'Given 2 prompts "a" with seeds 1, 2 and 3'],
  [/only one setting/, 'Given the prompt "a" with seeds 1 and 2 at temperatures 0 and 1'],
  [/seed is given twice/, 'Given a prompt "a" with seed 1 and seed 2'],
  [/need several requests/, 'Given a prompt "a" with different seeds'],
  [/no slot 2.*"3 slots"/, 'Given 2 slots', 'And a prompt "a" on slot 2'],
  [/queued once each/, 'Given 2 prompts "a" and "b"'],
  [/row 2 .*temperature cannot be "0,8"/, ...table('| prompt | temperature |', '| a | 0 |', '| a | 0,8 |')],
  [/row 1 .*at random/, ...table('| prompt | seed |', '| a | -1 |')],
  [/row 1 .*one prompt/, ...table('| prompt | seed |', '| | 1 |')],
  [/first row must name its columns/, ...table('| Hello |', '| Goodbye |')],
  [/two columns for the seed/, ...table('| prompt | seed | Seed |', '| a | 1 | 2 |')],
  [/does not say how/, HI, HI, 'When the requests are sent', HI],
  [/setting of the server changes/, 'Given 1 slot', HI, 'And 2 slots', HI],
  [/"7 as seed" is for the next prompt/, HI, HI, 'And 7 as seed'],
  [/names no reference/, HI, SEND, 'Then each answer is the same as with a friend', HI],
]) {
  test(`${steps.join(' / ')} is refused`, async () => expect(await refusal(...steps, SEND, WHOLE)).to.match(message));
}

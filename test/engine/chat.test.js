// Chat, conversations, sleep and the router, on a real server.
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';

import { expectOutcome, playOne } from '../helpers/in-process.js';
import { lockstep, readJson, runFeature, scenario, scratch, serverPath } from '../helpers/lockstep.js';
import { modelBytes } from '../helpers/models.js';
import { wrapper } from '../helpers/wrappers.js';

const SENT = 'When the requests are sent one after another';
const GREEDY = ['Given 0 temperature', 'And 24 max tokens to predict'];
const TOOLS = 'And it has {"tools": [{"type": "function", "function": {"name": "weather", "parameters": {}}}]}';
const planned = ({ exchanges, launches }) => exchanges.filter(({ launch }) => launches[launch].purpose === 'plan');

test('one reply that is all thought and one that is all content are not equal', async () => {
  const result = await playOne(
    scenario(
      'Given the generated model "thinker-opened"',
      'And 0 temperature',
      'And 4 max tokens to predict',
      'And a chat message "Hello"',
      'And it has {"grammar": "root ::= \\"bade kilo\\"", "max_tokens": 12}',
      'And it is also queued as a stream',
      'And it has {"chat_template_kwargs": {"enable_thinking": false}}',
      SENT,
      'Then all predictions are equal',
    ),
  );
  expectOutcome(result, 'delivery');
  expect(result.finding).to.include({ cause: 'other-thought' });
  expect(result.finding.summary).to.include('differs from request 1');
});

test("a conversation sends the server's own answer back, and its bundle replays it", async () => {
  const steps = [
    'And the generated model "caller"',
    'And a chat message "Rain?"',
    TOOLS,
    'And it has the header "X-Api-Key: a-key-to-hide"',
    SENT,
    'Given the conversation goes on with the tool results ["Hail"]',
    SENT,
    'Then every answer ends with its calls',
  ];
  const { code, all, out, scenarios } = await runFeature(scenario(...GREEDY, ...steps), { args: ['--keep-all'] });
  expect(code, all).to.equal(0);
  const path = join(out, scenarios[0].bundle);
  const bundle = readJson(path);
  const [, answer, result] = planned(bundle.history).at(-1).body.messages;
  expect(answer.content).to.include('One moment.');
  expect(answer.tool_calls[0].function.name).to.equal('weather');
  expect(result).to.deep.equal({ role: 'tool', tool_call_id: answer.tool_calls[0].id, content: 'Hail' });
  expect(JSON.stringify(bundle)).not.to.include('a-key-to-hide');
  const replayed = await lockstep(['replay', path, '--server', await serverPath()]);
  expect(replayed.scenarios[0], replayed.all).to.include({ status: 'passed', outputHash: scenarios[0].outputHash });
});

test('a result for a call that was never made is inconclusive', async () => {
  const steps = ['And the generated model "thinker"', 'And a chat message "Rain?"', SENT];
  const next = ['Given the conversation goes on with the tool results ["Hail"]', SENT, 'Then every reply is whole'];
  const result = await playOne(scenario(...GREEDY, ...steps, ...next));
  expectOutcome(result, 'inconclusive');
  expect(result.reason).to.include('made 0 calls');
});

test('a server that never sleeps gives no pass', async () => {
  const steps = ['And a time limit of 3 seconds', 'When the server falls asleep', 'Given a prompt "a"', SENT];
  const result = await playOne(scenario(...GREEDY, ...steps, 'Then every reply is whole'));
  expectOutcome(result, 'inconclusive');
  expect(result.reason).to.include('did not fall asleep');
});

const TWO_MODELS = ['And a prompt "Once" with {"model": "one"}', 'And a prompt "Once" with {"model": "two"}', SENT];

test("a user's own folder of models is served with no -m, so that each name has its model", async () => {
  const folder = scratch({ 'one.gguf': await modelBytes('small'), 'two.gguf': await modelBytes('default') });
  const steps = [`And the server flags "--models-dir ${folder}"`, ...TWO_MODELS, 'Then all predictions are different'];
  const result = await playOne(scenario(...GREEDY, ...steps));
  expectOutcome(result, 'passed');
  expect(result.history.launches[0].args).not.to.include('-m');
});

test('a router that answers for every name with one model is found', async () => {
  const server = await wrapper(`args=("$@")
for place in "\${!args[@]}"; do
  [ "\${args[place]}" = --models-dir ] || continue
  mkdir -p "$here/same"
  for name in one two; do cp "\${args[place + 1]}/one.gguf" "$here/same/$name.gguf"; done
  args[place + 1]=$here/same
done
exec "$real" "\${args[@]}"`);
  const steps = [
    'And a router with the generated model "small" in its folder as "one"',
    'And a router with the generated model "default" in its folder as "two"',
    ...TWO_MODELS,
    'Then each answer is the same as without the router, drift aside',
  ];
  expectOutcome(await playOne(scenario(...GREEDY, ...steps)), 'passed');
  expectOutcome(await playOne(scenario(...GREEDY, ...steps), { server }), 'state');
});

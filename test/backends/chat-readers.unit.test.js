import { test } from 'node:test';

import { expect } from 'chai';

import { ollama } from '#support/backends/attached/dialects/ollama.js';
import { parseReply } from '#support/backends/llama/replies.js';

const [CHAT, MESSAGES, RESPONSES] = ['/v1/chat/completions', '/v1/messages', '/v1/responses'];

/** A list of events stands for a stream. */
function read(route, sent) {
  const stream = Array.isArray(sent);
  const events = stream && [...sent.map((event) => JSON.stringify(event)), ...(route === CHAT ? ['[DONE]'] : [])];
  const body = stream ? events.map((event) => `data: ${event}\n\n`).join('') : JSON.stringify(sent);
  return parseReply({ route, body: { stream } }, { status: 200, body });
}

const chunk = (delta, finish_reason = null) => ({ choices: [{ index: 0, delta, finish_reason }] });
const piece = (index, fields, id) => chunk({ tool_calls: [{ index, id, function: fields }] });
const opens = (index, content_block) => ({ type: 'content_block_start', index, content_block });
const adds = (index, delta) => ({ type: 'content_block_delta', index, delta });
const closes = (index) => ({ type: 'content_block_stop', index });
const framed = (...events) => [{ type: 'message_start', message: {} }, ...events, { type: 'message_stop' }];

const OSLO = '{"city":"Oslo"}';
const CALL_ITEMS = [
  { type: 'function_call', id: 'i1', call_id: 'a', name: 'weather', arguments: OSLO },
  { type: 'function_call', id: 'i2', call_id: 'b', name: 'clock', arguments: '{}' },
];
const RESPONSE = {
  status: 'completed',
  usage: { input_tokens: 30, output_tokens: 9 },
  output: [
    { type: 'reasoning', content: [{ text: 'Hm.' }] },
    { type: 'message', content: [{ text: 'Wait.' }] },
    ...CALL_ITEMS,
  ],
};
const RESPONSE_EVENTS = [
  { type: 'response.created' },
  { type: 'response.reasoning_text.delta', delta: 'Hm.' },
  { type: 'response.output_text.delta', delta: 'Wait.' },
  ...CALL_ITEMS.map((item) => ({ type: 'response.output_item.added', item: { ...item, arguments: '' } })),
  ...CALL_ITEMS.map((item) => ({
    type: 'response.function_call_arguments.delta',
    item_id: item.id,
    delta: item.arguments,
  })),
  ...RESPONSE.output.map((item) => ({ type: 'response.output_item.done', item })),
  { type: 'response.completed', response: RESPONSE },
];

const ONE_REPLY = {
  'chat, whole': [
    CHAT,
    {
      usage: { prompt_tokens: 30, completion_tokens: 9 },
      choices: [
        {
          finish_reason: 'tool_calls',
          message: {
            reasoning_content: 'Hm.',
            content: 'Wait.',
            tool_calls: CALL_ITEMS.map(({ call_id, ...call }) => ({ id: call_id, function: call })),
          },
        },
      ],
    },
  ],
  'chat, streamed': [
    CHAT,
    [
      chunk({ reasoning_content: 'Hm.' }),
      chunk({ content: 'Wait.' }),
      piece(0, { name: 'weather', arguments: '{"city":' }, 'a'),
      piece(1, { name: 'clock', arguments: '{}' }, 'b'),
      piece(0, { arguments: '"Oslo"}' }),
      chunk({}, 'tool_calls'),
      { choices: [], usage: { prompt_tokens: 30, completion_tokens: 9 } },
    ],
  ],
  'messages, whole': [
    MESSAGES,
    {
      stop_reason: 'tool_use',
      usage: { input_tokens: 10, cache_read_input_tokens: 20, output_tokens: 9 },
      content: [
        { type: 'thinking', thinking: 'Hm.' },
        { type: 'text', text: 'Wait.' },
        { type: 'tool_use', id: 'a', name: 'weather', input: { city: 'Oslo' } },
        { type: 'tool_use', id: 'b', name: 'clock', input: {} },
      ],
    },
  ],
  'messages, streamed': [
    MESSAGES,
    [
      { type: 'message_start', message: { usage: { input_tokens: 30, output_tokens: 0 } } },
      opens(0, { type: 'thinking', thinking: '' }),
      adds(0, { type: 'thinking_delta', thinking: 'Hm.' }),
      opens(1, { type: 'text', text: '' }),
      adds(1, { type: 'text_delta', text: 'Wait.' }),
      opens(2, { type: 'tool_use', id: 'a', name: 'weather' }),
      opens(3, { type: 'tool_use', id: 'b', name: 'clock' }),
      adds(2, { type: 'input_json_delta', partial_json: OSLO }),
      adds(3, { type: 'input_json_delta', partial_json: '{}' }),
      ...[0, 1, 2, 3].map(closes),
      { type: 'message_delta', delta: { stop_reason: 'tool_use' }, usage: { output_tokens: 9 } },
      { type: 'message_stop' },
    ],
  ],
  'responses, whole': [RESPONSES, RESPONSE],
  'responses, streamed': [RESPONSES, RESPONSE_EVENTS],
};

for (const [name, [route, sent]] of Object.entries(ONE_REPLY)) {
  test(`${name}: the thought, the content, each call, the ending and the usage are read`, () => {
    const { answers, malformed } = read(route, sent);
    const [{ parts, ...answer }] = answers;
    expect(malformed).to.equal(undefined);
    expect(parts).to.include({ thought: 'Hm.', content: 'Wait.', ending: 'calls' });
    expect(parts.calls.map((call) => [call.id, call.name, call.arguments])).to.deep.equal([
      ['a', 'weather', OSLO],
      ['b', 'clock', '{}'],
    ]);
    expect(answer).to.include({ text: `Hm.Wait.weather${OSLO}clock{}`, promptTokens: 30, generated: 9 });
  });
}

test('a thought is read under each of its names, and once if it comes under two', () => {
  for (const names of [['reasoning'], ['thinking'], ['reasoning_content', 'reasoning']]) {
    const message = Object.fromEntries(names.map((name) => [name, 'Hm.']));
    for (const sent of [{ choices: [{ message }] }, [chunk(message, 'length')]])
      expect(read(CHAT, sent).answers[0].parts).to.include({ thought: 'Hm.', content: '' });
  }
  const request = { route: '/completion', body: { prompt: 'a' } };
  const body = JSON.stringify({ thinking: 'Hm.', response: 'Yes.', done: true, done_reason: 'stop' });
  const [{ parts }] = ollama.read(request, ollama.translate(request, 'tiny'), { status: 200, body }).answers;
  expect(parts).to.include({ thought: 'Hm.', content: 'Yes.' });
});

test('two whole calls that a stream sends under one index stay two', () => {
  const calls = ['a', 'b'].map((id) => piece(0, { name: 'clock', arguments: '{}' }, id));
  expect(read(CHAT, [...calls, chunk({}, 'tool_calls')]).answers[0].parts.calls).to.have.length(2);
});

test('each route says in its own words that the limit cut it', () => {
  for (const [route, sent] of [
    [CHAT, { choices: [{ message: {}, finish_reason: 'length' }] }],
    [MESSAGES, { stop_reason: 'max_tokens' }],
    [RESPONSES, { status: 'incomplete' }],
  ])
    expect(read(route, sent).answers[0].parts.ending).to.equal('limit');
});

test('an ending that no route knows is not taken for one', () => {
  expect(read(MESSAGES, { stop_reason: 'constructor' }).answers[0].parts.ending).to.equal(undefined);
});

const TEXT = { type: 'text', text: '' };
const calling = (...ids) => ({ choices: [{ message: { tool_calls: ids.map((id) => ({ id, function: {} })) } }] });
for (const [says, route, sent] of [
  ['a tool call with no id', CHAT, calling(undefined)],
  ['two tool calls with one id', CHAT, calling('a', 'a')],
  ['opens its block 0 twice', MESSAGES, framed(opens(0, TEXT), opens(0, TEXT))],
  ['a thinking block 0', MESSAGES, framed(opens(0, TEXT), adds(0, { type: 'thinking_delta', thinking: 'Hm' }))],
  ['do not add up to its final thought', RESPONSES, RESPONSE_EVENTS.toSpliced(1, 1)],
  ['pieces do not add up to its final calls', RESPONSES, RESPONSE_EVENTS.toSpliced(5, 1)],
  ['finished items do not add up to its final calls', RESPONSES, RESPONSE_EVENTS.toSpliced(-2, 1)],
  [
    'ids of calls',
    RESPONSES,
    RESPONSE_EVENTS.with(-2, { type: 'response.output_item.done', item: { ...CALL_ITEMS[1], call_id: 'c' } }),
  ],
  ['never closes its block 0', MESSAGES, framed(opens(0, TEXT))],
  ['after closing it', MESSAGES, framed(opens(0, TEXT), closes(0), adds(0, { type: 'text_delta', text: 'a' }))],
]) {
  test(`malformed: ${says}`, () => expect(read(route, sent).malformed).to.include(says));
}

test('a GET is judged as it stands, or by one field', () => {
  const got = (judgedField) =>
    parseReply({ route: '/slots', method: 'GET', body: {}, judgedField }, { status: 200, body: '[{"n_ctx": 512}]' });
  expect(got().answers[0].text).to.equal('[{"n_ctx":512}]');
  expect(got('0.n_ctx').answers[0].text).to.equal('512');
  for (const field of ['1.n_ctx', '0.constructor']) expect(got(field).malformed).to.equal(`has no field "${field}"`);
});

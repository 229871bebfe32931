import { test } from 'node:test';

import { expect } from 'chai';

import { inFormOf } from '#support/backends/llama/chat-forms.js';
import { continued, plannedTurn } from '#support/backends/llama/conversation.js';
import { fieldsWithPicture } from '#support/backends/llama/pictures.js';

const PARAMETERS = { type: 'object' };
const CHAT = {
  route: '/v1/chat/completions',
  body: {
    messages: [
      { role: 'system', content: 'Be brief' },
      { role: 'user', content: 'Rain?' },
    ],
    tools: [{ type: 'function', function: { name: 'weather', parameters: PARAMETERS } }],
    tool_choice: { type: 'function', function: { name: 'weather' } },
    max_tokens: 9,
    seed: 1,
  },
};
const USER = CHAT.body.messages[1];

test('a chat request takes the form of /v1/messages', () => {
  expect(inFormOf('/v1/messages', CHAT).body).to.deep.equal({
    system: 'Be brief',
    messages: [USER],
    tools: [{ name: 'weather', input_schema: PARAMETERS }],
    tool_choice: { type: 'tool', name: 'weather' },
    max_tokens: 9,
    seed: 1,
  });
});

test('a chat request takes the form of /v1/responses', () => {
  expect(inFormOf('/v1/responses', CHAT).body).to.deep.equal({
    input: CHAT.body.messages,
    tools: [{ type: 'function', name: 'weather', parameters: PARAMETERS }],
    tool_choice: { type: 'function', name: 'weather' },
    max_output_tokens: 9,
    seed: 1,
  });
});

const ID = 't0001c000';
const URL = 'data:image/png;base64,AQ==';
const NEXT_TURNS = {
  '/v1/chat/completions': [
    {
      role: 'assistant',
      content: 'Wait.',
      reasoning_content: 'Hm.',
      tool_calls: [{ id: ID, type: 'function', function: { name: 'weather', arguments: '{"days":1}' } }],
    },
    {
      role: 'tool',
      tool_call_id: ID,
      content: [
        { type: 'text', text: 'Rain' },
        { type: 'image_url', image_url: { url: URL } },
      ],
    },
  ],
  '/v1/messages': [
    {
      role: 'assistant',
      content: [
        { type: 'thinking', thinking: 'Hm.', signature: '' },
        { type: 'text', text: 'Wait.' },
        { type: 'tool_use', id: ID, name: 'weather', input: { days: 1 } },
      ],
    },
    {
      role: 'user',
      content: [
        {
          type: 'tool_result',
          tool_use_id: ID,
          content: [
            { type: 'text', text: 'Rain' },
            { type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'AQ==' } },
          ],
        },
      ],
    },
  ],
  '/v1/responses': [
    { type: 'reasoning', summary: [], content: [{ type: 'reasoning_text', text: 'Hm.' }] },
    { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'Wait.' }] },
    { type: 'function_call', call_id: ID, name: 'weather', arguments: '{"days":1}' },
    {
      type: 'function_call_output',
      call_id: ID,
      output: [
        { type: 'input_text', text: 'Rain' },
        { type: 'input_image', image_url: URL },
      ],
    },
  ],
};

for (const [route, turns] of Object.entries(NEXT_TURNS)) {
  test(`on ${route}, the next turn holds the answer's parts, and a result with its picture`, () => {
    const request = inFormOf(route, { ...CHAT, body: { messages: [USER], seed: 1 } });
    const calls = [{ id: 'random', name: 'weather', arguments: '{"days":1}' }];
    const planned = plannedTurn(request, 2, { results: ['Rain'] });
    Object.assign(planned.body, fieldsWithPicture(planned, { mediaType: 'image/png', bytes: Buffer.of(1) }));
    const { body } = continued(planned, { request, answers: [{ parts: { thought: 'Hm.', content: 'Wait.', calls } }] });
    expect(body).to.deep.equal({ [route === '/v1/responses' ? 'input' : 'messages']: [USER, ...turns], seed: 1 });
  });
}

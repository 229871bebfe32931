import { test } from 'node:test';

import { expect } from 'chai';

import { mistakeIn, readWhole, requestsIn } from './reading.js';

const MESSAGES = [{ role: 'user', content: 'What is {x}?' }];
const BODY = { model: 'm', messages: MESSAGES, seed: 1 };
const TEXT = JSON.stringify(BODY);
const REPLY = { choices: [{ message: { content: 'y' } }] };
const LITELLM = {
  call_type: 'acompletion',
  model: 'm',
  model_parameters: { seed: 1, max_retries: 0 },
  response: REPLY,
};

for (const [form, record] of Object.entries({
  "LiteLLM's payload": { ...LITELLM, id: 'a', messages: MESSAGES, metadata: { user_api_key: 'k' } },
  "LiteLLM's spend log": { request_id: 'a', messages: {}, proxy_server_request: BODY, response: REPLY },
  'a request beside its reply': { timestamp: 1, request: { method: 'POST', body: BODY }, response: REPLY },
  'a body as a string': { time: 'now', uri: '/v1/chat/completions?key=k', status: 200, request_body: TEXT },
  "a body among the log's own fields": { level: 'info', ...BODY, latency_ms: 3 },
  'words before the body': `2026-03-01 10:00:00 INFO POST /v1/chat/completions ${TEXT}`,
  'words before an indented body': `[10:00:00] Received request: ${JSON.stringify(BODY, null, 2)}`,
  'a body with its quotes escaped': `10.0.0.1 "POST /v1/chat/completions HTTP/1.1" 200 ${JSON.stringify(TEXT)}`,
})) {
  test(`${form} gives the request and nothing of the log`, async () => {
    const line = typeof record === 'string' ? record : JSON.stringify(record);
    const request = { route: '/v1/chat/completions', body: BODY };
    expect(await requestsIn(`${line}\n${line}\n`)).to.deep.equal([request, request]);
  });
}

test("the log's route wins over the one that the body implies", async () => {
  const [{ route }] = await requestsIn(JSON.stringify({ ts: 1, path: '/v1/messages', body: BODY }));
  expect(route).to.equal('/v1/messages');
});

test("LiteLLM's embeddings are no chat", async () => {
  const line = { ...LITELLM, call_type: 'aembedding', model_parameters: {}, messages: MESSAGES };
  expect(await requestsIn(JSON.stringify(line))).to.deep.equal([
    { route: '/v1/embeddings', body: { model: 'm', input: 'What is {x}?' } },
  ]);
});

test('lines with no request are named as passed over', async () => {
  for (const lines of [
    ['INFO started', `INFO request ${TEXT}`, `INFO response ${JSON.stringify(REPLY)}`],
    [
      { level: 'info', msg: 'started' },
      { ts: 1, body: BODY },
      { ts: 2, response: REPLY },
    ].map((each) => JSON.stringify(each)),
  ]) {
    const { entries, notes } = await readWhole(`${lines.join('\n')}\n`);
    expect(entries.map(({ line }) => line)).to.deep.equal([2]);
    expect(notes.join()).to.include('2 lines (1, 3)');
  }
});

for (const [fault, line, message] of [
  ['cut off', JSON.stringify({ ts: 1, request_body: TEXT.slice(0, 40) }), /is cut off/],
  ['cut off after words', `INFO request ${TEXT.slice(0, 40)}`, /not valid JSON/],
  ['redacted', JSON.stringify({ ...LITELLM, messages: [{ content: 'redacted-by-litellm' }] }), /left the text .* out/],
]) {
  test(`a request that is ${fault} is refused by its line`, async () => {
    expect(await mistakeIn(`${TEXT}\n${line}`))
      .to.match(/^r:2: /)
      .and.match(message);
  });
}

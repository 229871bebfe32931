import { test } from 'node:test';

import { expect } from 'chai';
import fc from 'fast-check';

import { parseReply } from '#support/backends/llama/replies.js';

import { exchange, expectVerdict, verdictOn } from '../checkers/made-up.js';
import { holds, textOf } from '../helpers/properties.js';

const read = (route, body, status = 200) => parseReply({ route, body: { return_tokens: true } }, { status, body });
const stream = (...events) =>
  events.map((event) => `data: ${event === '[DONE]' ? event : JSON.stringify(event)}\n\n`).join('');
const entry = (token, id) => ({ id, token, logprob: -1, top_logprobs: [{ id, token, logprob: -1 }] });
const pieces = fc.array(textOf('a', ' ', '\n', '"', 'é', '😀', 'data: ', '[DONE]'), { minLength: 1, maxLength: 5 });

/** For each route, how one answer looks whole and as a stream. */
const SHAPES = {
  '/completion': (parts) => [
    {
      content: parts.join(''),
      tokens: [...parts.keys()],
      completion_probabilities: parts.map(entry),
      stop: true,
      stop_type: 'limit',
    },
    stream(
      ...parts.map((content, id) => ({
        content,
        tokens: [id],
        completion_probabilities: [entry(content, id)],
        stop: false,
      })),
      { content: '', tokens: [], stop: true, stop_type: 'limit' },
    ),
  ],
  '/v1/completions': (parts) => [
    { choices: [{ text: parts.join(''), logprobs: { content: parts.map(entry) }, finish_reason: 'length' }] },
    stream(
      ...parts.map((text, id) => ({ choices: [{ text, logprobs: { content: [entry(text, id)] } }] })),
      { choices: [{ text: '', finish_reason: 'length' }] },
      '[DONE]',
    ),
  ],
  '/v1/chat/completions': (parts) => [
    { choices: [{ message: { content: parts.join('') }, finish_reason: 'stop' }], usage: { completion_tokens: 3 } },
    stream(
      ...parts.map((content) => ({ choices: [{ delta: { content } }] })),
      { choices: [{ delta: {}, finish_reason: 'stop' }] },
      { choices: [], usage: { completion_tokens: 3 } },
      '[DONE]',
    ),
  ],
  '/v1/messages': (parts) => [
    { content: [{ text: parts.join('') }], stop_reason: 'max_tokens' },
    stream(
      { type: 'message_start' },
      ...parts.map((text) => ({ delta: { text } })),
      { delta: { stop_reason: 'max_tokens' } },
      { type: 'message_stop' },
    ),
  ],
  '/v1/responses': (parts) => {
    const response = { output: [{ content: [{ text: parts.join('') }] }] };
    const deltas = parts.map((delta) => ({ type: 'response.output_text.delta', delta }));
    const end = [
      { type: 'response.output_item.done', item: response.output[0] },
      { type: 'response.completed', response },
    ];
    return [response, stream({ type: 'response.created' }, ...deltas, ...end)];
  },
};

for (const [route, shape] of Object.entries(SHAPES)) {
  test(`${route}: a stream reads as the whole reply does`, () => {
    holds(pieces, fc.constantFrom('\n', '\r\n'), (parts, end) => {
      const [whole, streamed] = shape(parts);
      const parsed = read(route, JSON.stringify(whole));
      expect(parsed.answers[0].text).to.equal(parts.join(''));
      expect(read(route, streamed.replaceAll('\n', end))).to.deep.equal(parsed);
    });
  });

  test(`${route}: a reply cut anywhere is malformed`, () => {
    holds(pieces, fc.nat(), (parts, place) => {
      const [whole, streamed] = shape(parts);
      for (const body of [JSON.stringify(whole), streamed]) {
        expect(read(route, body.slice(0, place % body.length)).malformed).to.be.a('string');
      }
    });
  });
}

test('no JSON, with our field names or without, makes a reader or a checker throw', () => {
  const key = fc.constantFrom(
    ...`content tokens index stop stop_type completion_probabilities probs prob logprob logprobs top_logprobs top_probs id
    choices message delta text results data embedding timings usage output finish_reason stop_reason`.split(/\s+/),
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom(null, true, 0, -1.5, '', 'a', 'constructor'),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(key, tie('value'), { maxKeys: 8 }),
    ),
  }));
  holds(fc.dictionary(key, value), (message) => {
    for (const route of [...Object.keys(SHAPES), '/embedding', '/rerank']) {
      for (const body of [JSON.stringify(message), stream(message)]) {
        const observed = exchange({ n_predict: 1 }, { request: { route }, ...read(route, body) });
        expect(verdictOn({ type: 'equal', by: 'bits' }, [observed, observed]).status).to.be.a('string');
      }
    }
  });
});

test('an error is a refusal, as a status, as an event or in the field that older builds use', () => {
  const error = { code: 400, message: 'Too long.' };
  for (const [body, status] of [
    [JSON.stringify({ error }), 400],
    [stream({ content: 'a' }, { error }), 200],
    [`error: ${JSON.stringify(error)}\n\n`, 200],
  ]) {
    expect(read('/completion', body, status).refusal).to.deep.equal({ status: 400, message: 'Too long.' });
  }
});

test('null in place of a probability is NaN, and fails', () => {
  const body = JSON.stringify({ content: 'a', completion_probabilities: [{ ...entry('a', 1), logprob: null }] });
  expectVerdict(verdictOn({ type: 'whole' }, [exchange({}, read('/completion', body))]), 'delivery/not-a-number');
});

test('vectors read alike as rows, as a list and in base64', () => {
  holds(fc.float32Array({ minLength: 1, noNaN: true, noDefaultInfinity: true, min: 2 ** -20 }), (floats) => {
    const base64 = Buffer.from(floats.buffer).toString('base64');
    for (const reply of [
      [{ embedding: [[...floats]] }],
      { data: [{ embedding: [...floats] }] },
      { data: [{ embedding: base64 }] },
    ]) {
      expect(read('/v1/embeddings', JSON.stringify(reply)).answers[0].vector).to.deep.equal([...floats]);
    }
  });
});

test('a messages or responses stream that lacks its opening event is malformed', () => {
  for (const route of ['/v1/messages', '/v1/responses']) {
    const [, streamed] = SHAPES[route](['a']);
    expect(read(route, streamed.slice(streamed.indexOf('\n\n') + 2)).malformed).to.include('opening event');
  }
});

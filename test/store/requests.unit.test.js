import { test } from 'node:test';

import { expect } from 'chai';

import { SAVINGS } from '../helpers/editors.js';
import { mistakeIn, read } from './reading.js';

const BODIES = [
  { messages: [{ role: 'user', content: 'Grüße aus Köln, {schön}\n{ "so": 1 }' }], seed: 1 },
  { prompt: 'Où est la gare ?', n_predict: 4 },
];
const LINES = BODIES.map((body) => JSON.stringify(body)).join('\n');
const summaryOf = (entries) => entries.map(({ id, line, request }) => [id, line, request.body]);

for (const [name, save] of Object.entries(SAVINGS)) {
  test(`saved as ${name}, the requests are the same`, async () => {
    expect(summaryOf(await read(save(LINES)))).to.deep.equal([
      ['1', 1, BODIES[0]],
      ['2', 2, BODIES[1]],
    ]);
  });
}

for (const [name, text, places] of [
  ['an array on one line', JSON.stringify(BODIES), ['1', 1, '2', 1]],
  ['an indented array', `\n${JSON.stringify(BODIES, null, 2)}`, ['1', 3, '2', 12]],
  ['indented objects in a row', BODIES.map((body) => JSON.stringify(body, null, 2)).join('\n'), ['1', 1, '10', 10]],
  ['lines with blanks and spaces', `\n ${LINES.replace('\n', ' \n\n\t')}\n\n`, ['2', 2, '4', 4]],
  [
    "OpenAI's batch form",
    BODIES.map((body, place) => JSON.stringify({ custom_id: 'ab'[place], method: 'POST', body })).join('\n'),
    ['a', 1, 'b', 2],
  ],
  [
    'bodies with a custom_id',
    BODIES.map((body, place) => JSON.stringify({ custom_id: place, ...body })).join('\n'),
    ['0', 1, '1', 2],
  ],
]) {
  test(`it reads ${String(name)}`, async () => {
    const entries = await read(text);
    expect(entries.map(({ request }) => request.body)).to.deep.equal(BODIES);
    expect(entries.flatMap(({ id, line }) => [id, line])).to.deep.equal(places);
  });
}

test('one body may take many lines, indented or not', async () => {
  for (const text of [JSON.stringify(BODIES[0], null, 2), JSON.stringify(BODIES[0], null, 1).replaceAll(/^ +/gm, '')])
    expect(summaryOf(await read(text))).to.deep.equal([['1', 1, BODIES[0]]]);
});

test('the route follows from the line, or else from the body', async () => {
  const routes = [
    ['/v1/chat/completions', { messages: [] }],
    ['/v1/messages', { system: 'a', messages: [] }],
    ['/v1/messages', { custom_id: 'a', params: { messages: [] } }],
    ['/completion', { prompt: 'a' }],
    ['/v1/completions', { prompt: 'a', max_tokens: 1 }],
    ['/infill', { prompt: '', input_prefix: 'a' }],
    ['/v1/responses', { input: 'a', max_output_tokens: 1 }],
    ['/v1/embeddings', { input: ['a'] }],
    ['/v1/rerank', { query: 'a', documents: [] }],
    ['/v1/responses', { url: 'https://elsewhere.invalid/v1/responses', body: { input: 'a' } }],
  ];
  const entries = await read(JSON.stringify(routes.map(([, line]) => line)));
  expect(entries.map(({ request }) => request.route)).to.deep.equal(routes.map(([route]) => route));
});

for (const [line, message] of [
  ['{"prompt": "cut', /not valid JSON.*cut-off/],
  ['# a comment', /not valid JSON/],
  ['"only text"', /not valid JSON|is not a request/],
  ['{"question": "a"}', /no "messages", "prompt" or "input".*Add one/],
  ['{"custom_id": "1", "prompt": "a"}', /"1" also names the request on line 1/],
  ['{"custom_id": {}, "prompt": "a"}', /"custom_id" is not a name/],
  ['{"method": "GET", "url": "/health"}', /only POST/],
  ['{"url": "/slots/0?action=erase", "body": {}}', /is not a route for completions/],
  ['{"url": "//elsewhere.invalid/completion", "body": {"prompt": "a"}}', /is not a route.*"\/completion"/],
  ['{"body": "{}"}', /its body is not an object/],
]) {
  test(`the line ${line} is named, with its cause`, async () => {
    expect(await mistakeIn(LINES.replace('\n', `\n${line}\n`)))
      .to.match(/^r:2: [^\n]*$/)
      .and.match(message);
  });
}

test('every bad line is named at once, in an array too, and an empty file is no pass', async () => {
  expect((await mistakeIn(`{}\n${LINES}\n{"a"`)).match(/^r:\d+/gm)).to.deep.equal(['r:1', 'r:4']);
  expect(await mistakeIn('[\n{"prompt": "a"},\n3\n]')).to.match(/^r:3: 3 is not a request/);
  for (const text of ['', '\n', '[]']) expect(await mistakeIn(text)).to.match(/^r: holds no request/);
});

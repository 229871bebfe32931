import { once } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';
import { request } from 'undici';

import { lockstep, scratch, startLockstep } from '../helpers/lockstep.js';
import { startLlama } from '../helpers/running-servers.js';
import { chat, onRequests, verdictsOf } from './requests.js';

const KEY = 'sk-never-written-12345';
const HELLO = chat('Hello', { temperature: 0, max_tokens: 4 });

/** `finish` sends Ctrl-C, and gives what it printed and wrote. */
async function startRecording(context, url, cwd = scratch()) {
  const child = startLockstep(['record', '--url', url, '--out', 'my.jsonl'], { cwd });
  context.after(() => child.kill());
  const [opening] = await once(child.stdout, 'data');
  const finish = async () => {
    child.kill('SIGINT');
    const { all } = await child;
    return { all, text: readFileSync(join(cwd, 'my.jsonl'), 'utf8') };
  };
  return { url: /http:\/\/127\.0\.0\.1:\d+/.exec(opening)[0], cwd, finish };
}

const post = (url, body, headers) => request(url, { method: 'POST', body: JSON.stringify(body), headers, reset: true });

test('what passes through is checked with no edit, and no key is written', async (context) => {
  const server = await startLlama({ model: 'small', flags: ['-np', '1', '--api-key', KEY] });
  context.after(server.stop);
  const { url, cwd, finish } = await startRecording(context, server.url);
  const signed = { authorization: `Bearer ${KEY}` };
  const statuses = [];
  for (const [path, body, headers] of [
    [`/v1/chat/completions?key=${KEY}`, HELLO, signed],
    ['/v1/completions', { prompt: `My key is ${KEY}`, temperature: 0, max_tokens: 4, stream: true }, signed],
    ['/tokenize', { content: 'a' }, signed],
    ['/tokenize', { content: 'a' }, {}],
  ]) {
    const reply = await post(url + path, body, headers);
    await reply.body.dump();
    statuses.push(reply.statusCode);
  }
  expect(statuses).to.deep.equal([200, 200, 200, 401]);
  const { all, text } = await finish();
  expect(all).to.include('Recorded 2 requests').and.include('/tokenize are passed on and not recorded');
  expect(all + text).to.not.include(KEY);
  expect(JSON.parse(text.split('\n')[0])).to.deep.equal({ url: '/v1/chat/completions', body: HELLO });
  expect(statSync(join(cwd, 'my.jsonl')).mode & 0o077).to.equal(0);
  const result = await onRequests('check', [], { cwd });
  expect(verdictsOf(result), result.all).to.deep.equal(['stable', 'stable']);
});

test('a stream comes through byte for byte before it has ended, and a client that leaves ends it', async (context) => {
  const piece = Buffer.from('data: 日本').subarray(0, -1);
  const server = createServer((_, outgoing) => outgoing.writeHead(201, { 'x-own': 'kept' }).write(piece));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  context.after(() => server.close());
  const { url } = await startRecording(context, `http://127.0.0.1:${server.address().port}`);
  const [[, outgoing], reply] = await Promise.all([once(server, 'request'), post(`${url}/v1/chat/completions`, HELLO)]);
  const closed = once(outgoing, 'close');
  for await (const chunk of reply.body) {
    expect([reply.statusCode, reply.headers['x-own'], chunk]).to.deep.equal([201, 'kept', piece]);
    break;
  }
  await closed;
});

test('it adds to an earlier file, says when the server is gone, and answers to no foreign name', async (context) => {
  const server = await startLlama({ model: 'small' });
  const earlier = '{"prompt": "Earlier"}';
  const { url, finish } = await startRecording(context, server.url, scratch({ 'my.jsonl': earlier }));
  await server.stop();
  const gone = await post(`${url}/v1/chat/completions`, HELLO);
  const foreign = await post(`${url}/v1/chat/completions`, HELLO, { host: 'elsewhere.invalid' });
  expect([gone.statusCode, foreign.statusCode]).to.deep.equal([502, 403]);
  const { all, text } = await finish();
  expect(all).to.include('Check that the server is running');
  expect(text).to.equal(`${earlier}\n${JSON.stringify({ url: '/v1/chat/completions', body: HELLO })}\n`);
});

test('a file that is not JSON Lines is left as it is', async () => {
  const cwd = scratch({ 'requests.jsonl': 'My notes' });
  const { code, stderr } = await lockstep(['record', '--url', 'http://127.0.0.1:1'], { cwd });
  expect([code, readFileSync(join(cwd, 'requests.jsonl'), 'utf8')]).to.deep.equal([2, 'My notes']);
  expect(stderr).to.match(/^requests\.jsonl: .*--out/);
});

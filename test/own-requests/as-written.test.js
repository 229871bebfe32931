// What a user wrote reaches the wire, the pin and the comparison as it was written.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';
import { check } from 'llama-lockstep';

import { calling, startEcho } from '../helpers/echo.js';
import { lockstep, runOn, scenario, scratch } from '../helpers/lockstep.js';
import { refusalOf } from '../helpers/refusal.js';
import { chat, linesOf, onRequests, pinsIn, verdictsOf } from './requests.js';

const HELLO = chat('Hello', { seed: 1 });
const SCHEMA = '"response_format":{"properties":{"name":{"minimum":1.0},"2024":{"const":12345678901234567890},"7":{}}}';
const sentTo = ({ calls }) => calls.filter(({ body }) => body).map(({ text }) => text);
const against = ({ out }) => ['--against', join(out, 'answers.jsonl')];

test('long numbers and the order of keys reach the server, from a file and from its bundle and feature', async (context) => {
  const echo = await startEcho(context, { edit: (choice, _call, nth) => void (choice.message.content += nth) });
  const line = `{"messages":[{"role":"user","content":"Hi"}],"max_tokens":9,"seed":1,"user_id":1234567890123456789,"temperature":1.0,${SCHEMA}}`;
  const { out, scenarios } = await onRequests('check', [], { url: echo.url, cwd: scratch({ 'my.jsonl': line }) });
  const bundle = join(out, scenarios[0].bundle);
  for (const args of [[], ['replay', bundle], ['run', bundle.replace(/bundles(.*)json$/, 'features$1feature')]]) {
    if (args.length > 0) await lockstep([...args, '--url', echo.url, '--rate', '1000', '--allow-disruptive']);
    const sent = sentTo(echo).filter((text) => text.includes('"Hi"}]'));
    expect(sent, args[0]).to.not.deep.equal([]);
    for (const text of sent) expect(text, args[0]).to.include(line.slice(1, -1));
    echo.calls.length = 0;
  }
});

test('a seed of 19 digits is sent whole, from a file and as a BigInt', async (context) => {
  const echo = await startEcho(context);
  const cwd = scratch({ 'my.jsonl': '{"prompt": "Hi", "max_tokens": 4, "seed": 1234567890123456789}' });
  await onRequests('check', [], { url: echo.url, cwd });
  await check([{ ...HELLO, seed: 1234567890123456789n }], { url: echo.url, rate: 1000, rounds: 2, out: scratch() });
  expect([...new Set(sentTo(echo).map((text) => /"seed":(\d+)/.exec(text)[1]))]).to.deep.equal(['1234567890123456789']);
});

test("a step's fields keep their spelling and order", async (context) => {
  const echo = await startEcho(context);
  const steps = [`Given a request to "/v1/completions" with {"prompt": "Hi", "top_p": 1.0}`, `And it has {${SCHEMA}}`];
  const { all } = await runOn(echo.url, scenario(...steps, 'When the request is sent', 'Then every reply is whole'));
  expect(sentTo(echo)[0], all).to.include('"top_p":1.0').and.include(SCHEMA);
});

test('a call whose long number changes in its last digits varies, and is pinned with every digit', async (context) => {
  const edit = (choice, _call, nth) => calling(choice, `{"to": 1234567890123456${700 + (nth % 50)}, "2": 1, "1": 2}`);
  const result = await onRequests('check', [HELLO], await startEcho(context, { edit }));
  expect([result.code, ...verdictsOf(result)], result.all).to.deep.equal([1, 'varies']);
  expect(readFileSync(join(result.out, 'answers.jsonl'), 'utf8')).to.include('{"to":1234567890123456701,"2":1,"1":2}');
});

const CALL = '{"to": 1234567890123456789}';
for (const [change, [before, after]] of Object.entries({
  'arguments that are encoded twice': [
    (choice) => calling(choice, CALL),
    (choice) => calling(choice, JSON.stringify(CALL)),
  ],
  'another last digit': [(choice) => calling(choice, CALL), (choice) => calling(choice, CALL.replace('9}', '8}'))],
  'another ending': [() => {}, (choice) => void (choice.finish_reason = 'length')],
})) {
  test(`an answer with ${change} is not the pinned one, and its bundle says so`, async (context) => {
    const [old, now] = await Promise.all([before, after].map((edit) => startEcho(context, { edit })));
    const request = { ...HELLO, max_tokens: 4 };
    const pinned = await onRequests('check', [request], old);
    const { code, all, out, scenarios } = await onRequests('check', [request], { url: now.url, args: against(pinned) });
    expect([code, all.includes('1 of 1 text changed')], all).to.deep.equal([1, true]);
    const replayOn = ({ url }) => lockstep(['replay', join(out, scenarios[0].bundle), '--url', url]);
    expect((await replayOn(now)).stdout).to.include('The recorded finding showed again');
    expect((await replayOn(old)).stdout).to.include('did not show');
  });
}

test('an ending that changes from call to call varies', async (context) => {
  const edit = (choice, _call, nth) => void (choice.finish_reason = nth === 3 ? 'length' : 'stop');
  const result = await onRequests('check', [{ ...HELLO, max_tokens: 4 }], await startEcho(context, { edit }));
  expect([result.code, ...verdictsOf(result)], result.all).to.deep.equal([1, 'varies']);
});

test('requests that name two served models go each to its own, and keep their pins when reordered', async (context) => {
  const edit = (choice, { body }) => void (choice.message.content += ` from ${body.model}`);
  const { url } = await startEcho(context, { edit, models: ['a', 'b', 'c'] });
  const requests = ['a', 'b'].map((model) => ({ ...HELLO, model }));
  const pinned = await onRequests('check', requests, { url });
  expect(pinned.code, pinned.all).to.equal(0);
  expect(pinsIn(pinned.out).map(({ content }) => content)).to.deep.equal(['Re: Hello from a', 'Re: Hello from b']);
  const again = await onRequests('check', requests.toReversed(), {
    url,
    args: [...against(pinned), '--served-model', 'a'],
  });
  expect([again.code, again.all.includes('0 of 2 texts changed')], again.all).to.deep.equal([0, true]);
});

test('requests that differ only in a model that is not listed keep their pins when reordered', async (context) => {
  const { url } = await startEcho(context, { edit: (choice, { body }) => void (choice.message.content += body.model) });
  const requests = ['x', 'y'].map((model) => ({ ...HELLO, model }));
  const pinned = await onRequests('check', requests, { url });
  const { report, all } = await onRequests('check', requests.toReversed(), { url, args: against(pinned) });
  expect(
    report.requests.map((row) => row.pinned),
    all,
  ).to.deep.equal(['same', 'same']);
});

test('a pinned answer whose request is gone is no pass', async (context) => {
  const { url } = await startEcho(context);
  const pinned = await onRequests('check', [HELLO, chat('Bye', { seed: 1 })], { url });
  const { code, all } = await onRequests('check', [HELLO], { url, args: against(pinned) });
  expect([pinned.code, code], all).to.deep.equal([0, 3]);
  expect(all).to.include('No request was found for 1 pinned answer: 2');
});

test('with no sign that requests ran at once, none is called stable', async (context) => {
  const result = await onRequests('check', [HELLO], await startEcho(context, { overlaps: false }));
  expect([result.code, ...verdictsOf(result)], result.all).to.deep.equal([3, 'inconclusive']);
  expect(result.all).to.include('nothing shows that requests ran at once');
});

for (const [status, says] of [
  [500, 'A made-up request got 500'],
  [400, 'it never followed a request that starts as it does'],
]) {
  test(`a request whose made-up traffic gets ${status} is not called stable`, async (context) => {
    const refusal = { status, body: { error: { message: 'No.' } } };
    const edit = (_choice, { body }) => (body.messages.at(-1).content === 'Hello' ? undefined : refusal);
    const result = await onRequests('check', [HELLO], await startEcho(context, { edit }));
    expect([result.code, result.all.includes(says)], result.all).to.deep.equal([3, true]);
  });
}

test('too many requests are refused before any is read', async () => {
  for (const text of [linesOf(Array(20_001).fill({})), JSON.stringify(Array(20_001).fill({}))]) {
    const { code, stderr } = await lockstep(['check', 'my.jsonl'], { cwd: scratch({ 'my.jsonl': text }) });
    expect([code, stderr]).to.deep.equal([2, 'my.jsonl: holds more than the limit of 20000 requests. Split it.']);
  }
});

test('check() refuses endless rounds and a request that holds itself', async () => {
  const [cycle, out] = [{ ...HELLO }, scratch()];
  cycle.self = cycle;
  expect(await refusalOf(check([HELLO], { rounds: 1e9, out }))).to.match(/1000[^]*rounds/);
  expect(await refusalOf(check([cycle], { out }))).to.match(/^requests\[0\]: it holds itself/);
});

for (const [name, bytes] of Object.entries({
  'one Windows-1252 byte': [0xe9],
  GBK: [0xc4, 0xe3, 0xba, 0xc3],
  'Shift-JIS': [0x82, 0xb1, 0x82, 0xf1],
  'Windows-1251': [0xcf, 0xf0, 0xe8],
})) {
  test(`a file with ${name} in it is refused by its line`, async () => {
    const text = Buffer.concat(
      [`${linesOf([chat('Grüße')])}{"prompt": "`, bytes, '"}\n'].map((part) => Buffer.from(part)),
    );
    const { code, stderr } = await lockstep(['check', 'my.jsonl'], { cwd: scratch({ 'my.jsonl': text }) });
    expect(code).to.equal(2);
    expect(stderr).to.match(/^my\.jsonl:2: .*save it as UTF-8/);
  });
}

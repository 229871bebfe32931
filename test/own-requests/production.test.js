// A request by itself meets what it would meet in production, and its row says how sure that is.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';

import { lockstep } from '../helpers/lockstep.js';
import { forward, startLlama, startStandIn } from '../helpers/running-servers.js';
import { chat, linesOf, onRequests, pinsIn, prompts, verdictsOf } from './requests.js';

const check = (requests, options) => onRequests('check', requests, options);
const SYSTEM = { role: 'system', content: 'Be brief.' };
const asking = (content, fields) => ({ ...fields, messages: [SYSTEM, { role: 'user', content }] });
const GREEDY = asking('When is the boat?', { temperature: 0, max_tokens: 200, ignore_eos: true });
const ONE_SLOT = { model: 'Q4_0', flags: ['-np', '1'] };

async function textOf(url, body) {
  const reply = await forward(url, { path: '/v1/chat/completions', text: JSON.stringify(body) });
  return JSON.parse(reply.body).choices[0].message.content;
}

test('a lone chat varies on one slot, as plain calls do after another question under its system prompt', async (context) => {
  const { url, stop } = await startLlama({ ...ONE_SLOT, flags: [...ONE_SLOT.flags, '--cache-ram', '0'] });
  context.after(stop);
  const texts = new Set([await textOf(url, GREEDY)]);
  for (let words = 1; words < 40 && texts.size === 1; words++) {
    await textOf(url, asking(`When is ${'a car '.repeat(words)}`, { max_tokens: 1, cache_prompt: false }));
    texts.add(await textOf(url, GREEDY));
  }
  expect(texts.size).to.equal(2);

  const { code, all, report } = await check([GREEDY], ONE_SLOT);
  expect([code, report.requests[0].verdict, report.requests[0].cause], all).to.deep.equal([1, 'varies', 'drift']);
  expect(all).to.match(/cheapest known cure.*: --no-cache-prompt\n.*lockstep tune my\.jsonl .*-np 1$/m);
});

test('on a running server it varies each time, with one first answer, and its bundle replays there', async (context) => {
  const { url, stop } = await startLlama(ONE_SLOT);
  context.after(stop);
  const results = [await check([GREEDY], { url }), await check([GREEDY], { url })];
  expect(results.flatMap(verdictsOf), results[1].all).to.deep.equal(['varies', 'varies']);
  const [first, second] = results.map(({ out }) => pinsIn(out)[0].content);
  expect(second).to.equal(first);
  const bundle = join(results[1].out, results[1].report.requests[0].bundle);
  const replay = await lockstep(['replay', bundle, '--url', url, '--rate', '1000', '--allow-disruptive']);
  expect(replay.stdout, replay.all).to.include('finding showed again');
});

test('with no cache it is stable, and its row bounds how often it could vary', async () => {
  const { code, all, report } = await check([{ ...GREEDY, max_tokens: 8 }], {
    ...ONE_SLOT,
    flags: ['-np', '1', '--no-cache-prompt'],
  });
  const [{ conditions, bound, drift }] = report.requests;
  const calls = Object.values(conditions).reduce((sum, { tried }) => sum + tried, 0);
  expect([code, drift], all).to.deep.equal([0, 0]);
  expect((1 - bound) ** calls).to.be.closeTo(0.05, 0.005);
  expect(all).to.match(new RegExp(`^✓ 1 +stable .* ${calls} +< \\d+% +0 `, 'm'));
});

test('a context that is too small for its slots is advice, and no bug', async () => {
  const request = {
    prompt: Array.from({ length: 692 }, (_, place) => 10 + (place % 80)),
    temperature: 0,
    n_predict: 4,
  };
  const { code, all } = await check([request], { flags: [] });
  expect(code, all).to.equal(0);
  expect(all).to.match(/context of 2048 tokens is too small for 4 requests at once.*-c 2784 or -np 2/);
});

test('the server takes the traffic that is made up for every route', async () => {
  const user = { role: 'user', content: [{ type: 'text', text: 'Hello' }] };
  const bodies = [
    { messages: [SYSTEM, user, { role: 'assistant', content: 'Well' }], max_tokens: 2 },
    { system: 'Be brief.', messages: [user], max_tokens: 2 },
    { input: 'Hello', max_output_tokens: 2 },
    { input_prefix: 'ba be', input_suffix: 'bi bo', n_predict: 2 },
    { prompt: [300, 301, 302], n_predict: 2 },
    { prompt: ['ba', 'be bi'], max_tokens: 2 },
  ].map((body) => ({ ...body, temperature: 0 }));
  const flags = ['-np', '1', '--no-cache-prompt'];
  const { code, all } = await check(bodies, { model: 'infill', flags, args: ['--rounds', '18'] });
  expect([code, all.includes('made-up')], all).to.deep.equal([0, false]);
});

test('a seed that its route drops is named, with what to do', async () => {
  const { code, all, report } = await check([
    { url: '/v1/messages', body: chat('Hello', { seed: 1, temperature: 1 }) },
  ]);
  expect([code, report.requests[0].verdict], all).to.deep.equal([1, 'unseeded']);
  expect(all).to.include('Its seed has no effect at /v1/messages').and.include('start the server with a seed');
});

for (const [refusal, status, most] of [
  ['refuses probabilities with 400', 400, 0],
  ['refuses them with 403', 403, 0],
  ['allows only five', 400, 5],
]) {
  test(`a service that ${refusal} still gets a verdict`, async (context) => {
    const real = await startLlama({ model: 'small', flags: ['-np', '1'] });
    const front = await startStandIn((call) =>
      call.body?.top_logprobs > most
        ? { status, body: { error: { message: 'You may not ask for that.' } } }
        : forward(real.url, call),
    );
    context.after(front.stop);
    context.after(real.stop);
    const { code, all, report } = await check([chat('Hello', { temperature: 0, max_tokens: 4 })], front);
    expect([code, report?.requests[0].closestCall !== undefined], all).to.deep.equal([0, most > 0]);
    expect(all).to.include('went on with fewer or none');
  });
}

const TEXTS = [{ input: 'The tide came in' }, { input: 'A list of things to pack for a week away' }];
const ENCODING = { model: 'encoder', flags: ['-np', '4', '--embeddings'] };
const TOLERANT = ['--tolerance', '0.01'];

function movedBy(pin, amount) {
  const bytes = Buffer.from(pin.values, 'base64');
  bytes.writeFloatLE(bytes.readFloatLE(0) + amount, 0);
  return { ...pin, values: bytes.toString('base64') };
}

test('vectors that move are stable only within a tolerance, and both rows give the distance', async () => {
  const [strict, tolerant] = [await check(TEXTS, ENCODING), await check(TEXTS, { ...ENCODING, args: TOLERANT })];
  expect(verdictsOf(strict), strict.all).to.include('varies');
  expect(strict.all)
    .to.match(/Its values moved by up to \d/)
    .and.include('--tolerance')
    .and.not.include('texts,');
  expect([tolerant.code, ...verdictsOf(tolerant)], tolerant.all).to.deep.equal([0, 'stable', 'stable']);
  expect(Math.max(...tolerant.report.requests.map(({ drift }) => drift))).to.be.within(Number.MIN_VALUE, 0.01);
});

test('a pinned vector shows how far it moved, and one that is only a hash still opens', async () => {
  const options = { ...ENCODING, flags: ['-np', '1', '--embeddings'] };
  const { cwd, out } = await check(TEXTS.slice(0, 1), options);
  const [whole] = pinsIn(out);
  const [hashed, other] = [
    { ...whole, values: undefined },
    { ...whole, vector: 'another' },
  ];
  for (const [pin, args, code, pinned, distance] of [
    [movedBy(other, 0.004), TOLERANT, 0, 'same', 0.004],
    [movedBy(other, 0.04), TOLERANT, 1, 'changed', 0.04],
    [hashed, [], 0, 'same'],
    [{ ...hashed, vector: 'another' }, [], 1, 'changed'],
    [{ ...hashed, vector: 'another' }, TOLERANT, 3, 'not compared'],
  ]) {
    writeFileSync(join(cwd, 'pin.jsonl'), linesOf([pin]));
    const result = await check([], { ...options, cwd, args: ['--against', 'pin.jsonl', ...args] });
    const [row] = result.report.requests;
    expect([result.code, row.pinned], result.all).to.deep.equal([code, pinned]);
    expect(row.fromPin ?? 0).to.be.closeTo(distance ?? 0, 1e-6);
  }
});

test('logprobs that a request asks for are pinned, and judged only with a tolerance', async () => {
  const options = { flags: ['-np', '1', '--no-cache-prompt'] };
  const { cwd, out } = await check(prompts(1, { temperature: 0, n_probs: 2 }), options);
  writeFileSync(join(cwd, 'pin.jsonl'), linesOf([movedBy(pinsIn(out)[0], 0.04)]));
  for (const [args, code] of [
    [[], 0],
    [TOLERANT, 1],
  ]) {
    const result = await check([], { ...options, cwd, args: ['--against', 'pin.jsonl', ...args] });
    expect([result.code, result.all.includes('moved 0.04')], result.all).to.deep.equal([code, true]);
  }
});

test('--sample sends fewer requests, and says so', async () => {
  const { all, report } = await check(prompts(50, { temperature: 0, n_predict: 2 }), { args: ['--sample', '2'] });
  expect(report.requests, all).to.have.length(2);
  expect(all).to.include('2 of 50 requests');
});

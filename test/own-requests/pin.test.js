import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';

import { lockstep, serverPath } from '../helpers/lockstep.js';
import { chat, linesOf, onRequests, pinsIn, prompts } from './requests.js';

const LONE = ['-np', '1', '--no-cache-prompt'];
const REQUESTS = [...prompts(3, { n_predict: 48, temperature: 1 }), chat('No seed')];
const check = (requests, options) => onRequests('check', requests, { flags: LONE, model: 'Q4_0', ...options });
const pinned = await check(REQUESTS);
const PIN = join(pinned.out, 'answers.jsonl');
const against = (requests, options) => check(requests, { args: ['--against', PIN], ...options });

test('a build changes none of its own answers, and writes the same file again', async () => {
  const { report, stdout, out } = await against(REQUESTS);
  expect(report.changed).to.deep.equal([]);
  expect(stdout).to.include('0 of 3 texts changed').and.include('The set-up is the same');
  expect(readFileSync(join(out, 'answers.jsonl'), 'utf8')).to.equal(readFileSync(PIN, 'utf8'));
});

test('another quantisation changes them, with each diff, the set-up and a bundle that replays', async () => {
  const { code, report, stdout, out } = await against(REQUESTS.slice(0, 3), { model: 'Q8_0' });
  const [before, after] = [pinsIn(pinned.out), pinsIn(out)];
  const differing = after.filter(({ content }, place) => content !== before[place].content).map(({ id }) => id);
  expect(differing).to.not.deep.equal([]);
  expect([code, report.changed.map(({ id }) => id)]).to.deep.equal([1, differing]);
  expect(stdout)
    .to.include(`${differing.length} of 3 texts changed`)
    .and.include(`  ${differing.length} changed`)
    .and.match(/^ +pinned +.*\[.*\n +now +.*\[/m);
  expect(report.notes.filter((note) => note.includes('set-up')).join('\n')).to.match(
    /^The set-up differs in its model: [^\n]*$/,
  );
  // The fourth request had no seed, and so no answer was pinned for it.
  expect(stdout).to.not.include('No request was found');
  const { bundle } = report.requests.find(({ id }) => id === differing[0]);
  const replay = await lockstep(['replay', join(out, bundle), '--server', await serverPath()]);
  expect(replay.stdout).to.include('The recorded finding showed again');
});

test('a request is found again after its line has moved, and a new one is no pass', async () => {
  const { code, report } = await against([...prompts(1, { prompt: 'A new one' }), ...REQUESTS.slice(0, 3)]);
  expect(report.requests.map((row) => row.pinned)).to.deep.equal(['not compared', 'same', 'same', 'same']);
  expect(code).to.equal(3);
});

test('the pinned file outlives a check that writes into its folder', async () => {
  const { cwd, out } = await check(REQUESTS.slice(0, 1));
  const edited = linesOf(pinsIn(out).map((pin) => ({ ...pin, content: 'Edited' })));
  writeFileSync(join(out, 'answers.jsonl'), edited);
  const { code } = await check([], { cwd, args: ['--against', 'runs/latest/answers.jsonl'] });
  expect([code, readFileSync(join(out, 'answers.jsonl'), 'utf8')]).to.deep.equal([1, edited]);
  expect(pinsIn(out, 'answers.new.jsonl')[0].content).to.equal(pinsIn(pinned.out)[0].content);
});

test('calls and thoughts are pinned as parts, with no id, and a changed argument shows', async () => {
  const parameters = { type: 'object', properties: { city: { type: 'string' }, days: { type: 'integer' } } };
  const request = chat('Go', {
    temperature: 0,
    max_tokens: 64,
    tools: [{ type: 'function', function: { name: 'weather', parameters } }],
  });
  const options = { model: 'caller', flags: [...LONE, '--jinja'] };
  const { code, all, out, cwd } = await check([request, { ...request, stream: true }], options);
  const [whole, streamed] = pinsIn(out);
  expect([code, whole.ending], all).to.deep.equal([0, 'calls']);
  expect(whole.calls[0]).to.have.all.keys('name', 'arguments');
  expect(streamed.calls).to.deep.equal(whole.calls);
  writeFileSync(
    join(cwd, 'pin.jsonl'),
    linesOf([{ ...whole, calls: [{ ...whole.calls[0], arguments: { city: 'Else' } }] }, streamed]),
  );
  const { report } = await check([], { ...options, cwd, args: ['--against', 'pin.jsonl'] });
  expect(report.changed.map(({ id, difference }) => [id, difference.part])).to.deep.equal([['1', 'calls']]);
});

test('a file that is no pin is refused with its line', async () => {
  const { code, stderr } = await check(REQUESTS, { args: ['--against', 'my.jsonl'] });
  expect(code).to.equal(2);
  expect(stderr).to.match(/^my\.jsonl:1: this is not a pinned answer.*answers\.jsonl/);
});

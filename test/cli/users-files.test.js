// A user's file gives way only to a whole, good result, and only if it is ours.
import { chmodSync, existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';
import { execa } from 'execa';

import { startEcho } from '../helpers/echo.js';
import { FAILING, PASSING } from '../helpers/features.js';
import { lockstep, readJson, runFeature, scenario, scratch, serverPath, startLockstep } from '../helpers/lockstep.js';

import { wrapper } from '../helpers/wrappers.js';
import { chat, linesOf, onRequests } from '../own-requests/requests.js';

const server = await serverPath();
const read = (...parts) => readFileSync(join(...parts), 'utf8');
const listOf = (...ids) =>
  JSON.stringify({ format: 1, known: ids.map((id) => ({ scenario: id, kind: 'state', reason: 'Mine' })) });

test('--update-known on shipped scenarios keeps the entries that it could not judge, and the mode of the file', async () => {
  const mine = ['mine/one', 'seeds/one-of-my-own', '*/greedy*'];
  const cwd = scratch({ 'known.json': listOf(...mine) });
  chmodSync(join(cwd, 'known.json'), 0o660);
  const { code, all } = await lockstep(
    ['run', '--tags', '@reference', '--server', server, '--update-known', 'known.json'],
    { cwd },
  );
  expect(code, all).to.equal(0);
  expect(readJson(join(cwd, 'known.json')).known.map((entry) => entry.scenario)).to.deep.equal(mine);
  expect(statSync(join(cwd, 'known.json')).mode & 0o777).to.equal(0o660);
});

test('a run that updates a known list keeps what another run has added meanwhile', async () => {
  const cwd = scratch({ 'a.feature': scenario(...FAILING), 'added.json': listOf('b/one') });
  const meanwhile = await wrapper(`cp ${cwd}/added.json ${cwd}/known.json; exec "$real" "$@"`);
  await lockstep(['run', 'a.feature', '--server', meanwhile, '--update-known', 'known.json'], { cwd });
  expect(readJson(join(cwd, 'known.json')).known.map((entry) => entry.scenario)).to.deep.equal(['b/one', 'a/one']);
});

test('pins outlive a check that the server refuses, and one that is interrupted', async (context) => {
  const cwd = scratch({ 'my.jsonl': linesOf(['a', 'b', 'c'].map((text) => chat(text, { seed: 1 }))) });
  const args = ['--out', 'pins'];
  const echo = await startEcho(context);
  await onRequests('check', [], { url: echo.url, cwd, args });
  const pins = read(cwd, 'pins/answers.jsonl');
  const refusing = await startEcho(context, { edit: () => ({ status: 400, body: { error: 'No' } }) });
  const { all } = await onRequests('check', [], { url: refusing.url, cwd, args });
  expect(read(cwd, 'pins/answers.jsonl'), all).to.equal(pins);
  expect(all).to.include('answers.jsonl was left as it is');

  let child;
  const stall = () => (child.kill('SIGINT'), new Promise(() => {}));
  const stalling = await startEcho(context, { edit: (_choice, _call, nth) => (nth > 1 ? stall() : undefined) });
  child = startLockstep(['check', 'my.jsonl', '--url', stalling.url, ...args], { cwd });
  expect((await child).exitCode).to.equal(130);
  expect(read(cwd, 'pins/answers.jsonl')).to.equal(pins);
});

test('replay and judge, as the reports print them, leave the run that they came from', async () => {
  const { cwd, out, stdout, scenarios } = await runFeature(scenario(...FAILING));
  const before = ['run.json', 'report.html', scenarios[0].bundle].map((name) => read(out, name));
  const [, ...words] = /lockstep replay .*/.exec(stdout)[0].split(' ');
  for (const args of [words, ['judge', words[1]]]) {
    const again = await lockstep(args, { cwd });
    expect([again.code, readJson(join(out, args[0], 'run.json')).command]).to.deep.equal([1, args[0]]);
  }
  expect(['run.json', 'report.html', scenarios[0].bundle].map((name) => read(out, name))).to.deep.equal(before);
});

test('a file of the same name that is not ours is neither deleted nor replaced', async () => {
  const files = { 'docs/summary.md': '# Mine', 'docs/issue.md': 'Mine too', 'docs/tune.json': '{"mine": true}' };
  const { cwd, out, scenarios } = await runFeature(scenario(...FAILING), { files });
  for (const args of [
    ['run', '--tgas', '@seeds'],
    ['run', 'my.feature', '--server', server],
    ['explain', join(out, scenarios[0].bundle), '--server', server],
    ['tune', 'my.jsonl'],
  ]) {
    const { code, stderr } = await lockstep([...args, '--out', 'docs'], { cwd });
    expect(
      [code, ...Object.keys(files).map((name) => existsSync(join(cwd, name)) && read(cwd, name))],
      stderr,
    ).to.deep.equal([2, ...Object.values(files)]);
    if (!args.includes('--tgas')) expect(stderr).to.include('Lockstep did not write this file');
  }
});

test("explain puts its model beside a user's model of that name, and its script prints no escape code", async () => {
  const noisy = await wrapper(
    String.raw`[ -z "$NOISY" ] || { printf '\033[2J\302\233wiped\n'; exit 1; }; exec "$real" "$@"`,
  );
  const steps = [...PASSING.slice(0, -1), 'Then every text is "another"'];
  const { cwd, out, scenarios } = await runFeature(scenario(...steps), { files: { 'case/model.gguf': 'Mine' } });
  const { code, all } = await lockstep(
    ['explain', join(out, scenarios[0].bundle), '--server', server, '--out', 'case'],
    { cwd },
  );
  const script = await execa('sh', ['case/repro.sh', noisy], { cwd, env: { NOISY: '1' }, reject: false, all: true });
  expect(script.all).to.include('?[2J?wiped');
  expect([code, read(cwd, 'case/model.gguf'), readJson(join(cwd, 'case/explain.json')).script], all).to.deep.equal([
    0,
    'Mine',
    'confirmed',
  ]);
});

test('a whole run outlives the refused and the partial ones that follow it', async () => {
  const { cwd, out } = await runFeature(scenario(...PASSING));
  const whole = read(out, 'run.json');
  writeFileSync(join(cwd, 'broken'), '#!/bin/sh\nexit 1\n', { mode: 0o755 });
  for (const args of [['--tgas'], ['--server', './broken'], ['--server', './broken']]) {
    expect((await lockstep(['run', 'my.feature', ...args], { cwd })).code).to.equal(2);
    expect(read(out, 'run.previous.json')).to.equal(whole);
  }
});

import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';
import { execa } from 'execa';

import { explanationSchema } from '#support/core/explanation.js';

import { SMALL } from '../helpers/features.js';
import { playOne } from '../helpers/in-process.js';
import {
  lockstep,
  LONG,
  readJson,
  runFeature,
  scenario,
  scratch,
  serverPath,
  startLockstep,
} from '../helpers/lockstep.js';

const scale = (value) => `{"lora": [{"id": 0, "scale": ${value}}], "cache_prompt": true, "n_predict": 4}`;
const LEAK = scenario(
  SMALL,
  'And the adapter A is loaded',
  `And a prompt "Write a story" with ${scale(1)}`,
  `And a prompt "Name three rivers" with ${scale(0)}`,
  `And a prompt "Count the ships" with ${scale(0)}`,
  `And a prompt "Write a story" with ${scale(0)}`,
  'When the requests are sent one after another',
  'Then each answer is the same as alone, bit for bit',
);
const KEY = 'key-that-must-not-leak';

async function bundleOf(feature, build, args) {
  const { out, scenarios } = await runFeature(feature, { build, args });
  return join(out, scenarios[0].bundle);
}

const leakBundle = await bundleOf(LEAK, 'b6999', ['--', '--api-key', KEY]);

test('the adapter leak shrinks to three requests, with its cures and files that work by themselves', LONG, async () => {
  const { code, all, out } = await lockstep([
    'explain',
    leakBundle,
    '--server',
    await serverPath('b6999'),
    '--',
    '--api-key',
    KEY,
  ]);
  expect(code, all).to.equal(0);
  const explanation = explanationSchema.parse(readJson(join(out, 'explain.json')));
  expect(explanation).to.include({ requests: 3, requestsBefore: 4, script: 'confirmed', partial: false });
  expect(explanation.cures).to.have.deep.members([
    { serverFlags: ['--cache-ram', '0'], requestFields: {} },
    { serverFlags: [], requestFields: { cache_prompt: false } },
  ]);
  const read = (name) => readFileSync(join(out, name), 'utf8');
  expect(read('issue.md')).to.contain('--lora adapter-0.gguf').and.contain('- `--cache-ram 0`');
  expect(read('issue.md').match(/^#{1,3} [A-Z].*/gm)).to.deep.equal([
    '# Misc. bug: llama-server `/completion`: answers that should be the same are further apart than float rounding explains (`llama` model, `--lora`)',
    '### Name and Version',
    '### Operating systems',
    '### Which llama.cpp modules do you know to be affected?',
    '### Command line',
    '### Problem description & steps to reproduce',
    '### First Bad Commit',
    '### Relevant log output',
  ]);
  const [expected, actual] = [/^Expected: logprob of .*: (-[\d.]+), give/m, /^Actual: +logprob of .*: (-[\d.]+)$/m].map(
    (line) => Number(line.exec(read('issue.md'))[1]),
  );
  expect(Math.abs(expected - actual)).to.be.above(explanation.finding.difference.tolerance);
  for (const text of [all, ...readdirSync(out).map(read)]) expect(text).to.not.contain(KEY);

  expect((await playOne(read('minimal.feature'), { build: 'b6999' })).finding).to.include({
    kind: 'state',
    cause: 'leak',
  });
  expect((await playOne(read('minimal.feature'), { build: 'b6441' })).status).to.equal('passed');
  expect((await execa('sh', [join(out, 'repro.sh'), await serverPath('b6441')], { cwd: scratch() })).exitCode).to.equal(
    0,
  );
  const replay = await lockstep(['replay', join(out, 'minimal.json'), '--server', await serverPath('b6999')]);
  expect(replay.scenarios[0].finding.kind).to.equal('state');
});

test('batching drift is cured by -ub 1, and is reported as no bug', LONG, async () => {
  const feature = scenario(
    'Given 2 slots',
    'And 4 max tokens to predict',
    'And 2 prompts "Write a very long story about AI."',
    'When the requests start together',
    'Then each answer is the same as alone, bit for bit',
  );
  const { out, all } = await lockstep(['explain', await bundleOf(feature), '--server', await serverPath()]);
  expect(readJson(join(out, 'explain.json')).cures, all).to.deep.include({
    serverFlags: ['-ub', '1'],
    requestFields: {},
  });
  const issue = readFileSync(join(out, 'issue.md'), 'utf8');
  const shown = await execa('sh', [join(out, 'repro.sh')], { cwd: scratch(), reject: false, all: true });
  expect([shown.exitCode, issue.split('\n')[0]], shown.all).to.deep.equal([
    1,
    '# Drift: llama-server `/completion`: the answers are not the same bit for bit, because of float rounding (`llama` model, `-np 2`)',
  ]);
  for (const text of [issue, shown.all])
    expect(text)
      .to.match(/expected of batched arithmetic.*-np 1 --no-cache-prompt/)
      .and.not.include('BUG');
});

test('a finding that does not recur leaves no explanation, not even an earlier one', async () => {
  const cwd = scratch({ 'runs/latest/explain.json': '{"format": 1}' });
  const { code, all, out } = await lockstep(['explain', leakBundle, '--server', await serverPath('b6441')], { cwd });
  expect([code, existsSync(join(out, 'explain.json'))]).to.deep.equal([3, false]);
  expect(all).to.contain('did not come in 10 trials');
});

test('Ctrl-C keeps the best result so far', async () => {
  const cwd = scratch();
  const child = startLockstep(['explain', leakBundle, '--server', await serverPath('b6999')], { cwd });
  child.stdout.on('data', (chunk) => String(chunk).includes('shrinking') && child.kill('SIGINT'));
  expect((await child).exitCode).to.equal(130);
  expect(readJson(join(cwd, 'runs/latest/explain.json'))).to.include({ partial: true, script: 'untried' });
  expect(readdirSync(join(cwd, 'runs/latest'))).to.include.members([
    'minimal.json',
    'minimal.feature',
    'repro.sh',
    'issue.md',
  ]);
});

test('a bundle with a flag that writes files is refused', async () => {
  const bundle = readJson(leakBundle);
  const path = join(scratch(), 'theirs.json');
  writeFileSync(path, JSON.stringify({ ...bundle, plan: { ...bundle.plan, flags: ['--log-file', 'x'] } }));
  const { code, stderr } = await lockstep(['explain', path, '--server', await serverPath()]);
  expect(code).to.equal(2);
  expect(stderr).to.contain('--log-file');
});

import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';

import { comparisonSchema } from '#support/core/comparison.js';

import { lockstep, LONG, readJson, scratch, serverPath, startLockstep } from '../helpers/lockstep.js';
import { OLD_FAULT, REFUSED_NEIGHBOUR, SEEDS, featureOf } from '../helpers/features.js';
import { commandsIn } from '../report/readers.js';

const server = await serverPath();
const folderWith = (...scenarios) => scratch({ 'my.feature': featureOf(...scenarios) });
const read = (...path) => readFileSync(join(...path), 'utf8');
const idsOf = (changes) => changes.map(({ id }) => id);

async function compare(cwd, base, head, args = [], options = {}) {
  const outcome = await lockstep(['compare', 'my.feature', '--base', base, '--head', head, ...args], {
    cwd,
    ...options,
  });
  const file = join(outcome.out, 'compare.json');
  return { ...outcome, comparison: existsSync(file) ? comparisonSchema.parse(readJson(file)) : undefined };
}

test('a build does not differ from itself, and its old fault is red nowhere', async () => {
  const env = { GITHUB_ACTIONS: 'true' };
  const { code, all, out, comparison } = await compare(
    folderWith(OLD_FAULT, SEEDS),
    server,
    server,
    ['--same-output'],
    { env },
  );
  expect(code, all).to.equal(0);
  expect(comparison).to.deep.include({ compared: 6, regressions: [], fixes: [], changedOutput: [], warnings: [] });
  expect(all).not.to.include('✗');
  expect(commandsIn(all)).to.deep.equal([]);
  expect(read(out, 'junit.xml')).to.include('old fault').and.not.include('<failure');
  expect(read(out, 'summary.md')).to.match(/^## ✅/);
});

test('a real crash is a regression in the build that brought it, and a fix in the next', LONG, async () => {
  const [before, broken, after] = await Promise.all(['b6441', 'b6999', 'b7126'].map(serverPath));
  const cwd = folderWith(REFUSED_NEIGHBOUR, OLD_FAULT);
  const env = { GITHUB_ACTIONS: 'true', GITHUB_WORKSPACE: cwd, GITHUB_STEP_SUMMARY: join(cwd, 'job.md') };
  writeFileSync(env.GITHUB_STEP_SUMMARY, 'earlier\n');
  const worse = await compare(cwd, before, broken, ['--out', 'worse'], { env });
  const { id } = worse.scenarios[0];
  expect(worse.code, worse.all).to.equal(1);
  expect(idsOf(worse.comparison.regressions)).to.deep.equal([id]);
  expect(commandsIn(worse.stdout)).to.have.length(1);
  expect(commandsIn(worse.stdout)[0]).to.match(/^::error file=my\.feature,line=3,title=crash/);
  const summary = read(worse.out, 'summary.md');
  expect(summary).to.include('GGML_ASSERT');
  expect(read(env.GITHUB_STEP_SUMMARY)).to.equal(`earlier\n${summary}\n`);

  const replay = await lockstep(/^lockstep (replay .*)$/m.exec(summary)[1].split(' '), { cwd });
  expect(replay.scenarios[0].finding.kind, 'the command in the summary shows it again').to.equal('crash');

  const better = await compare(cwd, 'worse', after);
  expect(better.code, better.all).to.equal(0);
  expect(idsOf(better.comparison.fixes)).to.deep.equal([id]);
});

test('other arithmetic is listed, and fails only with --same-output', async () => {
  const cwd = scratch({
    'my.feature': featureOf(SEEDS),
    other: `#!/bin/sh\nexec '${server}' "$@" -fa off\n`,
  });
  const lenient = await compare(cwd, server, './other', ['--out', 'first']);
  expect(lenient.code, lenient.all).to.equal(0);
  expect(lenient.comparison.changedOutput).to.have.length(5);
  const exact = await compare(cwd, 'first/base/run.json', './other', ['--same-output']);
  expect(exact.code).to.equal(1);
  expect(exact.stdout).to.include('Output changed in 5 scenarios');
  expect(exact.stdout).to.match(
    /Request 1 differs from the base: the text is the same, but not its logprobs from token 0, by up to [\d.]+/,
  );
});

test('a saved base is judged by its findings and not by its known list, and another CPU is pointed out', async () => {
  const cwd = folderWith(OLD_FAULT);
  const saved = await lockstep(['run', 'my.feature', '--server', server, '--out', 'saved'], { cwd });
  saved.run.scenarios[0].status = 'known';
  saved.run.machine.fingerprint = 'another';
  writeFileSync(join(cwd, 'saved/run.json'), JSON.stringify(saved.run));
  const { code, all, out, comparison } = await compare(cwd, 'saved', server);
  expect(code, all).to.equal(0);
  expect(comparison.warnings.join()).to.include('another CPU');
  expect(existsSync(join(out, 'base', saved.scenarios[0].bundle))).to.equal(true);
});

test('a base that cannot serve is refused before anything runs', async () => {
  const cwd = folderWith(OLD_FAULT);
  const { run } = await lockstep(['run', 'my.feature', '--server', server], { cwd });
  writeFileSync(join(cwd, 'partial.json'), JSON.stringify({ ...run, partial: true }));
  writeFileSync(join(cwd, 'shard.json'), JSON.stringify({ ...run, shard: { index: 1, total: 2, selectionHash: '' } }));
  const refusals = {
    'runs/latest': 'overwrite',
    'partial.json': 'cut short',
    'shard.json': 'shard 1 of 2',
    'gone.json': 'gone.json',
    gone: 'does not exist',
  };
  for (const [base, message] of Object.entries(refusals)) {
    const refused = await compare(cwd, base, server);
    expect(refused.code, base).to.equal(2);
    expect(refused.stderr).to.include(message);
    expect(refused.run, 'the earlier results are kept').to.deep.equal(run);
  }
});

test('a comparison that is stopped during the base leaves no earlier verdict behind', async () => {
  const cwd = scratch({
    'my.feature': featureOf('Scenario: Waits\n  Given nothing happens until a signal\n'),
    'steps.mjs': `import { Given } from '@cucumber/cucumber';
      Given('nothing happens until a signal', () => new Promise((done) => {
        process.once('SIGTERM', () => done());
        console.log('waiting');
      }));`,
    'out/compare.json': '{"format": 1}',
    'out/summary.md': '## ✅ Lockstep: All is well',
  });
  const child = startLockstep(
    ['compare', 'my.feature', '--steps', 'steps.mjs', '--base', server, '--head', server, '--out', 'out'],
    { cwd },
  );
  child.stdout.on('data', (text) => String(text).includes('waiting') && child.kill('SIGTERM'));
  const { exitCode, all } = await child;
  expect(exitCode, all).to.equal(143);
  expect(['compare.json', 'summary.md'].filter((name) => existsSync(join(cwd, 'out', name)))).to.deep.equal([]);
});

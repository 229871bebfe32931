import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';

import { certificates, LONG, ROOT, scratch, serverPath } from '../helpers/lockstep.js';
import { OLD_FAULT, featureOf } from '../helpers/features.js';
import { action, runAction, withoutNpm } from './runner.js';

const server = await serverPath();
const workspace = () => scratch({ 'my features/a.feature': featureOf(OLD_FAULT) });

test('no expression is written into a script', () => {
  const scripts = action.runs.steps.flatMap(({ run }) => run ?? []);
  expect(scripts).to.have.length(3);
  expect(scripts.join()).not.to.include('${{');
});

test('a finding fails the step, and still leaves a summary and an artifact', async () => {
  const { code, all, outputs, summary } = await runAction({ server, features: 'my features\n' }, workspace());
  expect(code, all).to.equal(1);
  expect(outputs.lockstep).to.deep.equal({ 'exit-code': '1', artifact: 'lockstep' });
  expect(summary).to.include('1 of 1 scenario failed');
  expect(all).to.include('::error file=my features/a.feature,line=3');
});

test('inputs arrive as they were written, one argument each', async () => {
  const fake = scratch({
    'package-lock.json': '',
    'fixtures/models.json': '',
    'dist/support/cli/main.js': 'console.log(JSON.stringify(process.argv.slice(2)))',
  });
  const odd = '$(touch made) `touch made` "; * \'';
  const inputs = {
    base: 'b6441',
    head: odd,
    tags: odd,
    shard: '2/4',
    quick: 'true',
    'accept-changes': 'true',
    'same-output': 'true',
    features: `${odd}\n\nb`,
    arguments: `--\n-x\n${odd}`,
  };
  const cwd = workspace();
  const { all, outputs } = await runAction(inputs, cwd, { ...withoutNpm, GITHUB_ACTION_PATH: fake });
  const options = [
    '--base=b6441',
    `--head=${odd}`,
    '--quick',
    '--accept-changes',
    '--same-output',
    `--tags=${odd}`,
    '--shard=2/4',
    '--out=lockstep-report',
  ];
  expect(JSON.parse(all)).to.deep.equal(['compare', ...options, odd, 'b', '--', '-x', odd]);
  expect(existsSync(join(cwd, 'made'))).to.equal(false);
  expect(outputs.prepare.key).to.match(/^lockstep-Linux-X64-b6441-\d+$/);
  const other = await runAction({ ...inputs, shard: '3/4' }, cwd, { ...withoutNpm, GITHUB_ACTION_PATH: fake });
  expect(other.outputs.prepare.results, 'each shard keeps its own results')
    .to.match(/^lockstep-results-Linux-X64-\d+-$/)
    .and.not.equal(outputs.prepare.results);
});

test('inputs that make no sense are refused', async () => {
  const mistakes = [
    {},
    { base: server },
    { server, head: server },
    { server, shard: '2' },
    { hunt: '1' },
    { server, hunt: 'long' },
    { base: server, head: server, 'same-output': 'yes' },
    { runs: 'none/*' },
  ];
  for (const inputs of mistakes) {
    const { code, outputs } = await runAction(inputs, workspace());
    expect([code, outputs.lockstep], JSON.stringify(inputs)).to.deep.equal([2, { 'exit-code': '2' }]);
  }
});

test('the action installs itself from a checkout that has nothing built', LONG, async () => {
  const checkout = scratch();
  const { files } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const shipped = files.filter((name) => !name.includes('dist') && existsSync(join(ROOT, name)));
  for (const name of [
    ...shipped,
    'package.json',
    'package-lock.json',
    'tsconfig.json',
    'scripts',
    'support',
    'steps',
  ]) {
    cpSync(join(ROOT, name), join(checkout, name), { recursive: true });
  }
  const inputs = { base: server, head: server, features: 'my features' };
  const { code, all, summary } = await runAction(inputs, workspace(), {
    ...certificates,
    GITHUB_ACTION_PATH: checkout,
    NODE_ENV: 'production',
  });
  expect(code, all).to.equal(0);
  expect(summary).to.include('No regressions');
});

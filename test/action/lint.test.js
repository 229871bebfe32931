import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';
import { execa } from 'execa';
import { stringify } from 'yaml';

import { ROOT, scratch } from '../helpers/lockstep.js';
import { findProgram } from '../helpers/programs.js';
import { action } from './runner.js';

const { path, skip } = findProgram(['actionlint'], 'install it, for instance from conda-forge');
const read = (name) => readFileSync(join(ROOT, name), 'utf8');

/** Lints a workflow in a repository whose own action is ours, so that the inputs given to it are checked too. */
async function complaintsAbout(workflow) {
  const cwd = scratch({
    '.git/HEAD': '',
    'action.yml': read('action.yml'),
    '.github/workflows/one.yml': workflow.replaceAll('OWNER/lockstep@main', './'),
  });
  const { exitCode, all } = await execa(path, ['-oneline'], { cwd, reject: false, all: true });
  return exitCode === 0 ? '' : all;
}

for (const name of [
  '.github/workflows/ci.yml',
  '.github/workflows/nightly.yml',
  'examples/ci/pull-request.yml',
  'examples/ci/comment.yml',
  'examples/ci/nightly.yml',
]) {
  test(`actionlint accepts ${name}`, { skip }, async () => {
    expect(await complaintsAbout(read(name))).to.equal('');
  });
}

test("actionlint accepts the action's steps, set in a workflow since it reads no others", { skip }, async () => {
  const inputs = Object.fromEntries(Object.keys(action.inputs).map((name) => [name, { type: 'string' }]));
  const jobs = { one: { 'runs-on': 'ubuntu-latest', steps: action.runs.steps } };
  expect(await complaintsAbout(stringify({ on: { workflow_call: { inputs } }, jobs }))).to.equal('');
});

test('a misspelt input would be noticed', { skip }, async () => {
  const workflow = read('examples/ci/nightly.yml').replace('runs: shards', 'run-folders: shards');
  expect(await complaintsAbout(workflow)).to.include('run-folders');
});

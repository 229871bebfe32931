import { existsSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';

import { ROOT, readJson, scratch, serverPath } from '../helpers/lockstep.js';
import { OLD_FAULT, REFUSED_NEIGHBOUR, SEEDS, featureOf } from '../report/features.js';
import { bash, readYaml, runJob, withoutNpm } from './runner.js';

const features = join(scratch({ 'my.feature': featureOf(REFUSED_NEIGHBOUR, OLD_FAULT, SEEDS) }), 'my.feature');

const programFor = async (build) => `#!/bin/sh\nexec '${await serverPath(build)}' "$@"\n`;

/** What the user's build job would upload. */
async function artifactOf(build) {
  const folder = scratch();
  await bash(`tar -cf '${folder}/server.tar' bin`, scratch({ 'bin/llama-server': await programFor(build) }));
  return folder;
}

/** The examples run every shipped feature, which would take minutes here. */
function narrowed({ steps }) {
  return {
    steps: steps.map((step) =>
      step.uses?.includes('/lockstep@') ? { ...step, with: { ...step.with, features } } : step,
    ),
  };
}

test('the pull request example fails on a regression', async () => {
  const { jobs } = readYaml('examples/ci/pull-request.yml');
  const artifacts = new Map([
    [jobs['build-base'].with.artifact, await artifactOf('b6441')],
    [jobs['build-head'].with.artifact, await artifactOf('b6999')],
  ]);
  const values = { "contains(github.event.pull_request.labels.*.name, 'bit-exact')": 'false' };
  const { code, all, summary } = await runJob(narrowed(jobs.compare), artifacts, values);
  expect(code, all).to.equal(1);
  expect(summary).to.include('Lockstep: 1 regression');
  expect(existsSync(join(artifacts.get('lockstep'), 'report.html'))).to.equal(true);
});

test('the nightly example merges its shards', async () => {
  const { jobs } = readYaml('examples/ci/nightly.yml');
  const artifacts = new Map([[jobs.build.with.artifact, await artifactOf('b9222')]]);
  for (const index of jobs.shard.strategy.matrix.index) {
    await runJob(narrowed(jobs.shard), artifacts, { 'matrix.index': index });
  }
  const { code, all, summary } = await runJob(jobs.merge, artifacts);
  expect(code, all).to.equal(1);
  expect(summary).to.include('1 of 7 scenarios failed');
});

test('the GitLab example leaves the JUnit file where it says', async () => {
  const { script, artifacts } = readYaml('examples/ci/gitlab.yml').lockstep;
  const repository = scratch();
  symlinkSync(join(ROOT, 'dist'), join(repository, 'dist'));
  writeFileSync(join(repository, 'package.json'), '{}');
  await bash(
    'git init -q && git add . && git -c user.name=Test -c user.email=test@example.org commit -qm Test',
    repository,
  );
  const cwd = scratch({
    'base/bin/llama-server': await programFor('b6999'),
    'head/bin/llama-server': await programFor('b7126'),
  });
  const env = { ...withoutNpm, LOCKSTEP_REPOSITORY: `file://${repository}`, TMPDIR: scratch() };
  const { exitCode, all } = await bash(`${script.join('\n')} '${features}'`, cwd, env);
  expect(exitCode, all).to.equal(0);
  expect(existsSync(join(cwd, artifacts.reports.junit))).to.equal(true);
  expect(readJson(join(cwd, artifacts.paths[0], 'compare.json')).fixes).to.have.length(1);
});

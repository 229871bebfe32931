import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';

import { LONG, readJson, ROOT, scratch, serverPath } from '../helpers/lockstep.js';
import { OLD_FAULT, REFUSED_NEIGHBOUR, SEEDS, featureOf } from '../helpers/features.js';
import { bash, readYaml, runJob, withoutNpm } from './runner.js';

const features = join(scratch({ 'my.feature': featureOf(REFUSED_NEIGHBOUR, OLD_FAULT, SEEDS) }), 'my.feature');

/** The third plan finds a leak on b9222. */
const SHORT_HUNT = '--seed=1\n--plans=3';

const programFor = async (build) => `#!/bin/sh\nexec '${await serverPath(build)}' "$@"\n`;

/** What the user's build job would upload. */
async function artifactOf(build) {
  const folder = scratch();
  await bash(`tar -cf '${folder}/server.tar' bin`, scratch({ 'bin/llama-server': await programFor(build) }));
  return folder;
}

/** The examples run every shipped feature and long hunts, which would take an hour here. */
function narrowed({ steps }) {
  const less = (inputs) => (inputs.hunt ? { arguments: `${inputs.arguments}\n${SHORT_HUNT}` } : { features, tags: '' });
  return {
    steps: steps.map((step) =>
      step.uses?.includes('/lockstep@') ? { ...step, with: { ...step.with, ...less(step.with) } } : step,
    ),
  };
}

test('the pull request example fails on a regression', LONG, async () => {
  const { jobs } = readYaml('examples/ci/pull-request.yml');
  const artifacts = new Map([
    [jobs['build-base'].with.artifact, await artifactOf('b6441')],
    [jobs['build-head'].with.artifact, await artifactOf('b6999')],
  ]);
  const labelled = (label) => `contains(github.event.pull_request.labels.*.name, '${label}')`;
  const values = {
    [labelled('bit-exact')]: 'false',
    [labelled('changes-behaviour')]: 'true',
    [`!${labelled('thorough')}`]: 'true',
  };
  const { code, all, summary } = await runJob(narrowed(jobs.compare), artifacts, values);
  expect(code, all).to.equal(1);
  expect(summary).to.include('Lockstep: 1 regression');
  expect(existsSync(join(artifacts.get('lockstep'), 'report.html'))).to.equal(true);
});

test("the pull request example takes the merge commit's first parent as its base", async () => {
  const { jobs } = readYaml('examples/ci/pull-request.yml');
  const repository = scratch();
  const history = `git init -q -b main && git config user.name Test && git config user.email test@example.org
    commit() { git commit -q --allow-empty -m "$1"; }
    commit root && git checkout -q -b change && commit change && git checkout -q main && commit newer
    git rev-parse HEAD && git merge -q --no-ff -m merge change`;
  const { stdout: newer } = await bash(history, repository);
  const { stdout } = await bash(`${jobs.parent.steps.at(-1).run}cat out`, repository, { GITHUB_OUTPUT: 'out' });
  expect(stdout).to.equal(`sha=${newer}`);
  expect(jobs['build-base'].with.ref).to.equal('${{ needs.parent.outputs.sha }}');
});

test('the comment example posts the summary as text, updates its own comment, and never shows a missing verdict as green', async () => {
  const { run } = readYaml('examples/ci/comment.yml').jobs.comment.steps.at(-1);
  const gh = `#!/bin/sh\ncase "$*" in *GET*) echo "$NUMBER";; *--paginate*) echo "$OURS";; *) echo "$4 $5"; cat body.md;; esac\n`;
  const posted = async (files, env) => {
    const PATH = `${scratch({ gh })}:${process.env.PATH}`;
    const { exitCode, all } = await bash(run, scratch(files), { PATH, GH_REPO: 'o/r', NUMBER: '7', OURS: '', ...env });
    expect(exitCode, all).to.equal(0);
    return all;
  };
  const summary = { 'untrusted/summary.md': '## $(exit 1) `exit 1`' };
  expect(await posted(summary)).to.match(
    /^POST repos\/o\/r\/issues\/7\/comments\n<!-- lockstep -->\n[^]*## \$\(exit 1\)/,
  );
  expect(await posted({}, { OURS: '5\n6' })).to.match(/^PATCH repos\/o\/r\/issues\/comments\/5\n[^]*No verdict/);
  expect(await posted(summary, { NUMBER: '' })).to.equal('');
});

test(
  'the nightly example is red for an unlisted fault, and green with the list that its baseline job writes',
  LONG,
  async () => {
    const { jobs } = readYaml('examples/ci/nightly.yml');
    const artifacts = new Map([[jobs.build.with.artifact, await artifactOf('b9222')]]);
    const night = async (list) => {
      artifacts.set('checkout', scratch({ '.github/lockstep-known.json': list }));
      for (const index of jobs.shard.strategy.matrix.index) {
        await runJob(narrowed(jobs.shard), artifacts, { 'matrix.index': index });
      }
      const hunt = await runJob(narrowed(jobs.hunt), artifacts);
      return { ...(await runJob(jobs.merge, artifacts)), hunt };
    };
    const red = await night('{"format": 1, "known": []}');
    expect([red.code, red.hunt.code], red.all + red.hunt.all).to.deep.equal([1, 1]);
    expect(red.summary).to.include('1 of 7 scenarios failed');

    artifacts.set('checkout', scratch());
    expect((await runJob(narrowed(jobs.baseline), artifacts)).code).to.equal(0);
    const green = await night(readFileSync(artifacts.get('lockstep-known'), 'utf8'));
    expect([green.code, green.hunt.code], green.all + green.hunt.all).to.deep.equal([0, 0]);
  },
);

test('the GitLab example leaves the JUnit file where it says', LONG, async () => {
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

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';
import { execa } from 'execa';

import { bisectionSchema } from '#support/core/bisection.js';
import { joinWords } from '#support/core/shell.js';

import { SMALL } from '../helpers/features.js';
import { lockstep, MAIN, plainEnv, readJson, runFeature, scenario, scratch, serverPath } from '../helpers/lockstep.js';

const MISROUTING = scenario(
  SMALL,
  'And a request to "/completion" with {"prompt": ["hello", "bada"], "temperature": 0, "n_predict": 8}',
  'When the request is sent',
  'Then every reply is whole',
);
const { out: recorded, scenarios } = await runFeature(MISROUTING, { build: 'b7700' });
const bundle = join(recorded, scenarios[0].bundle);
const [before, faulty, after] = await Promise.all(['b7126', 'b7700', 'b9222'].map((build) => serverPath(build)));
const BROKEN = '#!/bin/sh\nexit 1\n';

test('it names where a finding came and went, as the builds were given, and skips one that does not start', async () => {
  const cwd = scratch({ broken: BROKEN });
  const { code, all, out } = await lockstep(['bisect', bundle, '--builds', `${before},./broken,b7700,${after}`], {
    cwd,
  });
  expect(code, all).to.equal(0);
  const { lastUnchanged, firstChanged, changes } = bisectionSchema.parse(readJson(join(out, 'bisect.json')));
  expect([lastUnchanged, firstChanged]).to.deep.equal([before, 'b7700']);
  expect(changes.map(({ finding, between }) => [finding, between])).to.deep.equal([
    ['came', ['./broken']],
    ['went', []],
  ]);
});

test('it says so when nothing changes', async () => {
  const { code, all, out } = await lockstep(['bisect', bundle, '--builds', `${before},${after}`]);
  expect([code, readJson(join(out, 'bisect.json')).firstChanged]).to.deep.equal([3, null]);
  expect(all).to.contain('Nothing changes: the finding is absent in all 2 builds');
});

test('a list that is too short, or has a mistyped path, is refused before anything runs', async () => {
  for (const [builds, says] of [
    [before, 'two or more'],
    [`${before},no/such`, 'does not exist'],
  ]) {
    const { code, stdout, stderr } = await lockstep(['bisect', bundle, '--builds', builds]);
    expect([code, stdout]).to.deep.equal([2, '']);
    expect(stderr).to.contain(says);
  }
});

test('replay --git-bisect leads git bisect run to the commit, past one that does not build', async () => {
  const cwd = scratch();
  const env = { ...plainEnv, GIT_CONFIG_GLOBAL: '/dev/null' };
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid'];
  const git = (...args) => execa('git', [...identity, ...args], { cwd, env, extendEnv: false });
  await git('init');
  for (const [place, server] of [before, before, undefined, before, faulty, faulty].entries()) {
    const script = server ? `#!/bin/sh\nexec ${joinWords([server])} "$@"\n` : BROKEN;
    writeFileSync(join(cwd, 'server'), `${script}# ${place}\n`, { mode: 0o755 });
    await git('add', 'server');
    await git('commit', '-m', `commit ${place}`);
  }
  await git('bisect', 'start', 'HEAD', 'HEAD~5');
  await git('bisect', 'run', process.execPath, MAIN, 'replay', bundle, '--server', './server', '--git-bisect');
  expect((await git('bisect', 'log')).stdout).to.match(/# skip: .* commit 2\n[^]*# first bad commit: .* commit 4/);
});

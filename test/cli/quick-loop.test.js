import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';

import { FAILING, feature, PASSING } from '../helpers/features.js';
import { lockstep, runFeature, scenario, scratch, serverPath, startLockstep } from '../helpers/lockstep.js';

const NO_SERVER = { LLAMA_SERVER_BIN_PATH: '/no/such/server' };

test("--list names the selected scenarios with no server, and leaves the last run's reports", async () => {
  const { cwd } = await runFeature(feature({ One: PASSING, Two: PASSING }));
  for (const command of ['run', 'compare']) {
    const listed = await lockstep([command, 'my.feature', '--name', 'Two', '--list'], { cwd, env: NO_SERVER });
    expect([listed.code, listed.stdout], listed.all).to.deep.equal([0, 'my.feature:8  my/two']);
    expect(listed.scenarios).to.have.length(2);
  }
});

test('--watch runs again when the feature changes, and when the server is replaced', async () => {
  const wrapper = `#!/bin/sh\nexec "${await serverPath()}" "$@"\n`;
  const cwd = scratch({ 'my.feature': scenario('Given 4 slits'), server: wrapper, rebuilt: `${wrapper}\n` });
  const watching = startLockstep(['run', 'my.feature', '--watch', '--server', './server'], { cwd, timeout: 120_000 });
  const changes = [
    () => writeFileSync(join(cwd, 'my.feature'), scenario(...FAILING)),
    () => writeFileSync(join(cwd, 'my.feature'), scenario(...PASSING)),
    () => renameSync(join(cwd, 'rebuilt'), join(cwd, 'server')),
    () => watching.kill('SIGINT'),
  ];
  const verdicts = [];
  for await (const line of watching.iterable({ from: 'all' })) {
    verdicts.push(...(/no step|1 failed in|1 passed in/.exec(line) ?? []));
    if (line.startsWith('Watching')) changes.shift()();
  }
  expect(verdicts).to.deep.equal(['no step', '1 failed in', '1 passed in', '1 passed in']);
  expect((await watching).exitCode).to.equal(130);
});

test('init writes a feature that passes, and overwrites nothing', async () => {
  const own = { 'cucumber.mjs': 'export default {};', '.vscode/settings.json': '{ /* mine */ }' };
  const { code, stdout, cwd } = await lockstep(['init'], { cwd: scratch(own) });
  expect(code).to.equal(0);
  expect(stdout).to.match(
    /Kept cucumber\.mjs\. See that it imports[^]*"cucumber\.glue"[^]*npm pack[^]*npm install --save-dev/,
  );
  expect(existsSync(join(cwd, 'cucumber.json'))).to.equal(false);
  const ran = await lockstep(['run', 'features', '--server', await serverPath()], { cwd });
  expect([ran.code, ran.scenarios.length], ran.all).to.deep.equal([0, 3]);

  writeFileSync(join(cwd, 'features/first.feature'), 'mine');
  expect((await lockstep(['init'], { cwd })).stdout).not.to.contain('Wrote');
  for (const [name, text] of Object.entries({ ...own, 'features/first.feature': 'mine' }))
    expect(readFileSync(join(cwd, name), 'utf8')).to.equal(text);
});

test('steps opens with a dozen phrases, and searches by a word', async () => {
  const [all, found, none] = await Promise.all(
    [[], ['seed'], ['cucumber']].map((words) => lockstep(['steps', ...words])),
  );
  expect(all.stdout.split('\n\n')[1].match(/^ {2}(Given|When|Then) /gm)).to.have.length(12);
  expect(found.stdout).to.contain('Given the seed is 42').and.not.contain('flash attention');
  expect([none.code, none.stderr]).to.match(/^2,No phrase is about "cucumber"/);
});

import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';

import { archiveNames } from '#support/cache/releases.js';
import { joinWords } from '#support/core/shell.js';

import { PASSING } from '../helpers/features.js';
import { runFeature, scenario, scratch, serverPath } from '../helpers/lockstep.js';
import { tarOf } from './archives.js';
import { serving, standInHost } from './stand-ins.js';

const LIST = '/releases?per_page=10';
const archiveOf = (name) => archiveNames(name, process.platform, process.arch)[0];
const release = (name, digest) => ({ tag_name: name, assets: [{ name: archiveOf(name), digest }] });

/** Its server refuses to start if it is given the token. */
async function setUp(context) {
  const tar = await tarOf(context, {
    'llama-server': `#!/bin/sh\n[ -z "$GITHUB_TOKEN" ] || exit 1\nexec ${joinWords([await serverPath()])} "$@"\n`,
  });
  const files = Object.fromEntries(
    ['b20', 'b21'].map((name) => [`/releases/download/${name}/${archiveOf(name)}`, tar]),
  );
  const host = await standInHost(context, serving(files));
  const env = {
    LOCKSTEP_RELEASES_URL: `${host.url}/releases/download`,
    LOCKSTEP_CACHE: scratch(),
    GITHUB_TOKEN: 'secret',
  };
  const runWith = (...releases) => {
    files[LIST] = JSON.stringify(releases);
    return runFeature(scenario(...PASSING), { server: 'latest', env });
  };
  return { host, files, env, runWith, digest: `sha256:${createHash('sha256').update(tar).digest('hex')}` };
}

test('latest is the newest build with an archive, asked for on every run and downloaded once', async (context) => {
  const { host, runWith, digest } = await setUp(context);
  const listed = [
    { tag_name: 'v1.0.0', assets: [] },
    { tag_name: 'b21', assets: [] },
    release('b9'),
    release('b20', digest),
  ];
  for (const { code, all, run } of [await runWith(...listed), await runWith(...listed)]) {
    expect([code, run.server.name], all).to.deep.equal([0, 'b20']);
  }
  expect(host.requests.filter(({ url }) => url !== LIST)).to.have.length(1);
  expect(
    host.requests.filter(({ headers }) => headers.authorization),
    'a mirror gets no token',
  ).to.deep.equal([]);

  const { code, stderr, run } = await runWith(release('b21'), ...listed);
  expect([code, run.server.name]).to.deep.equal([0, 'b21']);
  expect(stderr).to.contain('latest is llama.cpp b21.').and.contain('No checksum is published');
});

test('an archive that fails its checksum is not installed', async (context) => {
  const { env, runWith } = await setUp(context);
  const { code, stderr } = await runWith(release('b20', `sha256:${'0'.repeat(64)}`));
  expect(code).to.equal(2);
  expect(stderr).to.contain('not the published 0000');
  expect(readdirSync(join(env.LOCKSTEP_CACHE, 'builds/b20'))).to.deep.equal([]);
});

test('a list with nothing for this machine says what to give instead', async (context) => {
  const { code, stderr } = await (await setUp(context)).runWith(release('../b1'));
  expect(code).to.equal(2);
  expect(stderr).to.match(/lists no recent release.*b9222/);
});

test('a version gives the build that its release names, and needs no network the second time', async (context) => {
  const { host, files, env, digest } = await setUp(context);
  files['/releases/download/v1.0.0/nightly-tag.txt'] = 'b20\n';
  files['/releases/tags/b20'] = JSON.stringify(release('b20', digest));
  // With a package manager at hand, the build would be sought on conda-forge first.
  const run = (server) =>
    runFeature(scenario(...PASSING), { server, env: { ...env, PATH: '', MAMBA_EXE: '', CONDA_EXE: '' } });
  expect((await run('v9.9.9')).stderr).to.contain('llama.cpp has no version v9.9.9');
  for (let time = 0; time < 2; time++) {
    const { code, all, run: ran } = await run('v1.0.0');
    expect([code, ran?.server.name], all).to.deep.equal([0, 'b20']);
    expect(all).to.contain('v1.0.0 is llama.cpp b20.').and.not.to.contain('not verified');
    host.server.close();
  }
});

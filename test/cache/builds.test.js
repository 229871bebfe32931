import { chmod, readFile, readdir, rm, symlink, truncate, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { expect } from 'chai';
import { execa } from 'execa';
import { installBuild } from '#support/cache/builds.js';
import { isBuildName } from '#support/cache/names.js';
import { findProgram } from '#support/cache/programs.js';
import { archiveNames } from '#support/cache/releases.js';
import { LONG } from '../helpers/lockstep.js';
import { refusalOf } from '../helpers/refusal.js';
import { tarOf, zipOf } from './archives.js';
import { serving, standInHost, temporaryFolder } from './stand-ins.js';

const SERVER = '#!/bin/sh\necho stand-in\n';
const [TAR, ZIP] = archiveNames('b7', process.platform, process.arch).map((name) => `/b7/${name}`);

/** PATH holds a few tools and the given scripts, so that no real package manager is found. */
async function setUp(context, files, scripts = {}) {
  const tools = await temporaryFolder(context);
  for (const tool of ['mkdir', 'rmdir', 'chmod', 'sleep']) {
    const path = await findProgram(tool, process.env);
    if (path) await symlink(path, join(tools, tool));
  }
  for (const [name, body] of Object.entries(scripts))
    await writeFile(join(tools, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  const host = await standInHost(context, serving(files));
  const notes = [];
  const cacheDir = await temporaryFolder(context);
  const options = {
    cacheDir,
    env: { PATH: tools, LOCKSTEP_RELEASES_URL: host.url },
    notify: (note) => notes.push(note),
  };
  return { host, notes, options, tools, buildDir: join(cacheDir, 'builds', 'b7') };
}

function installInAnotherProcess(options, name = 'b7') {
  const script = `import { installBuild } from '#support/cache/builds.js';
    console.log((await installBuild('${name}', { ...${JSON.stringify(options)}, notify() {} })).path);`;
  return execa(process.execPath, ['--input-type=module', '-e', script], { cwd: import.meta.dirname, reject: false });
}

const outputOf = (server) => execa(server).then(({ stdout }) => stdout);
const install = async (name, options) => (await installBuild(name, options)).path;
const CONDA = `mkdir -p "$4/bin"; printf '#!/bin/sh\\necho conda\\n' > "$4/bin/llama-server"; chmod +x "$4/bin/llama-server"`;

test('a build name is b and a number', () => {
  expect(['b9222', '9222', 'b', 'b1/..', './b1', 'b1\n'].filter((text) => isBuildName(text))).to.deep.equal(['b9222']);
});

test('archives have the names that llama.cpp gives them', () => {
  expect(archiveNames('b7', 'linux', 'x64')).to.deep.equal([
    'llama-b7-bin-ubuntu-x64.tar.gz',
    'llama-b7-bin-ubuntu-x64.zip',
  ]);
  expect(archiveNames('b7', 'darwin', 'arm64')).to.include('llama-b7-bin-macos-arm64.tar.gz');
  expect(archiveNames('b7', 'win32', 'x64')).to.include('llama-b7-bin-win-cpu-x64.zip');
  expect(archiveNames('b7', 'aix', 'ppc64')).to.deep.equal([]);
});

test('conda-forge comes first, and is asked once', async (context) => {
  const { host, notes, options, tools } = await setUp(context, {}, { mamba: `echo "$@" >> "$0.log"; ${CONDA}` });
  const server = await install('b7', options);
  expect(await install('b7', options)).to.equal(server);
  expect(await outputOf(server)).to.equal('conda');
  expect(await readFile(join(tools, 'mamba.log'), 'utf8')).to.equal(
    `create -y -p ${dirname(dirname(server))} -c conda-forge --override-channels llama.cpp=7=cpu*\n`,
  );
  expect(notes.join()).to.include('b7 from conda-forge with mamba');
  expect(host.requests).to.deep.equal([]);
});

for (const path of ['llama-b7/llama-server', 'llama-server', 'llama/llama']) {
  test(`where conda lacks the build, a tar archive with ${path} serves`, async (context) => {
    const { options, buildDir } = await setUp(
      context,
      { [TAR]: await tarOf(context, { [path]: SERVER }) },
      { conda: 'exit 1' },
    );
    expect(await outputOf(await install('b7', options))).to.equal('stand-in');
    expect(await readdir(buildDir)).to.have.length(2);
  });
}

test('an older zip archive serves, with no program to unpack it', async (context) => {
  const { options } = await setUp(context, { [ZIP]: zipOf('build/bin/llama-server', SERVER) });
  expect(await outputOf(await install('b7', options))).to.equal('stand-in');
});

test('with no conda, an archive is held to the checksum that its release gives', async (context) => {
  const assets = [{ name: TAR.replace('/b7/', ''), digest: `sha256:${'0'.repeat(64)}` }];
  const files = { [TAR]: await tarOf(context, { 'llama-server': SERVER }) };
  const listed = await setUp(context, { ...files, '/tags/b7': JSON.stringify({ tag_name: 'b7', assets }) });
  expect(await refusalOf(install('b7', listed.options))).to.include('not the published 0000');
  const { options, notes } = await setUp(context, files);
  await install('b7', options);
  expect(notes.join()).to.include('was not verified');
});

test(
  'a server that cannot find its libraries is helped to',
  { skip: process.platform !== 'linux' },
  async (context) => {
    const files = {
      'bin/llama-server': '#!/bin/sh\n[ -f "${LD_LIBRARY_PATH%%:*}/libllama.so" ] && echo "$1"',
      'bin/libllama.so': '',
    };
    const { options } = await setUp(context, { [TAR]: await tarOf(context, files) });
    expect((await execa(await install('b7', options), ['a b'])).stdout).to.equal('a b');
  },
);

test('where no route works, each failure and the fix are given', async (context) => {
  const { options } = await setUp(context, {});
  expect(await refusalOf(install('b7', options)))
    .to.include('has no archive')
    .and.include('install micromamba');
  const withConda = await setUp(context, {}, { conda: 'echo nothing provides it >&2; exit 1' });
  expect(await refusalOf(install('b7', withConda.options)))
    .to.include('nothing provides it')
    .and.include('--server');
});

const BAD_ARCHIVES = {
  'could not be unpacked': async (context) => (await tarOf(context, { 'llama-server': SERVER })).subarray(0, 60),
  'holds no llama-server': (context) => tarOf(context, { README: '' }),
  'GLIBC is too old': (context) => tarOf(context, { 'llama-server': '#!/bin/sh\necho GLIBC is too old; exit 1' }),
};
for (const [cause, archive] of Object.entries(BAD_ARCHIVES)) {
  test(`an unusable archive leaves nothing: ${cause}`, async (context) => {
    const { options, buildDir } = await setUp(context, { [TAR]: await archive(context) });
    expect(await refusalOf(install('b7', options))).to.include(cause);
    expect(await readdir(buildDir)).to.deep.equal([]);
  });
}

const DAMAGE = {
  'an altered server': (server) => writeFile(server, SERVER.replace('in\n', 'by\n')),
  'a server that may not be run': (server) => chmod(server, 0o644),
  'a cut library': (server) => truncate(join(dirname(server), 'libllama.so.0'), 1),
  'a garbled receipt': (_, buildDir) => writeFile(join(buildDir, 'receipt.json'), '{}'),
};
for (const [name, damage] of Object.entries(DAMAGE)) {
  test(`${name} is installed again`, async (context) => {
    const archive = await tarOf(context, { 'llama-server': SERVER, 'libllama.so.0': 'library' });
    const { host, options, buildDir } = await setUp(context, { [TAR]: archive });
    await damage(await install('b7', options), buildDir);
    expect(await outputOf(await install('b7', options))).to.equal('stand-in');
    expect(host.requests.filter(({ url }) => url === TAR)).to.have.length(2);
  });
}

test('an install that was killed is never used', LONG, async (context) => {
  const files = { [TAR]: await tarOf(context, { 'llama-server': SERVER }) };
  const { options, tools } = await setUp(context, files, { micromamba: `${CONDA}; kill -9 $PPID` });
  expect((await installInAnotherProcess(options)).signal).to.equal('SIGKILL');
  await rm(join(tools, 'micromamba'));
  expect(await outputOf(await install('b7', options))).to.equal('stand-in');
});

// Like micromamba, it fails where two runs fill its folder of packages at once.
const ONE_AT_A_TIME = `mkdir "$0.busy" || exit 1; echo "$8" >> "$0.log"; sleep 0.5; rmdir "$0.busy"; ${CONDA}`;

test('processes that install at once take turns, and fetch each build once', async (context) => {
  const { options, tools } = await setUp(context, {}, { micromamba: ONE_AT_A_TIME });
  const results = await Promise.all(['b7', 'b7', 'b8'].map((name) => installInAnotherProcess(options, name)));
  expect(results.map(({ stderr }) => stderr)).to.deep.equal(['', '', '']);
  expect(await Promise.all(results.map(({ stdout }) => outputOf(stdout)))).to.deep.equal(['conda', 'conda', 'conda']);
  const asked = await readFile(join(tools, 'micromamba.log'), 'utf8');
  expect(asked.trim().split('\n')).to.have.members(['llama.cpp=7=cpu*', 'llama.cpp=8=cpu*']);
});

test('an install that must wait says so, once', async (context) => {
  const { options, notes } = await setUp(context, {}, { micromamba: ONE_AT_A_TIME });
  await Promise.all(['b7', 'b8'].map((name) => install(name, options)));
  expect(notes.filter((note) => note.startsWith('Waiting'))).to.have.length(1);
});

import { chmodSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';
import { execa } from 'execa';

import { runSchema } from '#support/core/run.js';

import { FAILING, feature, GATED } from '../helpers/features.js';
import { lockstep, MAIN, plainEnv, readJson, scratch, serverPath } from '../helpers/lockstep.js';
import { modelBytes } from '../helpers/models.js';

const real = await serverPath();
const RUN = ['run', 'my.feature', '--server', real];
const workplace = (files) => scratch({ 'my.feature': feature({ Good: GATED, Bad: FAILING }), ...files });
const outcomesOf = ({ scenarios }) => scenarios.map(({ status, outputHash }) => [status, outputHash]);
const usual = outcomesOf(await lockstep(RUN, { cwd: workplace() }));

/** Runs the command line through `prefix`, a command that restricts it. */
function restricted([file, ...prefix], cwd, env = {}) {
  const options = { cwd, env: { ...plainEnv, ...env }, extendEnv: false, reject: false, all: true };
  return execa(file, [...prefix, process.execPath, MAIN, ...RUN], options);
}

function expectClearError({ exitCode, all }, message) {
  expect(exitCode, all).to.equal(2);
  expect(all).to.match(message).and.not.contain('Lockstep itself failed');
}

test('two runs share an empty cache and one folder, and spare the files that are not theirs', async () => {
  const cwd = workplace({ 'runs/latest/notes.txt': 'Mine.', 'runs/latest/bundles/mine.json': '{}' });
  const runs = await Promise.all([1, 2].map(() => lockstep(RUN, { cwd, env: { LOCKSTEP_CACHE: join(cwd, 'cache') } })));
  expect(runs.map(({ code }) => code)).to.deep.equal([1, 1]);
  const { out } = runs[0];
  const run = runSchema.parse(readJson(join(out, 'run.json')));
  expect(outcomesOf(run)).to.deep.equal(usual);
  expect(readJson(join(out, run.scenarios[1].bundle)).format).to.equal(1);
  expect(readdirSync(out, { recursive: true })).to.include.members(['notes.txt', 'bundles/mine.json']);
  expect(readdirSync(cwd, { recursive: true }).filter((name) => name.endsWith('.tmp'))).to.deep.equal([]);
});

test('a cache whose every entry is damaged gives the same results', async () => {
  const [cwd, cache] = [workplace(), scratch()];
  const run = () => lockstep(RUN, { cwd, env: { LOCKSTEP_CACHE: cache } });
  await run();
  const entries = readdirSync(cache, { recursive: true }).map((name) => join(cache, name));
  for (const path of entries.filter((entry) => statSync(entry).isFile())) {
    const bytes = readFileSync(path);
    // Zeroed weights still load, so only a hash can tell.
    writeFileSync(path, bytes.fill(0, bytes.length >> 1));
  }
  expect(entries.join()).to.contain('.gguf').and.contain('probes');
  expect(outcomesOf(await run())).to.deep.equal(usual);
});

test('every path may hold spaces, quotes, brackets and letters of any script', async () => {
  const odd = `-it's "a" [模型] café $HOME: 100%`;
  const text = feature({ Good: GATED.slice(1), Bad: FAILING.slice(1) });
  const cwd = join(scratch({ [`${odd}/${odd}.feature`]: text, [`${odd}/${odd}.gguf`]: await modelBytes() }), odd);
  symlinkSync(real, join(cwd, odd));
  const args = ['--server', `./${odd}`, '--model', `./${odd}.gguf`, '--out', `./${odd} out`];
  const env = { TMPDIR: cwd, LOCKSTEP_CACHE: join(cwd, 'cache') };
  const result = await lockstep(['run', `./${odd}.feature`, ...args, '--', '-t', '1'], { cwd, env });
  expect(outcomesOf(result), result.all).to.deep.equal(usual);
  expect(
    (await lockstep(['replay', join(result.out, result.scenarios[1].bundle), ...args], { cwd, env })).code,
  ).to.equal(1);
});

// Root may write anywhere, unless it gives up that capability.
const UNPRIVILEGED =
  process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-dac_override', '--inh-caps=-dac_override'] : ['env'];

for (const { name, folder, env } of [
  { name: 'results', folder: 'runs', env: {} },
  { name: 'cache', folder: 'cache', env: { LOCKSTEP_CACHE: 'cache' } },
  { name: 'temporary', folder: 'tmp', env: { TMPDIR: 'tmp' } },
]) {
  test(`a read-only ${name} folder is named, with the cause`, async (context) => {
    const cwd = workplace({ 'my.feature': feature({ Good: GATED }), [`${folder}/.keep`]: '' });
    chmodSync(join(cwd, folder), 0o555);
    context.after(() => chmodSync(join(cwd, folder), 0o755));
    expectClearError(
      await restricted(UNPRIVILEGED, cwd, env),
      new RegExp(`${folder}.*: cannot be written, as permission is denied`),
    );
  });
}

test('a file in place of the results folder is named, and left alone', async () => {
  const cwd = workplace({ runs: 'Mine.' });
  expectClearError(await restricted(['env'], cwd), /runs\/latest: cannot be written/);
  expect(readFileSync(join(cwd, 'runs'), 'utf8')).to.equal('Mine.');
});

test('a limit on file size is named, and leaves no half-written file', async () => {
  const cwd = workplace();
  expectClearError(await restricted(['sh', '-c', 'ulimit -f 4 && exec "$@"', 'sh'], cwd), /cannot be written/);
  expect(readdirSync(join(cwd, 'runs/latest')).filter((name) => name.endsWith('.tmp'))).to.deep.equal([]);
  expect(readJson(join(cwd, 'runs/latest/run.json')).partial).to.equal(true);
});

for (const { name, folder, env } of [
  { name: 'results', folder: 'runs', env: {} },
  { name: 'cache', folder: 'cache', env: { LOCKSTEP_CACHE: 'cache' } },
]) {
  test(`a disk that fills up under the ${name} is named`, async (context) => {
    const cwd = workplace({ [`${folder}/.keep`]: '' });
    // A tiny disk that only this command sees.
    const onSmallDisk = ['unshare', '-rm', 'sh', '-c', `mount -t tmpfs -o size=48k tmpfs ${folder} && exec "$@"`, 'sh'];
    const { failed } = await execa(onSmallDisk[0], [...onSmallDisk.slice(1), 'true'], { cwd, reject: false });
    if (failed) context.skip('this system gives no private mounts');
    else expectClearError(await restricted(onSmallDisk, cwd, env), /the disk is full/);
  });
}

// A stub with an absolute search path, as CMake leaves one. Its library starts a real server, with flags of its own.
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';
import { execa } from 'execa';

import { PASSING } from '../helpers/features.js';
import { lockstep, scenario, scratch, serverPath } from '../helpers/lockstep.js';
import { findProgram } from '../helpers/programs.js';

const { path: compiler, skip } = findProgram(['cc'], 'install a C compiler');
const real = await serverPath();

async function build(cwd, { flags = [], tags = 'enable' } = {}) {
  const sources = scratch({
    'stub.c': 'int serve(int, char **); int main(int count, char **words) { return serve(count, words); }',
    'impl.c': `#include <unistd.h>
      int serve(int count, char **words) {
        char *all[256] = { ${[real, ...flags].map((word) => JSON.stringify(word)).join(', ')} };
        for (int place = 1; place < count; place++) all[${flags.length} + place] = words[place];
        return execv(all[0], all);
      }`,
  });
  const bin = join(cwd, 'build');
  const link = [`-L${bin}`, '-lllama-impl', `-Wl,-rpath,${bin},--${tags}-new-dtags`];
  await execa(compiler, ['-shared', '-fPIC', '-o', join(bin, 'libllama-impl.so'), join(sources, 'impl.c')]);
  await execa(compiler, ['-o', join(bin, 'llama-server'), join(sources, 'stub.c'), ...link]);
}

/** Builds, copies the folder as the base, and builds a head with other output in its place. */
async function copiedBase(tags) {
  const cwd = scratch({ 'my.feature': scenario(...PASSING), 'build/.keep': '' });
  await build(cwd, { tags });
  cpSync(join(cwd, 'build'), join(cwd, 'base'), { recursive: true });
  await build(cwd, { tags, flags: ['--rope-freq-base', '2'] });
  return cwd;
}

const compare = (cwd) =>
  lockstep(['compare', 'my.feature', '--base', 'base/llama-server', '--head', 'build/llama-server', '--same-output'], {
    cwd,
  });

test('a base copied from the build folder runs on its own libraries', { skip }, async () => {
  const { code, all } = await compare(await copiedBase());
  expect(code, all).to.equal(1);
  expect(all).to.contain('Behaviour changed in 1 scenario');
});

test('a base that cannot be made to is refused', { skip }, async () => {
  const { code, stderr } = await compare(await copiedBase('disable'));
  expect(code).to.equal(2);
  expect(stderr).to.contain('cannot be made to load the libllama-impl.so');
});

test(
  'a stub copied without its libraries is refused as a base, and has the fingerprint of what it loads',
  { skip },
  async () => {
    const cwd = await copiedBase();
    rmSync(join(cwd, 'base/libllama-impl.so'));
    const { code, stderr } = await compare(cwd);
    expect(code).to.equal(2);
    expect(stderr).to.contain('compared with itself');

    const fingerprint = async () =>
      (await lockstep(['run', 'my.feature', '--server', 'base/llama-server'], { cwd })).run.server.fingerprint;
    const before = await fingerprint();
    await build(cwd);
    expect(await fingerprint()).not.to.equal(before);
  },
);

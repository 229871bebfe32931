// A script stands in for macOS's loader: it prints what dyld does, and heeds DYLD_LIBRARY_PATH unless it is hardened.
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';

import { librariesOf, sharedLibrary } from '#support/backends/llama/libraries.js';

import { scratch } from '../helpers/lockstep.js';
import { refusalOf } from '../helpers/refusal.js';

const options = { skip: process.platform === 'win32' };
const build = scratch({ 'libllama.0.0.2.dylib': '' });
const fromBuild = `${build}/libllama.0.0.2.dylib`;

function copyOf(loads, files = {}) {
  const script = `#!/bin/sh\necho "dyld[7]: <4C4C44-AB> /usr/lib/libSystem.B.dylib\ndyld[7]: <4C4C44-CD> ${loads}" >&2\n`;
  return join(scratch({ 'llama-server': script, ...files }), 'llama-server');
}
const librariesOn = (path) => librariesOf(path, {}, 'darwin');

test('two programs that load one library are found out', options, async () => {
  const [first, second] = await Promise.all([copyOf(fromBuild), copyOf(fromBuild)].map(librariesOn));
  expect(sharedLibrary(first, second)).to.equal(fromBuild);
});

test('a copy that cannot be made to load its own library is refused', options, async () => {
  const copy = copyOf(fromBuild, { 'libllama.0.0.1.dylib': '' });
  expect(await refusalOf(librariesOn(copy))).to.contain('cannot be made to load the libllama.dylib');
});

// On macOS itself, /bin/sh would not see the variable.
test('a copy gets the library that lies with it', { skip: process.platform !== 'linux' }, async () => {
  const copy = copyOf(`$(ls \${DYLD_LIBRARY_PATH:-${build}}/*.dylib)`, { 'libllama.0.0.1.dylib': '' });
  const { loaded, own, env } = await librariesOn(copy);
  expect([loaded, env.DYLD_LIBRARY_PATH]).to.deep.equal([own, join(copy, '..')]);
});

import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';

import { readCommandLine } from '#support/backends/llama/command-line.js';
import { chooseFiles } from '#support/cache/hub-choice.js';

import { scratch } from '../helpers/lockstep.js';
import { refusalOf } from '../helpers/refusal.js';
import { serving, standInHost } from './stand-ins.js';

const TREE = '/api/models/a/b/tree/main?recursive=true';
const hashOf = (text) => createHash('sha256').update(text).digest('hex');
const listingOf = (paths, content = (path) => `GGUF ${path}`) =>
  JSON.stringify(paths.map((path) => ({ type: 'file', path, lfs: { oid: hashOf(content(path)) } })));

const PARTS = ['big/m-BF16-00001-of-00002.gguf', 'big/m-BF16-00002-of-00002.gguf'];
for (const [paths, wish, model, projector] of [
  [['m-F16.gguf', 'm-Q8_0.gguf', 'm-q4_k_m.gguf'], {}, ['m-q4_k_m.gguf']],
  [['m-F16.gguf', 'm-Q8_0.gguf'], {}, ['m-Q8_0.gguf']],
  [['README.md', 'imatrix.gguf', 'mtp-m-Q8_0.gguf', 'm-F16.gguf'], {}, ['m-F16.gguf']],
  [['m-Q4_K_M.gguf', 'm-Q4_K.gguf'], { quantisation: 'q4_k' }, ['m-Q4_K.gguf']],
  [['m-Q4_K_M.gguf', 'other.gguf'], { file: 'other.gguf' }, ['other.gguf']],
  [[...PARTS.toReversed(), 'mmproj-Q8_0.gguf', 'mmproj-F16.gguf'], { quantisation: 'bf16' }, PARTS, 'mmproj-F16.gguf'],
  [['m-Q8_0.gguf', 'other/mmproj-Q8_0.gguf'], {}, ['m-Q8_0.gguf']],
]) {
  test(`of ${paths.join(', ')}, ${JSON.stringify(wish)} takes what the server would`, () => {
    const chosen = chooseFiles(listingOf(paths), Object.assign({ repo: 'a/b' }, wish));
    expect([chosen.model.map(({ path }) => path), chosen.projector?.path]).to.deep.equal([model, projector]);
  });
}

test('a quantisation that is not there is refused, with those that are', () => {
  expect(() => chooseFiles(listingOf(['m-Q8_0.gguf']), { repo: 'a/b', quantisation: 'Q2_K' })).to.throw(
    'a/b has no Q2_K model. Choose one of: m-Q8_0.gguf.',
  );
});

async function setUp(context, env = {}) {
  const paths = ['m-Q4_K_M.gguf', 'mmproj-F16.gguf'];
  const files = Object.fromEntries(paths.map((path) => [`/a/b/resolve/main/${path}`, `GGUF ${path}`]));
  files[TREE] = listingOf(paths);
  const host = await standInHost(context, serving(files));
  const here = {
    cwd: '/',
    cacheDir: scratch(),
    env: { HF_ENDPOINT: host.url, HF_HOME: scratch(), ...env },
    notify() {},
  };
  return { files, host, read: (flags = '') => readCommandLine([`llama serve -hf a/b ${flags}`], undefined, here) };
}

test('a pasted command gets its model and projector once, and still has them with no network', async (context) => {
  const { host, read } = await setUp(context);
  const first = await read('-np 2 -hft hf_key');
  const { model, flags } = first.server;
  expect([first.program, readFileSync(model.path, 'utf8')]).to.deep.equal(['llama', 'GGUF m-Q4_K_M.gguf']);
  expect(flags.map((word) => basename(word))).to.deep.equal(['-np', '2', '-mm', 'mmproj-F16.gguf']);
  expect(host.requests.map(({ headers }) => headers.authorization)).to.deep.equal(Array(3).fill('Bearer hf_key'));
  expect((await read('--no-mmproj')).server.flags).to.deep.equal(['--no-mmproj']);
  expect(host.requests).to.have.length(4);
  host.server.close();
  expect(await read('-np 2')).to.deep.equal(first);
});

test('a file is held to its listed hash, and one that has changed is fetched anew', async (context) => {
  const { files, read } = await setUp(context);
  await read();
  files[TREE] = listingOf(['m-Q4_K_M.gguf'], () => 'GGUF new');
  expect(await refusalOf(read())).to.contain(`not the listed ${hashOf('GGUF new')}`);
  files['/a/b/resolve/main/m-Q4_K_M.gguf'] = 'GGUF new';
  expect(readFileSync((await read()).server.model.path, 'utf8')).to.equal('GGUF new');
});

test(
  "the server's own copy is used where it has that hash",
  { skip: process.platform === 'win32' },
  async (context) => {
    const blob = `models--a--b/blobs/${hashOf('GGUF m-Q4_K_M.gguf')}`;
    const cache = scratch({ [blob]: 'GGUF m-Q4_K_M.gguf' });
    const snapshot = join(cache, 'models--a--b/snapshots/123');
    mkdirSync(snapshot, { recursive: true });
    symlinkSync(join(cache, blob), join(snapshot, 'm-Q4_K_M.gguf'));
    const { host, read } = await setUp(context, { LLAMA_CACHE: cache });
    expect((await read('--no-mmproj')).server.model.path).to.equal(join(snapshot, 'm-Q4_K_M.gguf'));
    expect(host.requests).to.have.length(1);
  },
);

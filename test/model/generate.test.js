import { createHash } from 'node:crypto';
import { readFile, rm, stat, truncate, writeFile } from 'node:fs/promises';
import { test } from 'node:test';
import { expect } from 'chai';
import { execa } from 'execa';
import { adapterRecipeOf, modelNames, PROJECTOR, recipeOf } from '#support/model/catalogue.js';
import { generatedAdapter, generatedModel, generatedProjector } from '#support/model/generate.js';
import { filesIn, temporaryFolder } from '../cache/stand-ins.js';

/** The start of each file's SHA-256. When one changes and its recipe has not, raise WRITER_VERSION too. */
const PINNED = {
  default: '8919bb5b4688f8be',
  small: '478ca1f386e95d48',
  'one-layer': 'b7f47a64acde48e7',
  'one-layer-window': 'e2d92e8e24164470',
  'often-ending': '061fbf04b737d4fb',
  'multi-byte': '84bab4eaf1aff8f7',
  infill: 'b950bbdfe4738fdb',
  draft: 'e1bf35abf2bd054b',
  repetitive: '2fea933e81ad84e3',
  'last-token': 'fef8be10e380c90e',
  F16: '3e1af0eb9310c86d',
  Q8_0: '46bf8ecb02095c95',
  Q4_0: '4da125b921d5c880',
  'sliding-window': 'd7cb3dd6b7f62211',
  recurrent: '2bbc488c5e5ccc7a',
  hybrid: 'aea8c672c926c1f8',
  'mixture-of-experts': '4365cc12dd72b47f',
  encoder: 'e67f3bfe7b72b091',
  reranker: 'd27bb88a840a8759',
  'delta-net': 'af1dfcc4c0030248',
  'delta-net-mtp': '38d17fa35b60cbef',
  'latent-attention': 'c92ec377317e124c',
  'attention-sinks': '23001ca972dffc37',
  'heads-of-40': 'fa1d47942e29a3d7',
  'heads-of-96': 'ec9b4162b19a1f2a',
  'heads-of-256': 'a617e51bbcf86ab3',
  chat: '518964f55f526351',
  'chat-ending': 'b03559831d0c8cb4',
  thinker: '853d48d697a45778',
  'thinker-opened': '4ca6034b05c7b884',
  'thinker-split': '41832945e9a8843c',
  'thinker-looping': '3f3df68cc457c608',
  caller: 'db8275e7bcb05927',
  'caller-of-two': 'd181df247d6567be',
  'caller-reluctant': 'e1725bf078d8a7d2',
  'caller-bare': 'c6f1f969cb5ded21',
  'caller-xml': '2933e8b82b7561e7',
  'caller-typed': '8a5ff6efe76b1d83',
  'thinker-channels': '2a8c37e98e911fb6',
  'caller-channels': '07ae5877fe6d0d2c',
  A: '3d3deb0eb2a9032e',
  B: '45d6d9e159520411',
  projector: 'f1bb46015698bd6a',
};

const hashOf = async (path) =>
  createHash('sha256')
    .update(await readFile(path))
    .digest('hex')
    .slice(0, 16);

test('every model, adapter and projector has its pinned bytes', async (context) => {
  const cacheDir = await temporaryFolder(context);
  const hashes = {};
  for (const name of modelNames()) hashes[name] = await hashOf(await generatedModel(recipeOf(name), cacheDir));
  for (const name of ['A', 'B'])
    hashes[name] = await hashOf(await generatedAdapter(adapterRecipeOf(name), recipeOf('default'), cacheDir));
  hashes.projector = await hashOf(await generatedProjector(PROJECTOR, recipeOf('chat'), cacheDir));
  expect(hashes).to.deep.equal(PINNED);
});

test("a model is written once, whatever the order of its recipe's fields", async (context) => {
  const cacheDir = await temporaryFolder(context);
  const path = await generatedModel(recipeOf('small'), cacheDir);
  const { ino } = await stat(path);
  const reordered = Object.fromEntries(Object.entries(recipeOf('small')).toReversed());
  expect(await generatedModel(reordered, cacheDir)).to.equal(path);
  expect((await stat(path)).ino).to.equal(ino);
  expect(await generatedModel({ ...reordered, seed: 99 }, cacheDir)).not.to.equal(path);
});

const DAMAGE = {
  'cut short': (path) => truncate(path, 1000),
  'partly zeroed': async (path) => writeFile(path, (await readFile(path)).fill(0, 100_000, 100_004)),
  removed: (path) => rm(path),
  'parted from its checksum': (path) => rm(`${path}.sha256`),
};
for (const [name, damage] of Object.entries(DAMAGE)) {
  test(`a model that was ${name} is written again`, async (context) => {
    const cacheDir = await temporaryFolder(context);
    await damage(await generatedModel(recipeOf('small'), cacheDir));
    expect(await hashOf(await generatedModel(recipeOf('small'), cacheDir))).to.equal(PINNED.small);
  });
}

test('callers and processes that race all get the whole model', async (context) => {
  const cacheDir = await temporaryFolder(context);
  const script = `import { generatedModel } from '#support/model/generate.js';
    console.log(await generatedModel(${JSON.stringify(recipeOf('default'))}, ${JSON.stringify(cacheDir)}));`;
  const inProcess = async () =>
    (await execa(process.execPath, ['--input-type=module', '-e', script], { cwd: import.meta.dirname })).stdout;
  const here = () => generatedModel(recipeOf('default'), cacheDir);
  const hashes = await Promise.all(
    [inProcess, inProcess, inProcess, here, here].map(async (get) => hashOf(await get())),
  );
  expect(hashes).to.deep.equal(Array(5).fill(PINNED.default));
  expect(await filesIn(cacheDir)).to.have.length(2);
});

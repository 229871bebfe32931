import { isUtf8 } from 'node:buffer';
import { test } from 'node:test';
import { expect } from 'chai';
import { adapterRecipeOf, modelNames, recipeOf } from '#support/model/catalogue.js';
import { generatedAdapter, generatedModel } from '#support/model/generate.js';
import { PRECISIONS } from '#support/model/precision.js';
import { steeringOf } from '#support/model/steering.js';
import { temporaryFolder } from '../cache/stand-ins.js';
import { refusalOf } from '../helpers/refusal.js';
import { half, readModel } from './reader.js';

const read = async (context, name) => readModel(await generatedModel(recipeOf(name), await temporaryFolder(context)));

for (const name of modelNames()) {
  test(`an independent reader opens "${name}"`, async (context) => {
    const { architecture, layers, width, predictor } = recipeOf(name);
    const { metadata, tensors } = await read(context, name);
    const tokens = metadata['tokenizer.ggml.tokens'];
    expect(metadata).to.include({
      version: 3,
      'general.architecture': architecture,
      [`${architecture}.block_count`]: layers + (predictor ? 1 : 0),
    });
    expect(new Set(tokens).size).to.equal(tokens.length);
    expect(tensors['token_embd.weight'].shape).to.deep.equal([width, tokens.length]);
    expect(Object.values(tensors).filter(({ offset }) => offset % 32 !== 0)).to.deep.equal([]);
    expect(Object.values(tensors).at(-1).values().every(Number.isFinite)).to.equal(true);
  });
}

test('the default vocabulary is control tokens, bytes, then syllables', async (context) => {
  const tokens = (await read(context, 'default')).metadata['tokenizer.ggml.tokens'];
  expect(tokens).to.have.length(512);
  expect([0, 1, 2, 3, 258, 259].map((id) => tokens[id])).to.deep.equal([
    '<unk>',
    '<s>',
    '</s>',
    '<0x00>',
    '<0xFF>',
    'ba',
  ]);
});

test('no layer reads or writes the channel that bars byte tokens', async (context) => {
  const { tensors } = await read(context, 'small');
  const firstColumn = (name) => tensors[name].values().filter((_, index) => index % 64 === 0);
  expect(new Set(firstColumn('token_embd.weight'))).to.deep.equal(new Set([1]));
  expect(firstColumn('output.weight')).to.deep.equal([...Array(259).fill(-40), ...Array(253).fill(0)]);
  for (const block of ['blk.0', 'blk.1']) {
    for (const norm of ['attn_norm', 'ffn_norm']) expect(firstColumn(`${block}.${norm}.weight`)).to.deep.equal([0]);
    for (const { shape, values } of [tensors[`${block}.attn_output.weight`], tensors[`${block}.ffn_down.weight`]]) {
      expect(values().findIndex((value) => value !== 0)).to.equal(shape[0]);
    }
  }
});

test('every run of bytes that the multi-byte model allows is one valid character', () => {
  const { stateAfter, bias } = steeringOf(recipeOf('multi-byte'));
  const tokens = Array.from({ length: 512 }, (_, id) => id);
  const runsFrom = (state) =>
    tokens
      .filter((id) => bias(state, id) >= 0 && (state !== 0 || id < 259))
      .flatMap((id) => (stateAfter(id) === 0 ? [[id]] : runsFrom(stateAfter(id)).map((rest) => [id, ...rest])));
  const runs = runsFrom(0);
  expect(new Set(runs.map((run) => run.length))).to.deep.equal(new Set([2, 3, 4]));
  expect(
    runs.filter((run) => run.some((id) => id >= 259) || !isUtf8(Buffer.from(run.map((id) => id - 3)))),
  ).to.deep.equal([]);
});

for (const [name, limit] of Object.entries({ F16: 3e-4, Q8_0: 0.007, Q4_0: 0.1 })) {
  test(`${name} holds the default weights to within ${limit} of their size`, async (context) => {
    const exact = (await read(context, 'default')).tensors['blk.1.ffn_up.weight'].values();
    const { tensors } = await read(context, name);
    const errors = tensors['blk.1.ffn_up.weight'].values().map((value, index) => value - exact[index]);
    const size = (values) => Math.sqrt(values.reduce((sum, value) => sum + value * value, 0));
    expect(size(errors) / size(exact)).to.be.within(limit / 3, limit);
    expect([tensors['blk.1.ffn_up.weight'].type, tensors['output_norm.weight'].type]).to.deep.equal([name, 'F32']);
  });
}

test('every positive half-precision number encodes as itself', () => {
  const patterns = Array.from({ length: 0x7c00 }, (_, bits) => bits);
  const bytes = PRECISIONS.F16.encode(Float32Array.from(patterns, half));
  expect(patterns.filter((bits) => bytes.readUInt16LE(bits * 2) !== bits)).to.deep.equal([]);
});

test('an adapter covers the attention values of every layer, of a llama model only', async (context) => {
  const cacheDir = await temporaryFolder(context);
  const { metadata, tensors } = await readModel(
    await generatedAdapter(adapterRecipeOf('A'), recipeOf('default'), cacheDir),
  );
  expect(metadata).to.include({ 'general.type': 'adapter', 'adapter.type': 'lora', tensor_count: 4n });
  for (const layer of [0, 1]) {
    expect(tensors[`blk.${layer}.attn_v.weight.lora_a`].shape).to.deep.equal([256, 8]);
    expect(tensors[`blk.${layer}.attn_v.weight.lora_b`].shape).to.deep.equal([8, 128]);
  }
  expect(await refusalOf(generatedAdapter(adapterRecipeOf('A'), recipeOf('recurrent'), cacheDir))).to.include('mamba');
});

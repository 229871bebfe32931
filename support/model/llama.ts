import type { Recipe } from '../core/recipe.js';
import type { Gguf, Tensor } from './gguf.js';
import { randomWeights } from './random.js';
import { END_TOKEN, FIRST_PIECE_TOKEN, VOCABULARY_SIZE, vocabularyMetadata } from './vocabulary.js';

const EMBEDDING = 0.3;

export function llama(recipe: Recipe): Gguf {
  const { seed, width, heads, kvHeads, feedForward } = recipe;
  const matrix = (name: string, columns: number, rows: number, gain = 1): Tensor => ({
    name,
    shape: [columns, rows],
    values: randomWeights(seed, name, columns * rows, gain / Math.sqrt(columns)),
  });
  const norm = (name: string, first = 0): Tensor => ({
    name,
    shape: [width],
    values: new Float32Array(width).fill(1).fill(first, 0, 1),
  });
  const writer = (name: string, columns: number): Tensor => {
    const tensor = matrix(name, columns, width);
    tensor.values.fill(0, 0, columns);
    return tensor;
  };
  const embedding = matrix('token_embd.weight', width, VOCABULARY_SIZE, EMBEDDING * Math.sqrt(width));
  const head = matrix('output.weight', width, VOCABULARY_SIZE, 3);
  for (let id = 0; id < VOCABULARY_SIZE; id++) {
    embedding.values[id * width] = 1;
    head.values[id * width] = id === END_TOKEN ? (recipe.endBias ?? -40) : id < FIRST_PIECE_TOKEN ? -40 : 0;
  }
  const tensors = [embedding, norm('output_norm.weight', 1), head];
  for (let layer = 0; layer < recipe.layers; layer++) {
    const name = (part: string): string => `blk.${layer}.${part}.weight`;
    tensors.push(
      norm(name('attn_norm')),
      matrix(name('attn_q'), width, width),
      matrix(name('attn_k'), width, (width / heads) * kvHeads),
      matrix(name('attn_v'), width, (width / heads) * kvHeads),
      writer(name('attn_output'), width),
      norm(name('ffn_norm')),
      matrix(name('ffn_gate'), width, feedForward),
      matrix(name('ffn_up'), width, feedForward),
      writer(name('ffn_down'), feedForward),
    );
  }
  return {
    metadata: {
      'general.architecture': 'llama',
      'general.name': 'lockstep',
      'llama.vocab_size': VOCABULARY_SIZE,
      'llama.context_length': recipe.contextLength,
      'llama.embedding_length': width,
      'llama.block_count': recipe.layers,
      'llama.feed_forward_length': feedForward,
      'llama.attention.head_count': heads,
      'llama.attention.head_count_kv': kvHeads,
      'llama.attention.layer_norm_rms_epsilon': { float: 1e-5 },
      'llama.rope.dimension_count': width / heads,
      ...vocabularyMetadata(),
    },
    tensors,
  };
}

// The layers of gpt-oss: attention with a sink for each head, experts, and a bias on every matrix.
import type { Tensor } from './gguf.js';
import { attention, mixtureOfExperts } from './layers.js';
import { constant, type Weights } from './weights.js';

/** A sink of this score takes about as much attention as twenty tokens. */
const SINK_SCORE = 3;

export function sinksLayer(weights: Weights, layer: number): Tensor[] {
  const { heads, experts } = weights.recipe;
  const block = `blk.${layer}`;
  const tensors = [
    ...attention(weights, block),
    ...mixtureOfExperts(weights, block, experts!, layer, 'post_attention_norm'),
  ];
  const biases = tensors
    .filter(({ shape }) => shape.length > 1)
    .map(({ name, shape }) => constant(name.replace(/weight$/, 'bias'), shape.slice(1), 0));
  return [...tensors, ...biases, constant(`${block}.attn_sinks.weight`, [heads], SINK_SCORE)];
}

// The layers of qwen35: a gated delta net, then gated attention, in turn; and its head that drafts tokens.
import type { Recipe } from '../core/recipe.js';
import type { Metadata, Tensor } from './gguf.js';
import { attention, feedForward } from './layers.js';
import { constant, type Weights } from './weights.js';

const KERNEL_TOKENS = 4;
const FEED_FORWARD_NORM = 'post_attention_norm';
/** How much the drafting head goes by the model's last state, beside the token just chosen. */
const STATE_SHARE = 0.1;

export function deltaNetSettings({ layers, width, heads, predictor }: Recipe): Metadata {
  const headWidth = width / heads;
  const third = Math.floor(headWidth / 6);
  return {
    'attention.key_length': headWidth,
    'attention.value_length': headWidth,
    'rope.dimension_count': headWidth,
    'rope.dimension_sections': { integers: [headWidth / 2 - 2 * third, third, third, 0] },
    'ssm.conv_kernel': KERNEL_TOKENS,
    'ssm.inner_size': width,
    'ssm.state_size': headWidth,
    'ssm.time_step_rank': heads,
    'ssm.group_count': heads,
    full_attention_interval: 2,
    ...(predictor && { block_count: layers + 1, nextn_predict_layers: 1 }),
  };
}

export function deltaNetLayer(weights: Weights, layer: number): Tensor[] {
  const block = `blk.${layer}`;
  const mixer = layer % 2 === 0 ? deltaNet(weights, block) : gatedAttention(weights, block);
  return [...mixer, ...feedForward(weights, block, FEED_FORWARD_NORM)];
}

/** It passes the last token on, so where the layers add little, some of its drafts are right. */
export function predictorLayer(weights: Weights): Tensor[] {
  const { layers, width } = weights.recipe;
  const block = `blk.${layers}`;
  const join = constant(`${block}.nextn.eh_proj.weight`, [2 * width, width], 0);
  for (let channel = 0; channel < width; channel++) {
    join.values[2 * width * channel + channel] = 1;
    join.values[2 * width * channel + width + channel] = STATE_SHARE;
  }
  return [
    ...gatedAttention(weights, block),
    ...feedForward(weights, block, FEED_FORWARD_NORM),
    join,
    constant(`${block}.nextn.enorm.weight`, [width], 1),
    constant(`${block}.nextn.hnorm.weight`, [width], 1),
  ];
}

function deltaNet(weights: Weights, block: string): Tensor[] {
  const { width, heads } = weights.recipe;
  // The first head forgets over about 140 tokens, and each further one sooner.
  const decay = constant(`${block}.ssm_a`, [heads], 0);
  decay.values.set(decay.values.map((_, head) => -0.01 * (1 + 4 * head)));
  return [
    weights.reader(`${block}.attn_norm.weight`),
    weights.matrix(`${block}.attn_qkv.weight`, [width, 3 * width]),
    weights.matrix(`${block}.attn_gate.weight`, [width, width]),
    weights.random(`${block}.ssm_conv1d.weight`, [KERNEL_TOKENS, 3 * width], 1 / Math.sqrt(KERNEL_TOKENS)),
    constant(`${block}.ssm_dt.bias`, [heads], 0),
    decay,
    weights.matrix(`${block}.ssm_beta.weight`, [width, heads]),
    weights.matrix(`${block}.ssm_alpha.weight`, [width, heads]),
    constant(`${block}.ssm_norm.weight`, [width / heads], 1),
    weights.writer(`${block}.ssm_out.weight`, width, { gain: 0.5 }),
  ];
}

/** Each query comes with a gate of its own size. */
function gatedAttention(weights: Weights, block: string): Tensor[] {
  const { width, heads } = weights.recipe;
  const queries = weights.matrix(`${block}.attn_q.weight`, [width, 2 * width]);
  return [
    ...attention(weights, block).map((tensor) => (tensor.name === queries.name ? queries : tensor)),
    constant(`${block}.attn_q_norm.weight`, [width / heads], 1.5),
    constant(`${block}.attn_k_norm.weight`, [width / heads], 1),
  ];
}

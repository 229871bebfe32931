// The layers of deepseek2, whose cache holds one short latent for all heads, and no values.
import type { Recipe } from '../core/recipe.js';
import type { Metadata, Tensor } from './gguf.js';
import { feedForward } from './layers.js';
import { constant, type Weights } from './weights.js';

const WIDTHS = { queryLatent: 64, latent: 64, rotated: 32, unrotated: 32, value: 32 };

export function latentAttentionSettings({ layers, feedForward: innerWidth }: Recipe): Metadata {
  return {
    'attention.q_lora_rank': WIDTHS.queryLatent,
    'attention.kv_lora_rank': WIDTHS.latent,
    'attention.key_length': WIDTHS.latent + WIDTHS.rotated,
    'attention.value_length': WIDTHS.latent,
    'attention.key_length_mla': WIDTHS.unrotated + WIDTHS.rotated,
    'attention.value_length_mla': WIDTHS.value,
    'rope.dimension_count': WIDTHS.rotated,
    'rope.scaling.yarn_log_multiplier': { float: 0 },
    // No layer has experts, and the server asks for their settings all the same.
    leading_dense_block_count: layers,
    expert_feed_forward_length: innerWidth,
    expert_shared_count: 0,
    expert_weights_scale: { float: 1 },
  };
}

export function latentAttentionLayer(weights: Weights, block: string): Tensor[] {
  const { width, heads } = weights.recipe;
  const { queryLatent, latent, rotated, unrotated, value } = WIDTHS;
  return [
    weights.reader(`${block}.attn_norm.weight`),
    weights.matrix(`${block}.attn_q_a.weight`, [width, queryLatent]),
    constant(`${block}.attn_q_a_norm.weight`, [queryLatent], 1),
    weights.matrix(`${block}.attn_q_b.weight`, [queryLatent, heads * (unrotated + rotated)]),
    weights.matrix(`${block}.attn_kv_a_mqa.weight`, [width, latent + rotated]),
    constant(`${block}.attn_kv_a_norm.weight`, [latent], 1),
    weights.matrix(`${block}.attn_k_b.weight`, [unrotated, latent, heads]),
    weights.matrix(`${block}.attn_v_b.weight`, [latent, value, heads]),
    weights.writer(`${block}.attn_output.weight`, heads * value),
    ...feedForward(weights, block),
  ];
}

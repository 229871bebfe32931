// The parts that layers are made of. `block` is a layer's prefix in tensor names, such as "blk.0".
import type { Recipe } from '../core/recipe.js';
import type { Metadata, Tensor } from './gguf.js';
import { constant, type Weights } from './weights.js';

export function attention(weights: Weights, block: string): Tensor[] {
  const { width, heads, kvHeads } = weights.recipe;
  const kvWidth = (width / heads) * kvHeads;
  return [
    weights.reader(`${block}.attn_norm.weight`),
    weights.matrix(`${block}.attn_q.weight`, [width, width]),
    weights.matrix(`${block}.attn_k.weight`, [width, kvWidth]),
    weights.matrix(`${block}.attn_v.weight`, [width, kvWidth]),
    weights.writer(`${block}.attn_output.weight`, width),
  ];
}

export function feedForward(weights: Weights, block: string, norm = 'ffn_norm'): Tensor[] {
  const { width, feedForward: innerWidth } = weights.recipe;
  return [
    weights.reader(`${block}.${norm}.weight`),
    weights.matrix(`${block}.ffn_gate.weight`, [width, innerWidth]),
    weights.matrix(`${block}.ffn_up.weight`, [width, innerWidth]),
    weights.writer(`${block}.ffn_down.weight`, innerWidth),
  ];
}

/**
 * The router reads reserved channels alone, so the token decides its experts. A random router would now and then let
 * drift tip a near tie, and the jump in the output would look like leaked state.
 */
export function mixtureOfExperts(
  weights: Weights,
  block: string,
  experts: number,
  layer: number,
  norm = 'ffn_norm',
): Tensor[] {
  const { width, feedForward: innerWidth } = weights.recipe;
  const router = constant(`${block}.ffn_gate_inp.weight`, [width, experts], 0);
  for (let expert = 0; expert < experts; expert++) {
    router.values[expert * width + weights.steeringChannels + ((expert + layer) % experts)] = 1;
  }
  return [
    weights.reader(`${block}.${norm}.weight`),
    router,
    weights.matrix(`${block}.ffn_gate_exps.weight`, [width, innerWidth, experts]),
    weights.matrix(`${block}.ffn_up_exps.weight`, [width, innerWidth, experts]),
    weights.writer(`${block}.ffn_down_exps.weight`, innerWidth, { experts }),
  ];
}

/** Gemma also normalises queries and keys, and whatever a layer adds to the residual stream. */
export function gemmaNorms({ width, heads, layerGain = 1 }: Recipe, block: string): Tensor[] {
  const gain = 0.25 * layerGain;
  return [
    constant(`${block}.attn_q_norm.weight`, [width / heads], 1.5),
    constant(`${block}.attn_k_norm.weight`, [width / heads], 1),
    constant(`${block}.post_attention_norm.weight`, [width], gain),
    constant(`${block}.post_ffw_norm.weight`, [width], gain),
  ];
}

const KERNEL_TOKENS = 4;
const STATE_SIZE = 16;
const STEP_RANK = 8;

export function stateSpace(weights: Weights, block: string): Tensor[] {
  const { width, architecture } = weights.recipe;
  const innerWidth = 2 * width;
  // With steps of about 0.3, the parts of the state fade over 10 to 160 tokens.
  const decay = constant(`${block}.ssm_a`, [STATE_SIZE, innerWidth], 0);
  decay.values.set(decay.values.map((_, index) => -0.02 * (1 + (index % STATE_SIZE))));
  const norms = Object.entries(architecture === 'jamba' ? { dt: STEP_RANK, b: STATE_SIZE, c: STATE_SIZE } : {});
  return [
    weights.reader(`${block}.attn_norm.weight`),
    weights.matrix(`${block}.ssm_in.weight`, [width, 2 * innerWidth]),
    weights.random(`${block}.ssm_conv1d.weight`, [KERNEL_TOKENS, innerWidth], 1 / Math.sqrt(KERNEL_TOKENS)),
    constant(`${block}.ssm_conv1d.bias`, [innerWidth], -0.5),
    weights.matrix(`${block}.ssm_x.weight`, [innerWidth, STEP_RANK + 2 * STATE_SIZE], 2),
    ...norms.map(([part, length]) => constant(`${block}.ssm_${part}_norm.weight`, [length], 0.75)),
    weights.matrix(`${block}.ssm_dt.weight`, [STEP_RANK, innerWidth], 0.5),
    constant(`${block}.ssm_dt.bias`, [innerWidth], -1),
    decay,
    constant(`${block}.ssm_d`, [innerWidth], 1),
    weights.writer(`${block}.ssm_out.weight`, innerWidth, { gain: 0.5 }),
  ];
}

export function stateSpaceSettings({ width }: Recipe): Metadata {
  return {
    'ssm.conv_kernel': KERNEL_TOKENS,
    'ssm.inner_size': 2 * width,
    'ssm.state_size': STATE_SIZE,
    'ssm.time_step_rank': STEP_RANK,
  };
}

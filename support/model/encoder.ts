import type { Recipe } from '../core/recipe.js';
import type { Metadata, Tensor } from './gguf.js';
import { END_TOKEN, tokensOf } from './vocabulary.js';
import { constant, norm, Weights } from './weights.js';

const POOLING = { mean: 1, rank: 4 };
/** Sharp attention keeps inputs apart: with flat attention, every document gets much the same score. */
const QUERY_GAIN = 2;

/** The tensors of a BERT model, in which every token sees every other. */
export function encoderTensors(recipe: Recipe): Tensor[] {
  const { width, contextLength } = recipe;
  const weights = new Weights(recipe);
  const layers = Array.from({ length: recipe.layers }, (_, layer) => layerTensors(weights, `blk.${layer}`));
  return [
    weights.matrix('token_embd.weight', [width, tokensOf(recipe).length], Math.sqrt(width)),
    weights.random('token_types.weight', [width, 2], 0.1),
    weights.random('position_embd.weight', [width, contextLength], 0.5),
    ...norm('token_embd_norm', width),
    ...layers.flat(),
    ...(recipe.classifier
      ? [...linear(weights, 'cls', width, width), ...linear(weights, 'cls.output', width, 1, 4)]
      : []),
  ];
}

/** Keys come without the architecture's prefix. */
export function encoderSettings({ classifier }: Recipe): Metadata {
  return {
    'attention.layer_norm_epsilon': { float: 1e-5 },
    'attention.causal': false,
    pooling_type: classifier ? POOLING.rank : POOLING.mean,
  };
}

export const ENCODER_TOKENIZER: Metadata = {
  'tokenizer.ggml.token_type_count': 2,
  // The misspelling is the format's.
  'tokenizer.ggml.seperator_token_id': END_TOKEN,
};

function layerTensors(weights: Weights, block: string): Tensor[] {
  const { width, feedForward } = weights.recipe;
  return [
    ...linear(weights, `${block}.attn_q`, width, width, QUERY_GAIN),
    ...['k', 'v', 'output'].flatMap((part) => linear(weights, `${block}.attn_${part}`, width, width)),
    ...norm(`${block}.attn_output_norm`, width),
    ...linear(weights, `${block}.ffn_up`, width, feedForward),
    ...linear(weights, `${block}.ffn_down`, feedForward, width),
    ...norm(`${block}.layer_output_norm`, width),
  ];
}

function linear(weights: Weights, name: string, inputs: number, outputs: number, gain = 1): Tensor[] {
  return [weights.matrix(`${name}.weight`, [inputs, outputs], gain), constant(`${name}.bias`, [outputs], 0)];
}

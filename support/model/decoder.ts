import type { Recipe } from '../core/recipe.js';
import { deltaNetLayer, deltaNetSettings, predictorLayer } from './delta-net.js';
import type { Metadata, Tensor } from './gguf.js';
import { latentAttentionLayer, latentAttentionSettings } from './latent-attention.js';
import { attention, feedForward, gemmaNorms, mixtureOfExperts, stateSpace, stateSpaceSettings } from './layers.js';
import { sinksLayer } from './sinks.js';
import { steeringOf } from './steering.js';
import { END_TOKEN, tokensOf } from './vocabulary.js';
import { Weights, constant } from './weights.js';

/** Small beside what the layers add, so that the context counts for more than the last token. */
const EMBEDDING_DEVIATION = 0.3;
/** Gives about 2.7 nats of entropy a token: two seeds soon part, and the best token has a clear lead. */
const HEAD_GAIN = 3;
/** The context still moves the probabilities, and never the script. */
const SCRIPTED_HEAD_GAIN = 0.3;

/** The tensors of a model that generates text. */
export function decoderTensors(recipe: Recipe): Tensor[] {
  const weights = new Weights(recipe);
  const layers = Array.from({ length: recipe.layers }, (_, layer) => layerTensors(weights, layer));
  if (recipe.predictor) layers.push(predictorLayer(weights));
  return [embedding(weights), constant('output_norm.weight', [recipe.width], 1), head(weights), ...layers.flat()];
}

/** Keys come without the architecture's prefix. */
export function decoderSettings(recipe: Recipe): Metadata {
  const { architecture, layers, width, heads, kvHeads, window, experts } = recipe;
  const shared = { 'attention.layer_norm_rms_epsilon': { float: 1e-5 } };
  if (architecture === 'mamba') {
    const noAttention = { feed_forward_length: 0, 'attention.head_count': 0, 'attention.head_count_kv': 0 };
    return { ...shared, ...noAttention, ...stateSpaceSettings(recipe) };
  }
  if (architecture === 'qwen35') return { ...shared, ...deltaNetSettings(recipe) };
  if (architecture === 'deepseek2') return { ...shared, ...latentAttentionSettings(recipe) };
  if (architecture === 'jamba') {
    const integers = Array.from({ length: layers }, (_, layer) => (isRecurrent(recipe, layer) ? 0 : kvHeads));
    return { ...shared, 'attention.head_count_kv': { integers }, ...stateSpaceSettings(recipe) };
  }
  return {
    ...shared,
    'rope.dimension_count': width / heads,
    ...(window && { 'attention.sliding_window': window }),
    ...(experts && { expert_count: experts, expert_used_count: 2 }),
    ...(architecture === 'gpt-oss' && { expert_feed_forward_length: recipe.feedForward }),
  };
}

function layerTensors(weights: Weights, layer: number): Tensor[] {
  const { recipe } = weights;
  const block = `blk.${layer}`;
  if (recipe.architecture === 'mamba') return stateSpace(weights, block);
  if (recipe.architecture === 'qwen35') return deltaNetLayer(weights, layer);
  if (recipe.architecture === 'deepseek2') return latentAttentionLayer(weights, block);
  if (recipe.architecture === 'gpt-oss') return sinksLayer(weights, layer);
  return [
    ...(isRecurrent(recipe, layer) ? stateSpace(weights, block) : attention(weights, block)),
    ...(recipe.experts ? mixtureOfExperts(weights, block, recipe.experts, layer) : feedForward(weights, block)),
    ...(recipe.architecture === 'gemma3' ? gemmaNorms(recipe, block) : []),
  ];
}

function isRecurrent({ architecture }: Recipe, layer: number): boolean {
  return architecture === 'jamba' && layer % 2 === 0;
}

function embedding(weights: Weights): Tensor {
  const { width, architecture } = weights.recipe;
  const { states, stateAfter } = steeringOf(weights.recipe);
  const tokens = tokensOf(weights.recipe).length;
  // Gemma multiplies its embeddings by the root of the width.
  const unit = architecture === 'gemma3' ? 1 / Math.sqrt(width) : 1;
  const tensor = weights.matrix('token_embd.weight', [width, tokens], unit * EMBEDDING_DEVIATION * Math.sqrt(width));
  for (let token = 0; token < tokens; token++) {
    for (let state = 0; state < states; state++)
      tensor.values[token * width + state] = state === stateAfter(token) ? unit : 0;
  }
  return tensor;
}

function head(weights: Weights): Tensor {
  const { width } = weights.recipe;
  const { states, bias } = steeringOf(weights.recipe);
  const tokens = tokensOf(weights.recipe).length;
  const tensor = weights.matrix(
    'output.weight',
    [width, tokens],
    weights.recipe.script ? SCRIPTED_HEAD_GAIN : HEAD_GAIN,
  );
  // With weights of its own, the end token would come at once after some prompts, and never after others.
  if (weights.recipe.endBias !== undefined) tensor.values.fill(0, END_TOKEN * width, (END_TOKEN + 1) * width);
  for (let token = 0; token < tokens; token++) {
    for (let state = 0; state < states; state++) tensor.values[token * width + state] = bias(state, token);
  }
  return tensor;
}

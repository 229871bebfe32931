import type { Recipe } from '../core/recipe.js';
import { decoderSettings, decoderTensors } from './decoder.js';
import { ENCODER_TOKENIZER, encoderSettings, encoderTensors } from './encoder.js';
import type { Gguf, Metadata } from './gguf.js';
import { PRECISIONS } from './precision.js';
import { tokensOf, vocabularyMetadata } from './vocabulary.js';

export function buildModel(recipe: Recipe): Gguf {
  const { architecture, precision = 'F32' } = recipe;
  const isEncoder = architecture === 'bert';
  const settings: Metadata = {
    vocab_size: tokensOf(recipe).length,
    context_length: recipe.contextLength,
    embedding_length: recipe.width,
    block_count: recipe.layers,
    feed_forward_length: recipe.feedForward,
    'attention.head_count': recipe.heads,
    'attention.head_count_kv': recipe.kvHeads,
    ...(isEncoder ? encoderSettings(recipe) : decoderSettings(recipe)),
  };
  return {
    metadata: {
      'general.architecture': architecture,
      'general.name': 'lockstep',
      'general.file_type': PRECISIONS[precision].fileType,
      ...Object.fromEntries(Object.entries(settings).map(([key, value]) => [`${architecture}.${key}`, value])),
      ...vocabularyMetadata(recipe),
      ...(isEncoder && ENCODER_TOKENIZER),
    },
    tensors: isEncoder ? encoderTensors(recipe) : decoderTensors(recipe),
  };
}

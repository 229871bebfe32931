import { SetupError } from '../core/errors.js';
import type { AdapterRecipe, Recipe } from '../core/recipe.js';
import type { Gguf, Tensor } from './gguf.js';
import { randomWeights } from './random.js';

/** A LoRA adapter on every layer's attention values. One that left the KV cache alone would hide leaks through it. */
export function buildAdapter({ seed, rank, strength }: AdapterRecipe, base: Recipe): Gguf {
  if (base.architecture !== 'llama') {
    throw new SetupError(
      `An adapter cannot be generated for a ${base.architecture} model. Use a llama model, such as "default".`,
    );
  }
  const factor = (name: string, columns: number, rows: number, gain: number): Tensor => ({
    name,
    shape: [columns, rows],
    values: randomWeights(seed, name, columns * rows, gain / Math.sqrt(columns)),
  });
  const valueWidth = (base.width / base.heads) * base.kvHeads;
  return {
    metadata: {
      'general.architecture': base.architecture,
      'general.type': 'adapter',
      'adapter.type': 'lora',
      // The server multiplies by alpha over rank.
      'adapter.lora.alpha': { float: rank },
    },
    tensors: Array.from({ length: base.layers }, (_, layer) => [
      factor(`blk.${layer}.attn_v.weight.lora_a`, base.width, rank, 1),
      factor(`blk.${layer}.attn_v.weight.lora_b`, rank, valueWidth, strength),
    ]).flat(),
  };
}

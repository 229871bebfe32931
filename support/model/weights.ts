import type { Recipe } from '../core/recipe.js';
import type { Tensor } from './gguf.js';
import { randomWeights } from './random.js';
import { steeringOf } from './steering.js';

/**
 * Makes a recipe's tensors. The residual stream begins with reserved channels, which only the embedding writes: one for
 * each steering state, then one for each expert.
 */
export class Weights {
  readonly steeringChannels: number;

  constructor(readonly recipe: Recipe) {
    this.steeringChannels = steeringOf(recipe).states;
  }

  /** Kept as f32 whatever the recipe's precision, as llama.cpp requires of vectors and small tensors. */
  random(name: string, shape: number[], deviation: number): Tensor {
    const { seed, noise } = this.recipe;
    const values = randomWeights(seed, name, countOf(shape), deviation);
    if (noise) {
      const errors = randomWeights(seed, `noise in ${name}`, values.length, deviation * noise);
      for (let index = 0; index < values.length; index++) values[index]! += errors[index]!;
    }
    return { name, shape, values };
  }

  /** Its outputs are `gain` times the size of its inputs. */
  matrix(name: string, shape: [number, ...number[]], gain = 1): Tensor {
    const tensor = this.random(name, shape, gain / Math.sqrt(shape[0]));
    return shape[0] % 32 === 0 ? { ...tensor, precision: this.recipe.precision } : tensor;
  }

  /** A matrix, or one for each expert, whose output is added to the residual stream. */
  writer(name: string, columns: number, { gain = 1, experts }: { gain?: number; experts?: number } = {}): Tensor {
    const { width, layerGain = 1 } = this.recipe;
    const tensor = this.matrix(name, experts ? [columns, width, experts] : [columns, width], gain * layerGain);
    const reservedChannels = this.steeringChannels + (this.recipe.experts ?? 0);
    for (let start = 0; start < tensor.values.length; start += columns * width) {
      tensor.values.fill(0, start, start + reservedChannels * columns);
    }
    return tensor;
  }

  /** The norm through which a layer reads the residual stream. */
  reader(name: string): Tensor {
    const tensor = constant(name, [this.recipe.width], 1);
    tensor.values.fill(0, 0, this.steeringChannels);
    return tensor;
  }
}

export function constant(name: string, shape: number[], value: number): Tensor {
  return { name, shape, values: new Float32Array(countOf(shape)).fill(value) };
}

export function norm(name: string, width: number): Tensor[] {
  return [constant(`${name}.weight`, [width], 1), constant(`${name}.bias`, [width], 0)];
}

export function countOf(shape: number[]): number {
  return shape.reduce((product, length) => product * length, 1);
}

import { hashOf } from '../../core/hash.js';
import type { Launch } from '../../core/history.js';
import { asNumber, asObject, type JsonObject } from '../../core/json.js';
import type { Model } from '../../core/plan.js';
import { flagValue } from './options.js';

/** Between Q8_0 and F16, with room for the odd tensor of another type. */
const LEAST_FLOAT_BITS = 14;

/** How coarsely each launch computes. A user's model is asked about once a run. */
export class Precisions {
  private readonly bitsPerWeight = new Map<string, number>();

  async of(
    model: Model,
    args: readonly string[],
    listModels: () => Promise<JsonObject[]>,
  ): Promise<Launch['precision']> {
    if (['-ctk', '-ctv'].some((flag) => !/^f(16|32)$/.test(flagValue(args, flag) ?? 'f16'))) return 'quantised';
    if (model.kind === 'generated') return model.recipe.precision?.startsWith('Q') ? 'quantised' : 'generated float';
    const key = hashOf(model);
    if (!this.bitsPerWeight.has(key)) this.bitsPerWeight.set(key, bitsIn(await listModels()));
    const bits = this.bitsPerWeight.get(key)!;
    return Number.isFinite(bits) ? (bits < LEAST_FLOAT_BITS ? 'quantised' : 'trained float') : undefined;
  }
}

/** As a server lists it. */
export function isQuantised(model: JsonObject): boolean {
  return bitsIn([model]) < LEAST_FLOAT_BITS;
}

function bitsIn([model]: JsonObject[]): number {
  const { size, n_params } = asObject(model?.meta);
  return (8 * (asNumber(size) ?? Number.NaN)) / (asNumber(n_params) ?? Number.NaN);
}

// Draws a soak's flags and fields from the table: it leaves most out, and uses the rest often. Each row has dice of its
// own, so a new row changes only the soaks that draw it.
import { hasFlag, type Option, OPTIONS, type Scene } from '../../backends/llama/options.js';
import { validValuesOf } from '../../backends/llama/settings.js';
import type { JsonObject } from '../../core/json.js';
import type { ServerSpec } from '../../core/plan.js';
import type { Dice } from '../workload/dice.js';
import { FIELD_OPTIONS, fieldsDrawnFor } from '../workload/requests.js';
import { suits, usedOnce } from '../workload/table.js';

const FLAG_CHANCE = { inScene: 0.2, caches: 0.2, other: 0.02 };
/** Of a field that the soak has, in each request. */
const USE_CHANCE = 0.35;
/** These would fight the other jobs for cores, overrule the soak's own settings, or make a request endless. */
const LEFT_OUT = /threads|parallel|poll|--pooling|--spec-type|--spec-ngram|--spec-default/;

export function swarmOfFlags(dice: Dice, server: ServerSpec, scenes: readonly Scene[]): string[] {
  return OPTIONS.flatMap((option) => {
    const { flags, setting, scene, group, fields } = option;
    if (!flags || setting || validValuesOf(option).length === 0 || LEFT_OUT.test(flags.join())) return [];
    // How a model is loaded shows in the first answer, and builds differ most in those flags.
    if (group === 'loading') return [];
    if (!hasWork(option, scenes) || !suits({ ...option, scene: undefined }, server)) return [];
    // Only flash attention reads quantised values.
    if (hasFlag(flags, '-ctv', '-ctvd') && server.flashAttention !== true) return [];
    const isOfScene = scene !== undefined && !['prompt', 'ending'].includes(scene);
    const isOfCache = (group === 'caches' && !fields) || hasFlag(flags, '-ctk', '-ctv');
    const own = dice.about(flags[0]!);
    return own.chance(FLAG_CHANCE[isOfScene ? 'inScene' : isOfCache ? 'caches' : 'other']) ? usedOnce(own, option) : [];
  });
}

/** Gives the fields of one request at each call. Those that bear on slots and caches come more often than `share`. */
export function swarmOfFields(
  dice: Dice,
  server: ServerSpec,
  scenes: readonly Scene[],
  share: number,
): () => JsonObject {
  const drawn = FIELD_OPTIONS.flatMap((option) => {
    const own = dice.about(option.fields![0]!);
    const chance = (option.schedules ?? option.scene) ? Math.max(share, 0.4) : share;
    return hasWork(option, scenes) && own.chance(chance) ? [{ option, own }] : [];
  });
  return () =>
    Object.assign(
      {},
      ...drawn.map(({ option, own }) => (own.chance(USE_CHANCE) ? fieldsDrawnFor(own, option, server) : {})),
    ) as JsonObject;
}

function hasWork({ scene }: Option, scenes: readonly Scene[]): boolean {
  return scene === undefined || scenes.includes(scene);
}

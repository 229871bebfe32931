// Draws from the table of flags and fields.
import { type Option, OPTIONS, type Scene } from '../../backends/llama/options.js';
import { flagsBeside, spellingsFor, validValuesOf, wordsFor } from '../../backends/llama/settings.js';
import type { Json } from '../../core/json.js';
import type { ServerSpec } from '../../core/plan.js';
import type { Recipe } from '../../core/recipe.js';
import type { Dice } from './dice.js';

const EDGE_CHANCE = 0.3;
const FLAG_CHANCE = { anywhere: 0.012, inScene: 0.12 };

const recipeOf = ({ model }: ServerSpec): Recipe | undefined => (model.kind === 'generated' ? model.recipe : undefined);

/** The servers on which a scene's settings have work, and change no answer by design. */
const FITS: Partial<Record<Scene, (server: ServerSpec) => unknown>> = {
  drafts: ({ speculation }) => speculation?.kind === 'draft',
  ending: () => true,
  pictures: ({ projector }) => projector,
  prompt: () => true,
  quantised: (server) => recipeOf(server)?.precision,
  reuse: (server) => recipeOf(server)?.layers === 1,
  shift: ({ contextShift }) => contextShift,
  window: (server) => (recipeOf(server)?.architecture ?? 'llama') !== 'llama',
};

/** A server's own settings and the requests' fields are drawn apart. Threads would fight the other jobs for cores. */
const FLAGS = OPTIONS.filter(
  (option) =>
    validValuesOf(option).length > 0 &&
    option.flags &&
    !option.setting &&
    (!option.fields || option.scene === 'reuse') &&
    !option.flags.some((flag) => /threads|parallel/.test(flag)),
);

export function suits({ scene, flags = [] }: Option, server: ServerSpec): boolean {
  // Only flash attention reads quantised values, latent attention has none, and a key that moves is rounded twice.
  if (flags.includes('-ctvd') && server.flashAttention === false) return false;
  if (flags.includes('-ctk') || flags.includes('-ctv'))
    return server.flashAttention !== false && !FITS.reuse!(server) && recipeOf(server)?.architecture !== 'deepseek2';
  return scene === undefined || Boolean(FITS[scene]?.(server));
}

export function valueOf(dice: Dice, { values, edges }: Option): Json {
  return dice.pick((dice.chance(EDGE_CHANCE) ? (edges ?? values) : (values ?? edges))!);
}

export function flagsFor(dice: Dice, server: ServerSpec): string[] {
  const chosen = FLAGS.filter(
    (option) => suits(option, server) && dice.chance(FLAG_CHANCE[option.scene ? 'inScene' : 'anywhere']),
  );
  return chosen.flatMap((option) => usedOnce(dice, option));
}

/** One kind of speculation that needs no draft model, with one of its sizes. */
export function ngramFlags(dice: Dice): string[] {
  return usedOnce(dice, dice.pick(FLAGS.filter(({ scene }) => scene === 'repeats')));
}

export function usedOnce(dice: Dice, option: Option): string[] {
  const value = valueOf(dice, option);
  return spellingsFor(option, value).length > 0 ? [...flagsBeside(option), ...wordsFor(option, value)] : [];
}

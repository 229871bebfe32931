import { allowedCutsOf } from './allowed-cuts.js';
import { dropFields, dropInputs, lowerLimits, shortenPrompts } from './bodies.js';
import { focusedPlans } from './focus.js';
import { simplifyServers } from './settings.js';
import type { Shrinker } from './shrinker.js';
import { calmWaves, dropRequests, singleOutVictims } from './waves.js';

/** One cut can make room for another, but seldom after this many rounds. */
const MOST_ROUNDS = 3;

const PASSES = [calmWaves, simplifyServers, dropFields, dropInputs, lowerLimits, shortenPrompts, dropRequests];

/** Leaves out every check but the one that makes the finding. */
export async function focus(shrinker: Shrinker): Promise<void> {
  for (const plan of focusedPlans(shrinker.best)) if (await shrinker.offer(plan)) break;
}

/** Leaves out whole requests, and changes nothing in those that stay. */
export async function shrinkOutline(shrinker: Shrinker): Promise<void> {
  await dropRequests(shrinker, allowedCutsOf(shrinker.best));
  await singleOutVictims(shrinker);
}

/** Shrinks the settings and the requests themselves. */
export async function shrinkDetails(shrinker: Shrinker): Promise<void> {
  for (let round = 0, before; round < MOST_ROUNDS && before !== shrinker.best; round++) {
    before = shrinker.best;
    for (const pass of PASSES) await pass(shrinker, allowedCutsOf(shrinker.best));
  }
}

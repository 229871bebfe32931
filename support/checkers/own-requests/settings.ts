// Whether a server's settings keep a user's requests stable.
import type { Setting } from '../../core/own-requests.js';
import { hasOutput } from '../checker.js';
import { TELLING_PASSES, WORTHWHILE_GAIN } from '../thresholds.js';
import { doubtOn, type Rounds } from './doubts.js';
import { fragilityOf } from './fragility.js';
import type { Tally } from './tally.js';

/** Why no setting can make this request stable, if none can. */
export function hopelessnessOf({ first, unseeded, seedDropped }: Tally): string | undefined {
  const { refusal, answers = [] } = first?.observed ?? {};
  if (refusal) return `the server refuses it (${refusal.message})`;
  if (unseeded) return seedDropped ? 'its seed has no effect on its route' : 'it samples with no seed';
  return answers.length > 0 && !answers.some(hasOutput) ? 'it ends before any text' : undefined;
}

export function isStable(tally: Tally, rounds: Rounds): boolean {
  return hasHeld(tally, rounds) && ['firm', 'unseen'].includes(fragilityOf(tally).is);
}

export function stabilityOf(tallies: readonly Tally[], rounds: Rounds): Pick<Setting, 'stable' | 'fragile' | 'total'> {
  const stable = tallies.filter((tally) => isStable(tally, rounds)).length;
  return { stable, fragile: tallies.filter((tally) => hasHeld(tally, rounds)).length - stable, total: tallies.length };
}

/** Whether one setting's slowest pass is well ahead of another's fastest. Undefined while more passes are needed. */
export function isFaster(passes: readonly number[], others: readonly number[]): boolean | undefined {
  if (Math.min(...passes) <= WORTHWHILE_GAIN * Math.max(...others)) return false;
  return Math.min(passes.length, others.length) >= TELLING_PASSES || undefined;
}

function hasHeld(tally: Tally, rounds: Rounds): boolean {
  return tally.holds && doubtOn(tally, rounds) === undefined;
}

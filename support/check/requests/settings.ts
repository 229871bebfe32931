// Whether a server's settings keep a user's requests stable.
import type { Setting } from '../../core/survey.js';
import { hasOutput } from '../checker.js';
import { doubtOn, type Rounds } from './doubts.js';
import { gripOf } from './fragility.js';
import type { Tally } from './tally.js';

/** Why no setting can make this request stable, if none can. */
export function hopelessnessOf({ first, unseeded }: Tally): string | undefined {
  const { refusal, answers = [] } = first?.observed ?? {};
  if (refusal) return `the server refuses it (${refusal.message})`;
  if (unseeded) return 'it samples with no seed';
  return answers.length > 0 && !answers.some(hasOutput) ? 'it ends before any text' : undefined;
}

/** Advice asks for more than a check does: where logprobs moved, the closest call must be shown to lie beyond them. */
export function stabilityOf(tallies: readonly Tally[], rounds: Rounds): Pick<Setting, 'stable' | 'fragile'> {
  const held = tallies.filter((tally) => tally.holds && doubtOn(tally, rounds) === undefined);
  const stable = held.filter((tally) => ['firm', 'unseen'].includes(gripOf(tally).is)).length;
  return { stable, fragile: held.length - stable };
}

// How surely a text that held would hold in another order. It knows only the drift that the rounds happened to show.
import type { Observed } from '../../core/history.js';
import type { Call } from '../../core/survey.js';
import type { Checker } from '../checker.js';
import { closest, greedyCalls, sampledCalls } from '../close-call/margins.js';
import { attempt, referenceFor } from '../reference.js';
import { LUCKY_SHARE } from '../thresholds.js';
import type { Tally } from './tally.js';

export interface Grip {
  /**
   * `firm`: no bit moved, or every call lies beyond the drift. `unseen`: no probabilities came back. `unmeasured`: they
   * moved, and the closest call is not known. `fragile`: they moved by more than that call. `lucky`: that token's own
   * lead did much of the way.
   */
  is: 'firm' | 'unseen' | 'unmeasured' | 'fragile' | 'lucky';
  call: Call | undefined;
}

export function gripOf({ calls, drift, sways }: Tally): Grip {
  const lucky = closest(calls.filter(({ margin, position }) => LUCKY_SHARE * margin < (sways[position] ?? 0)));
  if (lucky) return { is: 'lucky', call: lucky };
  const call = closest(calls);
  if (!drift) return { is: drift === 0 ? 'firm' : 'unseen', call };
  if (call && call.margin <= drift) return { is: 'fragile', call };
  return { is: call && !call.rough ? 'firm' : 'unmeasured', call };
}

/** It holds, and nothing shows that another order could not change its text. */
export function isInDoubt(tally: Tally): boolean {
  return tally.holds && gripOf(tally).is !== 'firm';
}

/** How close each token of an answer was. `drawsOf` gives the sampler's random numbers. Empty where that cannot be measured. */
export function* callsIn(observed: Observed, drawsOf: (amount: number) => number[]): Checker<Call[]> {
  const { asked, answers } = observed;
  if (!asked.sampled) {
    const calls = answers.filter(({ afterSampling }) => !afterSampling).flatMap(greedyCalls);
    return asked.shiftsLogits ? calls.map((call) => ({ ...call, rough: true })) : calls;
  }
  // Each further choice has a seed of its own.
  if (!asked.ranked || !asked.seeded || answers.length !== 1) return [];
  const [drawn] = (yield* attempt(referenceFor(observed, {}, ['sampled probabilities'])))?.answers ?? [];
  if (!drawn?.afterSampling || drawn.text !== answers[0]!.text) return [];
  return sampledCalls(drawn, drawsOf(drawn.steps.length), asked.temperature);
}

// What keeps a text that held from proving anything.
import type { Observed } from '../../core/history.js';
import { count } from '../../core/wording.js';
import { hasOutput } from '../checker.js';
import { failureOf, isLack } from '../delivery.js';
import type { Tally } from './tally.js';

/** What the rounds showed as a whole. */
export interface Rounds {
  /** Every condition was tried. */
  complete: boolean;
  /** Undefined where the server does not say. */
  slots: number | undefined;
  /** Some requests were seen to run at once. */
  overlapped: boolean;
  /** The first fault of the server that struck none of the user's requests. */
  mishap: string | undefined;
}

export function doubtOn(tally: Tally, { complete, slots, overlapped, mishap }: Rounds): string | undefined {
  const held = `Its text held in ${count(tally.tries, 'further call')}`;
  if (!tally.first!.observed.answers.some(hasOutput)) return 'It ended before any text, so nothing was compared.';
  if (tally.obstacle !== undefined) return tally.obstacle;
  if (mishap !== undefined) return `${held}, but not every round went as planned. ${mishap}`;
  if (!complete || !tally.conditions.both) return `${held}, but the check ended before all its rounds.`;
  if (tally.crowdedOut)
    return `${held}, but beside other requests the server ran out of context. Give it a larger one, or fewer slots.`;
  if (tally.siblingFailure !== undefined)
    return `${held}, but it never followed a request that starts as it does: the one that was made up ${tally.siblingFailure}`;
  if (overlapped || slots === 1) return undefined;
  return `${held}, but nothing shows that requests ran at once: the server may take them one at a time, lack the context for more, or answer too fast to tell.`;
}

/** The server took the request, and then had no room for all that it held. */
export function isOutOfContext({ refusal }: Pick<Observed, 'refusal'>): boolean {
  return refusal !== undefined && refusal.status >= 500 && /context size|kv cache/i.test(refusal.message);
}

/** The server failed at it, and did not just refuse it. */
export function hasBroken({ refusal, reply }: Pick<Observed, 'refusal' | 'reply'>): boolean {
  return reply.cut !== undefined || (refusal !== undefined && refusal.status >= 500 && !isLack(refusal));
}

/** What the replies to a request to empty the slots show. A refusal that is no failure means that the server cannot. */
export function erasureOutcome(
  replies: readonly Pick<Observed, 'refusal' | 'reply'>[],
): 'emptied' | 'not offered' | { mishap: string } {
  const broken = replies.find(hasBroken);
  if (broken) return { mishap: `A request to empty a slot ${failureOf(broken)}.` };
  return replies.some(({ refusal }) => refusal) ? 'not offered' : 'emptied';
}

// What the verdicts of one pass over a plan add up to, and which of several passes speaks for the plan.
import { messageOf, Unsupported } from '../core/errors.js';
import type { Wave } from '../core/history.js';
import { combined, inconclusive, isLeftOut, type Unjudged, type Verdict, worstOf } from '../core/verdict.js';

export function verdictOfPass(verdicts: readonly Verdict[]): Verdict {
  const leftOut = verdicts.filter(isLeftOut);
  if (leftOut.length < verdicts.length) return combined(verdicts);
  return inconclusive(leftOut[0]?.caveat ?? 'The scenario checks nothing. Add a Then step.');
}

/** For an action that threw. */
export function unjudgedBy(error: unknown): Unjudged {
  return { status: error instanceof Unsupported ? 'unsupported' : 'error', reason: messageOf(error) };
}

/** The worst of what kept a check from a verdict. */
export function unjudgedOf(verdicts: readonly Verdict[]): Unjudged | undefined {
  const worst = worstOf(verdicts.filter(({ status }) => status !== 'failed'));
  return 'reason' in worst ? worst : undefined;
}

export function errorOf(verdicts: readonly Verdict[]): Unjudged | undefined {
  const unjudged = unjudgedOf(verdicts);
  return unjudged?.status === 'error' ? unjudged : undefined;
}

/** A race that happened not to overlap shows nothing, and takes nothing from one that did. */
export function outranks(verdict: Verdict, best: Verdict, start: Wave['start']): boolean {
  const pair = [best.status, verdict.status];
  if (start === 'race' && pair.includes('passed') && pair.includes('inconclusive')) return verdict.status === 'passed';
  return worstOf([best, verdict]) !== best;
}

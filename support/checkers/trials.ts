// What the verdicts of one pass over a plan add up to, and which of several passes speaks for the plan.
import { messageOf, Unsupported } from '../core/errors.js';
import type { Wave } from '../core/history.js';
import type { Trials } from '../core/run.js';
import {
  combined,
  findingsOf,
  hasCrash,
  inconclusive,
  isLeftOut,
  type Unjudged,
  type Verdict,
  verdictWith,
  worstOf,
} from '../core/verdict.js';

export function verdictOfPass(verdicts: readonly Verdict[]): Verdict {
  const leftOut = verdicts.filter(isLeftOut);
  if (leftOut.length < verdicts.length) return combined(verdicts);
  return inconclusive(leftOut[0]?.caveat ?? 'The scenario checks nothing. Add a Then step.');
}

/** For an action that threw. */
export function unjudgedBy(error: unknown): Unjudged {
  if (!(error instanceof Unsupported)) return { status: 'error', reason: messageOf(error) };
  return { status: 'unsupported', reason: error.message, ...(error.missing && { missing: error.missing }) };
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

/**
 * The verdict of the trial that speaks for a plan, with each kind of finding that only other trials gave, and how many
 * gave the kind that leads. Whether a race drifts is luck, and adds nothing.
 */
export function overTrials(speaking: Verdict, all: readonly Verdict[]): { verdict: Verdict; trials: Trials } {
  const findings = findingsOf(speaking);
  for (const finding of all.flatMap(findingsOf)) {
    // Its witness points into another history.
    if (finding.kind !== 'drift' && findings.every(({ kind }) => kind !== finding.kind))
      findings.push({ ...finding, witness: undefined });
  }
  const alike = all.filter((verdict) => findingsOf(verdict).some(({ kind }) => kind === findings[0]?.kind));
  return { verdict: verdictWith(findings) ?? speaking, trials: { failed: alike.length, total: all.length } };
}

/** Whether an abandoned pass had a finding whose kind or cause the complete pass does not have. */
export function addsTo(whole: Verdict, partial: Verdict): boolean {
  const known = findingsOf(whole);
  return findingsOf(partial).some(
    ({ kind, cause }) => !known.some((each) => each.kind === kind && each.cause === cause),
  );
}

/**
 * Whether a trial beats the best so far. A race that did not overlap proves nothing, so any that did is preferred.
 * Of two crashes, that with the last words that most of `all` gave is preferred, since a log can garble them.
 */
export function outranks(verdict: Verdict, best: Verdict, all: readonly Verdict[], start: Wave['start']): boolean {
  const pair = [best.status, verdict.status];
  if (start === 'race' && pair.includes('passed') && pair.includes('inconclusive')) return verdict.status === 'passed';
  const causeOf = (each: Verdict): string | undefined => findingsOf(each)[0]?.cause;
  const timesOf = (one: Verdict): number => all.filter((each) => causeOf(each) === causeOf(one)).length;
  if (hasCrash(verdict) && hasCrash(best)) return timesOf(verdict) > timesOf(best);
  return worstOf([best, verdict]) !== best;
}

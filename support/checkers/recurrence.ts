import type { Finding } from '../core/finding.js';
import { KINDS } from '../core/kind.js';
import type { Result } from '../core/run.js';
import { findingsOf, inconclusive, type Unjudged, type Verdict } from '../core/verdict.js';
import { count } from '../core/wording.js';

/**
 * Whether a recorded finding is there in a new verdict. Drift in place of a logic bug means that the bug is gone;
 * any other finding may be hiding it. With no recorded finding, every finding counts.
 */
export function recurrence(
  recorded: Finding | null,
  verdict: Verdict,
  unjudged?: Unjudged,
): 'present' | 'absent' | 'unknown' {
  if (verdict.status === 'passed') return 'absent';
  if (verdict.status !== 'failed') return 'unknown';
  if (recorded === null || findingsOf(verdict).some(({ kind }) => kind === recorded.kind)) return 'present';
  return verdict.finding.kind === 'drift' && !unjudged ? 'absent' : 'unknown';
}

/** A verdict on a recorded history may depart from the record only on the whole evidence. `missing` counts runs. */
export function doubtOnRecord(verdict: Verdict, recorded: Result, missing: number): Verdict | undefined {
  const kindsOf = (judged: Verdict | Result): string =>
    KINDS.filter((kind) => findingsOf(judged).some((finding) => finding.kind === kind)).join() || judged.status;
  if (kindsOf(verdict) === kindsOf(recorded)) return undefined;
  if (missing > 0)
    return inconclusive(
      `The checks ask for ${count(missing, 'run')} that the bundle does not hold. Replay it on a server.`,
    );
  if (verdict.status !== 'passed' || !recorded.finding || recorded.finding.action !== undefined) return undefined;
  return inconclusive("The recorded finding came from a step's own assertion or from a repeat, which no bundle holds.");
}

import type { Finding } from '../core/finding.js';
import { findingsOf, type Unjudged, type Verdict } from '../core/verdict.js';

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

// The one place where results become an exit code.
import type { Bisection } from '../core/bisection.js';
import type { Comparison } from '../core/comparison.js';
import type { Explanation } from '../core/explanation.js';
import type { Finding } from '../core/finding.js';
import type { Run } from '../core/run.js';
import type { Tuning } from '../core/own-requests.js';
import { failuresIn } from './compare.js';

export type ExitCode = 0 | 1 | 2 | 3;

interface Conclusion {
  found: boolean;
  /** Something could not run. */
  broken?: boolean;
  /** Something was not run, not compared or not explained. */
  open: boolean;
}

function codeFor({ found, broken, open }: Conclusion): ExitCode {
  return found ? 1 : broken ? 2 : open ? 3 : 0;
}

/** For a command that ended before it had a result. */
export const NOTHING_SHOWN = codeFor({ found: false, open: true });

/** Whatever a command made of its work, a death that it did not report is a finding. */
export function withCrashes(code: number, crashes: readonly Finding[]): number {
  return crashes.length > 0 && (code === 0 || code === 3) ? codeFor({ found: true, open: false }) : code;
}

export function exitCodeOf({ scenarios, partial, shard }: Run): ExitCode {
  const statuses = new Set(scenarios.map(({ status }) => status));
  const ran = statuses.has('passed') || statuses.has('known') || isShare(shard);
  return codeFor({
    found: statuses.has('failed'),
    broken: statuses.has('error'),
    open: statuses.has('inconclusive') || scenarios.some(({ required }) => required) || partial || !ran,
  });
}

/** Old faults never count. */
export function comparisonExitCodeOf(comparison: Comparison, head: Run): ExitCode {
  return codeFor({
    found: failuresIn(comparison).length > 0,
    broken: head.scenarios.some(({ status }) => status === 'error'),
    open: comparison.undecided.length > 0 || head.partial || !(comparison.compared > 0 || isShare(head.shard)),
  });
}

export function tuningExitCodeOf({ choice, settings, partial, leftOut }: Tuning): ExitCode {
  return codeFor({ found: !choice && !partial && settings.length > 0, open: !choice || leftOut.length > 0 });
}

/** The finding that it explains is the user's own input, and does not count. */
export function explanationExitCodeOf({ otherFindings = [] }: Explanation): ExitCode {
  return codeFor({ found: otherFindings.some(({ finding }) => finding.kind === 'crash'), open: false });
}

export function bisectionExitCodeOf({ changes }: Bisection): ExitCode {
  return codeFor({ found: false, open: changes.length === 0 });
}

/** A shard's share may rightly be empty or all unsupported; the merged run answers for the whole. */
function isShare(shard: Run['shard']): boolean {
  return shard !== undefined && shard.total > 1;
}

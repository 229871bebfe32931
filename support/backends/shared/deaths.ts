import { crashesAmong, hasFailed } from '../../checkers/survival.js';
import type { Finding } from '../../core/finding.js';
import type { Launch } from '../../core/history.js';

/**
 * The servers of one binary that ended unasked, or that a sanitizer reported on. Whatever launched them, each cause is either reported as a finding or
 * still waiting here when the command ends.
 */
export class Deaths {
  private readonly launches = new Set<Launch>();
  private readonly reported: Pick<Finding, 'kind' | 'cause'>[] = [];

  get unreported(): Finding[] {
    return crashesAmong(this.launches, this.reported);
  }

  note(launch: Launch): void {
    if (hasFailed(launch)) this.launches.add(launch);
  }

  /** These reach the user, or the user has listed them as known. */
  report(findings: readonly Finding[]): void {
    const crashes = findings.filter(({ kind }) => kind === 'crash');
    this.reported.push(...crashes.map(({ kind, cause }) => ({ kind, cause })));
    // A launch whose cause is reported is dropped, since each holds a log and a long hunt may meet thousands.
    for (const launch of this.launches)
      if (crashesAmong([launch], this.reported).length === 0) this.launches.delete(launch);
  }

  /** Drops a death that Lockstep itself caused, by doing something that no server promises to survive. */
  excuse(launch: Launch): void {
    this.launches.delete(launch);
  }
}

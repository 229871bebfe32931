import type { Finding } from '../core/finding.js';
import { findingsOf } from '../core/verdict.js';
import { type Attempt, type FailingTrial, failingTrialOf, seek } from './trial.js';

const keyOf = ({ kind, cause }: Finding): string => `${kind} ${cause}`;

/** What the trials of a search meet besides the finding that it is about. Drift is left out: most changes bring some. */
export class OtherFindings {
  /** The first trial of each, once it has come a second time. */
  readonly confirmed: FailingTrial[] = [];
  private readonly met = new Map<string, FailingTrial>();

  watching(attempt: Attempt, original: FailingTrial): Attempt {
    const known = new Set(findingsOf(original.outcome.verdict).map(keyOf));
    return async (plan) => {
      const outcome = await attempt(plan);
      for (const finding of findingsOf(outcome.verdict)) {
        const key = keyOf(finding);
        if (finding.kind !== 'drift' && !known.has(key) && !this.met.has(key))
          this.met.set(key, failingTrialOf(plan, outcome, finding)!);
      }
      return outcome;
    };
  }

  /** A search's short time limit can make a slow reply look like a hang, so each runs again under its own. */
  async confirm(attempt: Attempt): Promise<void> {
    for (const { plan, finding } of this.met.values()) {
      const seen = await seek(attempt, plan, finding);
      if (seen) this.confirmed.push(seen);
    }
  }
}

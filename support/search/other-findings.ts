import type { Finding } from '../core/finding.js';
import type { Trials } from '../core/run.js';
import { findingsOf } from '../core/verdict.js';
import { type Attempt, type FailingTrial, failingTrialOf, seek } from './trial.js';

const keyOf = ({ kind, cause }: Finding): string => `${kind} ${cause}`;

export type OtherFinding = FailingTrial & { trials: Trials };

/** What the trials of a search meet besides the finding that it is about. Drift is left out: most changes bring some. */
export class OtherFindings {
  private readonly met = new Map<string, OtherFinding>();

  /** The first trial of each. One that came only once is a finding all the same. */
  get all(): OtherFinding[] {
    return [...this.met.values()].filter(({ finding, trials }) => finding.kind !== 'hang' || trials.failed > 1);
  }

  watching(attempt: Attempt, known: readonly Finding[] = []): Attempt {
    return async (plan) => {
      const outcome = await attempt(plan);
      for (const finding of findingsOf(outcome.verdict)) {
        const key = keyOf(finding);
        if (finding.kind !== 'drift' && !known.some((each) => keyOf(each) === key) && !this.met.has(key))
          this.met.set(key, { ...failingTrialOf(plan, outcome, finding)!, trials: { failed: 1, total: 1 } });
      }
      return outcome;
    };
  }

  /** Runs each again under its own time limit, since a search's short one can make a slow reply look like a hang. */
  async confirm(attempt: Attempt): Promise<void> {
    for (const [key, met] of this.met) {
      const seen = await seek(attempt, met.plan, met.finding);
      this.met.set(key, { ...(seen ?? met), trials: { failed: seen ? 2 : 1, total: 2 } });
    }
  }
}

import {
  CLEAR_MARGIN,
  MOST_TRIES,
  RANDOM_TRIALS,
  RISK,
  STEADY_TRIALS,
  UNSTEADY_TRIALS,
} from '../checkers/thresholds.js';
import { hasCause } from '../core/cause.js';
import type { Finding } from '../core/finding.js';
import { hashOf } from '../core/hash.js';
import type { Plan } from '../core/plan.js';
import type { Trials } from '../core/run.js';
import { findingsOf, verdictWith } from '../core/verdict.js';
import type { Outcome } from '../engine/outcome.js';

/** "Try this plan." It throws once the search must stop. */
export type Attempt = (plan: Plan) => Promise<Outcome>;

/** A plan, and a trial of it that gave a finding. */
export interface FailingTrial {
  plan: Plan;
  outcome: Outcome;
  finding: Finding;
}

/** Of the wanted finding, which need not be the trial's worst; with none wanted, of the worst. */
export function failingTrialOf(
  plan: Plan,
  outcome: Outcome,
  wanted?: Pick<Finding, 'kind' | 'cause'> | null,
): FailingTrial | undefined {
  const findings = findingsOf(outcome.verdict);
  const finding = findings.find(({ kind, cause }) => !wanted || (kind === wanted.kind && cause === wanted.cause));
  const verdict = finding && verdictWith([finding, ...findings.filter((each) => each !== finding)]);
  return verdict && { plan, outcome: { ...outcome, verdict }, finding };
}

/** The first of `tries` trials that gives the finding. */
export async function seek(
  attempt: Attempt,
  plan: Plan,
  wanted: Finding,
  tries = 1,
): Promise<FailingTrial | undefined> {
  for (let trial = 0; trial < tries; trial++) {
    const outcome = await attempt(plan);
    const seen = failingTrialOf(plan, outcome, wanted);
    if (seen) return seen;
    if (outcome.verdict.status === 'error' || outcome.verdict.status === 'unsupported') break;
  }
  return undefined;
}

/**
 * Whether a new finding recurs within `tries` trials, as the original does. If it never looks the same twice, chance
 * plays a part, and it must come several times in a row.
 */
export async function isReliable(attempt: Attempt, { plan, finding }: FailingTrial, tries: number): Promise<boolean> {
  const again = await seek(attempt, plan, finding, tries);
  if (!again || tries > 1 || !isRandom(finding, again.finding)) return again !== undefined;
  for (let trial = 2; trial < RANDOM_TRIALS; trial++) if (!(await seek(attempt, plan, finding))) return false;
  return true;
}

function isRandom(one: Finding, other: Finding): boolean {
  return hashOf(one.difference ?? null) !== hashOf(other.difference ?? null);
}

/** How often a plan gives the finding, counting on from `earlier`. */
export async function rateOf(attempt: Attempt, plan: Plan, wanted: Finding, earlier: Trials): Promise<Trials> {
  const trials = { ...earlier };
  for (; trials.total < (trials.failed === trials.total ? STEADY_TRIALS : UNSTEADY_TRIALS); trials.total++) {
    if (await seek(attempt, plan, wanted)) trials.failed++;
  }
  return trials;
}

/** How many trials must all miss a finding of this rate before it counts as gone. */
export function triesFor({ failed, total }: Trials): number {
  if (failed >= total) return 1;
  // A few trials can overstate the rate, so one miss is added to them.
  const rate = Math.max(1, failed) / (total + 1);
  return Math.min(MOST_TRIES, Math.ceil(Math.log(RISK) / Math.log(1 - rate)));
}

/** A hang costs a whole time limit. Generated models answer in milliseconds, so their plans can have a short one. */
export function hurried(attempt: Attempt, seconds: number): Attempt {
  return (plan) => {
    const quick = plan.actions.every((action) => action.do !== 'launch' || action.server.model.kind === 'generated');
    return attempt(quick ? { ...plan, timeoutSeconds: Math.min(seconds, plan.timeoutSeconds ?? seconds) } : plan);
  };
}

/** Control runs are most of a trial's cost. A search can do with those of its first finding, except in a close call. */
export function calibrated(attempt: Attempt, first: Finding): Attempt {
  const tolerance = hasCause(first, 'leak') ? first.difference?.tolerance : undefined;
  return async (plan) => {
    if (tolerance === undefined || plan.tolerance !== undefined) return attempt(plan);
    const outcome = await attempt({ ...plan, tolerance });
    const finding = failingTrialOf(plan, outcome)?.finding;
    return finding && marginOf(finding) < CLEAR_MARGIN ? attempt(plan) : outcome;
  };
}

/** How many times the tolerance a leak measures. */
export function marginOf(finding: Finding): number {
  const { difference } = finding;
  return hasCause(finding, 'leak') && difference?.tolerance ? difference.largest / difference.tolerance : Infinity;
}

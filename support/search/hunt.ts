import pLimit from 'p-limit';

import type { CureToTry } from '../backends/target.js';
import type { Finding } from '../core/finding.js';
import type { Plan } from '../core/plan.js';
import type { Trials } from '../core/run.js';
import { isHang } from '../core/verdict.js';
import type { Outcome } from '../engine/outcome.js';
import { type BugSignature, signatureOf, bareSignatureOf } from './signatures.js';
import { OtherFindings } from './other-findings.js';
import { focus, shrinkDetails, shrinkOutline } from './shrinking/shrink.js';
import { Shrinker } from './shrinking/shrinker.js';
import { type Attempt, calibrated, type FailingTrial, failingTrialOf, hurried, rateOf, triesFor } from './trial.js';

const SHORT_LIMIT_SECONDS = { first: 3, hang: 2, shrinking: 10 };
/** Candidates for each cause. A count, and not a time, so that a slower machine ends with the same plan. */
const SHRINKING_BUDGET = { hang: 16, other: 48 };
const HOPELESS_ERRORS = 5;

export interface HuntTerms {
  attempt: Attempt;
  /** When it fires, `attempt` throws, and the hunt ends with what it has. */
  signal: AbortSignal;
  planAt: (index: number) => Plan;
  curesFor: (seen: FailingTrial) => CureToTry[];
  /** A known cause is counted, and neither shrunk nor reported. */
  isKnown: (name: string, kind: string) => boolean;
  plans: number;
  jobs: number;
  onProgress: () => void;
  /** Called once for each cause, when its plan is as small as it will get. */
  onFinding: (found: HuntFinding) => Promise<void>;
  onKnown: (finding: Finding) => void;
}

export interface HuntFinding {
  /** The first plan that gave this cause more than once, or else at all, from 0. Absent if only a changed plan did. */
  index: number | undefined;
  signature: BugSignature;
  best: FailingTrial;
  trials: Trials;
  /** The hunt ended before the plan was confirmed and shrunk. */
  unfinished: boolean;
}

interface FailingPlan {
  index: number;
  seen: FailingTrial;
  signature: BugSignature;
}

interface SuspectedBug {
  /** The plans that gave it and have not been followed up, in order. */
  leads: FailingPlan[];
  state: 'open' | 'followed' | 'caught';
  /** A finding that came only once. It is reported unless a later plan gives the same one more often. */
  stray?: HuntFinding;
}

/**
 * Tries plans side by side, and files their outcomes in the order of the plans, so that timing does not decide which
 * plan stands for a cause.
 */
export class Hunt {
  readonly tally = { passed: 0, failed: 0, inconclusive: 0, unsupported: 0, error: 0 };
  /** How many plans gave each known cause. */
  readonly skipped = new Map<string, number>();
  /** Plans that failed as the hunt ended, too late to be told from the causes that it has. */
  unnamed = 0;
  /** Plans that reached a verdict on all their checks. */
  judged = 0;
  firstError: string | undefined;
  private readonly suspects = new Map<string, SuspectedBug>();
  /** What the plans gave once they were changed, to name a cause or to shrink it. */
  private readonly others = new OtherFindings();
  /** The symptoms that the plans gave before they were changed. */
  private readonly symptoms = new Set<string>();
  private readonly patiently = pLimit(1);
  private filed: Promise<void> = Promise.resolve();
  private next = 0;
  private hangs = false;

  constructor(private readonly terms: HuntTerms) {}

  get tried(): number {
    return Object.values(this.tally).reduce((sum, each) => sum + each);
  }

  /** Every plan so far has ended in an error, as when the server rejects the user's flags. */
  get neverStarted(): boolean {
    return this.tally.error > 0 && this.tally.error === this.tried;
  }

  async run(): Promise<void> {
    do {
      await Promise.all(Array.from({ length: this.terms.jobs }, () => this.work()));
      await this.filed;
    } while (this.openSuspect());
    for (const { state, stray } of this.suspects.values())
      if (stray && state !== 'caught') await this.terms.onFinding(stray);
    // A changed plan may rightly give other findings, but a crash is always reported.
    for (const { trials, ...best } of this.others.all.filter(({ finding }) => finding.kind === 'crash')) {
      const signature = bareSignatureOf(best.finding);
      if (this.symptoms.has(signature.name) || this.isSkipped(signature.name, best.finding)) continue;
      await this.terms.onFinding({ index: undefined, signature, best, trials, unfinished: false });
    }
  }

  private isSkipped(name: string, finding: Finding): boolean {
    if (!this.terms.isKnown(name, finding.kind)) return false;
    this.skipped.set(name, (this.skipped.get(name) ?? 0) + 1);
    this.terms.onKnown(finding);
    return true;
  }

  private openSuspect(): SuspectedBug | undefined {
    return [...this.suspects.values()].find(({ state, leads }) => state === 'open' && leads.length > 0);
  }

  private async work(): Promise<void> {
    for (;;) {
      const suspect = this.openSuspect();
      if (suspect) await this.follow(suspect);
      else if (this.neverStarted && this.tried >= HOPELESS_ERRORS) return;
      else if (this.next < this.terms.plans && !this.terms.signal.aborted) await this.tryPlan(this.next++);
      else return;
    }
  }

  private async tryPlan(index: number): Promise<void> {
    const plan = this.terms.planAt(index);
    const first = this.unlessStopped(() => hurried(this.terms.attempt, SHORT_LIMIT_SECONDS.first)(plan));
    const settled = first.then(
      (outcome) => outcome && this.unlessStopped(() => this.confirmWithFullTimeLimit(plan, outcome)),
    );
    const lead = settled.then((outcome) => outcome && this.leadOf(index, plan, outcome));
    this.filed = Promise.all([this.filed, settled, lead]).then(
      ([, outcome, found]) => outcome && this.file(outcome, found),
    );
    this.filed.catch(() => {});
    const outcome = await first;
    // Waiting out a hang takes no CPU, so the worker goes on meanwhile.
    if (outcome && !isHang(outcome.verdict)) await lead;
  }

  /** A finding whose cures were not all tried has no name, and could be a known one. */
  private async leadOf(index: number, plan: Plan, outcome: Outcome): Promise<FailingPlan | undefined> {
    const seen = failingTrialOf(plan, outcome);
    if (!seen) return undefined;
    const signature = await this.unlessStopped(() =>
      signatureOf(seen, this.terms.curesFor(seen), this.attemptFor(seen)),
    );
    if (!signature) this.unnamed++;
    return signature && { index, seen, signature };
  }

  private attemptFor({ finding }: FailingTrial): Attempt {
    return hurried(
      this.others.watching(this.terms.attempt),
      finding.kind === 'hang' ? SHORT_LIMIT_SECONDS.hang : SHORT_LIMIT_SECONDS.shrinking,
    );
  }

  /** On a busy machine, the short time limit can end a start or a request that was only slow. */
  private async confirmWithFullTimeLimit(plan: Plan, outcome: Outcome): Promise<Outcome> {
    if (outcome.verdict.status !== 'error' && !isHang(outcome.verdict)) return outcome;
    return this.patiently(async () => {
      if (this.hangs && isHang(outcome.verdict)) return outcome;
      const again = await this.terms.attempt(plan);
      this.hangs ||= isHang(again.verdict);
      return again;
    });
  }

  private file(outcome: Outcome, lead: FailingPlan | undefined): void {
    this.tally[outcome.verdict.status]++;
    if (outcome.verdict.status === 'passed' || (lead && outcome.ranToEnd)) this.judged++;
    if (outcome.verdict.status === 'error') this.firstError ??= outcome.verdict.reason;
    if (lead) {
      const { name } = lead.signature;
      const suspect = this.suspects.get(name) ?? { leads: [], state: 'open' };
      this.suspects.set(name, suspect);
      this.symptoms.add(bareSignatureOf(lead.seen.finding).name);
      if (!this.isSkipped(name, lead.seen.finding) && suspect.state !== 'caught') suspect.leads.push(lead);
    }
    this.terms.onProgress();
  }

  private async follow(suspect: SuspectedBug): Promise<void> {
    suspect.state = 'followed';
    const { index, seen, signature } = suspect.leads.shift()!;
    const found: HuntFinding = { index, signature, best: seen, trials: { failed: 1, total: 1 }, unfinished: true };
    await this.unlessStopped(() => this.confirmAndShrink(found));
    if (found.trials.failed === 1 && !found.unfinished) {
      suspect.stray ??= found;
      suspect.state = 'open';
      return;
    }
    suspect.state = 'caught';
    suspect.leads = [];
    await this.terms.onFinding(found);
  }

  private async confirmAndShrink(found: HuntFinding): Promise<void> {
    const { plan, finding } = found.best;
    const hangs = finding.kind === 'hang';
    const attempt = this.attemptFor(found.best);
    found.trials = await rateOf(attempt, plan, finding, found.trials);
    if (found.trials.failed > 1) {
      const tries = triesFor(found.trials);
      const shrinker = new Shrinker(found.best, {
        attempt: calibrated(attempt, finding),
        tries,
        isSpent: (tried) => tried * Math.sqrt(tries) >= SHRINKING_BUDGET[hangs ? 'hang' : 'other'],
        onSmaller: (best) => void (found.best = best),
      });
      await focus(shrinker);
      await shrinkOutline(shrinker);
      await shrinkDetails(shrinker);
    }
    found.unfinished = false;
  }

  private async unlessStopped<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
    try {
      return await work();
    } catch (error) {
      if (this.terms.signal.aborted) return undefined;
      throw error;
    }
  }
}

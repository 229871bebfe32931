import type { Target } from '../backends/target.js';
import type { Workaround } from '../core/explanation.js';
import type { Finding } from '../core/finding.js';
import { hashOf } from '../core/hash.js';
import type { Plan } from '../core/plan.js';
import type { Trials } from '../core/run.js';
import { findingsOf } from '../core/verdict.js';
import type { Outcome } from '../engine/outcome.js';
import { type Effect, effectOf, findCures, type Remedies } from './cures.js';
import { OtherFindings } from './other-findings.js';
import { focus, shrinkDetails, shrinkOutline } from './shrinking/shrink.js';
import { Shrinker } from './shrinking/shrinker.js';
import {
  type Attempt,
  calibrated,
  type FailingTrial,
  failingTrialOf,
  hurried,
  rateOf,
  seek,
  triesFor,
} from './trial.js';

/** A finding that shows in none of these is taken not to recur. */
const OPENING_TRIALS = 10;
const SHORT_LIMIT_SECONDS = { hang: 2, other: 5 };

export type Phase = 'confirming' | 'shrinking' | 'looking for cures';

export interface ExplainTerms {
  attempt: Attempt;
  curesFor: Target['curesFor'];
  /** Whether shrinking should end, to leave time for the cures. */
  isLate: () => boolean;
  onProgress: (phase: Phase, plan: Plan) => void;
}

/** Takes a finding to its smallest plan and its cures. Whenever `run` is stopped, the fields hold the best so far. */
export class Explainer {
  best: FailingTrial | undefined;
  trials: Trials = { failed: 0, total: 0 };
  remedies: Remedies = { cures: [], noCures: [] };
  /** What the plan gave in place of the finding, if that does not recur. */
  instead: Outcome | undefined;
  readonly others = new OtherFindings();
  complete = false;
  private quick: Attempt;
  private cutShort = false;

  constructor(private readonly terms: ExplainTerms) {
    this.quick = terms.attempt;
  }

  /** With no recorded finding, it explains whichever the plan gives here. */
  async run(plan: Plan, recorded: Finding | null): Promise<void> {
    const first = await this.confirm(plan, recorded);
    if (!first) return;
    const original = await this.shrink(first, focus);
    const outline = await this.shrink(original, shrinkOutline);
    const known = await this.cure(outline, original);
    let minimal = await this.shrink(outline, shrinkDetails);
    if (minimal !== outline) {
      // Two bugs can share a kind and a cause, as all leaks do. If a cure stops working, shrinking has moved from one
      // bug to another.
      const lost = await this.lostCures(minimal, known.cures);
      if (lost.length > 0) minimal = await this.shrink(outline, shrinkDetails, lost);
    }
    this.terms.onProgress('confirming', minimal.plan);
    minimal = await this.settle([minimal, outline, original, first]);
    if (minimal.plan === outline.plan) this.remedies = known;
    else await this.cure(minimal, original);
    await this.others.confirm(this.terms.attempt);
    this.complete = !this.cutShort;
  }

  get tries(): number {
    return triesFor(this.trials);
  }

  private async confirm(plan: Plan, recorded: Finding | null): Promise<FailingTrial | undefined> {
    this.terms.onProgress('confirming', plan);
    if (recorded?.kind === 'hang') this.quick = hurried(this.terms.attempt, SHORT_LIMIT_SECONDS.hang);
    const start = performance.now();
    while (!this.best && this.trials.total < OPENING_TRIALS) {
      const outcome = (this.instead = await this.quick(plan));
      this.best = failingTrialOf(plan, outcome, recorded);
      this.trials = { failed: Number(this.best !== undefined), total: this.trials.total + 1 };
      if (['error', 'unsupported'].includes(outcome.verdict.status)) break;
    }
    if (!this.best) return undefined;
    const seconds = (performance.now() - start) / 1000 / this.trials.total;
    const limit =
      this.best.finding.kind === 'hang' ? SHORT_LIMIT_SECONDS.hang : SHORT_LIMIT_SECONDS.other + 4 * seconds;
    this.quick = this.others.watching(
      calibrated(hurried(this.terms.attempt, limit), this.best.finding),
      findingsOf(this.best.outcome.verdict),
    );
    this.trials = await rateOf(this.quick, plan, this.best.finding, this.trials);
    return this.best;
  }

  private async shrink(
    from: FailingTrial,
    passes: (shrinker: Shrinker) => Promise<void>,
    keptCures: Workaround[] = [],
  ): Promise<FailingTrial> {
    const { isLate, onProgress } = this.terms;
    onProgress('shrinking', (this.best = from).plan);
    const shrinker = new Shrinker(from, {
      attempt: this.quick,
      tries: this.tries,
      isSpent: isLate,
      admits: async (plan) => (await this.lostCures({ ...from, plan }, keptCures)).length === 0,
      onSmaller: (best) => {
        // Cures are claimed only for the plan on which they were tried.
        this.remedies = { cures: [], noCures: [] };
        onProgress('shrinking', (this.best = best).plan);
      },
    });
    await passes(shrinker);
    this.cutShort ||= shrinker.cutShort;
    return shrinker.best;
  }

  private async lostCures(seen: FailingTrial, cures: Workaround[]): Promise<Workaround[]> {
    const lost: Workaround[] = [];
    for (const cure of cures) if ((await effectOf(this.quick, seen, cure, this.tries)) === 'remains') lost.push(cure);
    return lost;
  }

  /** A cure of the small plan counts only if it also cures the original one. */
  private async cure(seen: FailingTrial, original: FailingTrial): Promise<Remedies> {
    this.terms.onProgress('looking for cures', seen.plan);
    const found = (this.remedies = { cures: [], noCures: [] });
    const args = seen.outcome.history.launches.find(({ purpose }) => purpose === 'plan')?.args ?? [];
    const effectWith = async (workaround: Workaround): Promise<Effect> => {
      const effect = await effectOf(this.quick, seen, workaround, this.tries);
      return effect === 'cures' && seen.plan !== original.plan
        ? effectOf(this.quick, original, workaround, this.tries)
        : effect;
    };
    await findCures(effectWith, this.terms.curesFor(seen.plan, args), found);
    return found;
  }

  /** The first of these that shows the finding about as often as the original, under the plan's own time limit. */
  private async settle(candidates: FailingTrial[]): Promise<FailingTrial> {
    const usual = this.trials.failed / this.trials.total;
    const distinct = new Map(candidates.map((seen) => [hashOf(seen.plan), seen]));
    for (const { plan, finding } of distinct.values()) {
      const trials = await rateOf(this.quick, plan, finding, { failed: 0, total: 0 });
      const least = plan === candidates.at(-1)!.plan ? 0 : usual === 1 ? 1 : usual / 2;
      const seen =
        trials.failed > 0 &&
        trials.failed >= least * trials.total &&
        (await seek(this.terms.attempt, plan, finding, triesFor(trials)));
      if (!seen) continue;
      this.trials = trials;
      return (this.best = seen);
    }
    this.cutShort = true;
    return (this.best = candidates.at(-1)!);
  }
}

import { CLEAR_MARGIN } from '../../checkers/thresholds.js';
import { hasCause } from '../../core/cause.js';
import type { Finding } from '../../core/finding.js';
import { hashOf } from '../../core/hash.js';
import type { Plan } from '../../core/plan.js';
import { tidy } from '../../plan/edits.js';
import { type Attempt, type FailingTrial, isReliable, marginOf, seek } from '../trial.js';

/** Two random answers that are shorter than this match too often. */
const TELLING_TOKENS = 8;

export interface ShrinkTerms {
  attempt: Attempt;
  /** The trials that a candidate gets to show the finding. */
  tries: number;
  /** Asked before each candidate, with the number tried so far. */
  isSpent: (tried: number) => boolean;
  /** A further condition on a candidate that shows the finding. */
  admits?: (plan: Plan) => Promise<boolean>;
  onSmaller: (best: FailingTrial) => void;
}

/** Holds the smallest plan so far, and takes a candidate only if it shows the same finding, as reliably. */
export class Shrinker {
  /** Whether a candidate went untried for want of time or trials. */
  cutShort = false;
  private readonly refused = new Set<string>();
  private readonly first: Finding;
  private tried = 0;

  constructor(
    public best: FailingTrial,
    private readonly terms: ShrinkTerms,
  ) {
    this.first = best.finding;
  }

  get plan(): Plan {
    return this.best.plan;
  }

  async offer(candidate: Plan): Promise<boolean> {
    const { attempt, tries, isSpent, admits, onSmaller } = this.terms;
    const plan = tidy(candidate);
    const key = hashOf(plan);
    if (key === hashOf(this.plan)) return true;
    if (this.refused.has(key) || (this.cutShort ||= isSpent(this.tried))) return false;
    this.tried++;
    const seen = await seek(attempt, plan, this.first, tries);
    const telling = seen && isAsTelling(seen.finding, this.first) && (await isReliable(attempt, seen, tries));
    if (!telling || (admits && !(await admits(plan)))) {
      this.refused.add(key);
      return false;
    }
    onSmaller((this.best = seen));
    return true;
  }

  /** Leaves out as many of `items` as it can: all of them, then halves, and so on down to one at a time. */
  async dropSome<Item>(items: readonly Item[], planWith: (kept: Item[]) => Plan, least = 0): Promise<void> {
    let kept = [...items];
    for (let size = kept.length; size >= 1; size = size === 1 ? 0 : Math.ceil(size / 2)) {
      for (let start = 0; start < kept.length && !this.cutShort;) {
        const fewer = kept.toSpliced(start, size);
        if (fewer.length >= least && (await this.offer(planWith(fewer)))) kept = fewer;
        else start += size;
      }
    }
  }

  /** Brings a number down towards `least`. A large one is left within an eighth of its threshold. */
  async lower(current: number, least: number, planWith: (value: number) => Plan): Promise<void> {
    if (current <= least || (await this.offer(planWith(least)))) return;
    let [fails, holds] = [least, current];
    while (holds - fails > Math.max(1, holds / 8)) {
      // Thresholds are mostly small, so the search halves the ratio and not the difference.
      const value = Math.min(holds - 1, Math.max(fails + 1, Math.round(Math.sqrt(fails * holds))));
      if (await this.offer(planWith(value))) holds = value;
      else fails = value;
    }
  }
}

function isAsTelling(finding: Finding, first: Finding): boolean {
  if (hasCause(first, 'refused')) return complaintOf(finding) === complaintOf(first);
  // A reader sees a changed word at once, and a changed logprob only with an effort.
  if (first.difference?.position !== undefined && finding.difference?.position === undefined) return false;
  if (first.kind === 'sampler' && first.difference)
    return lengthOf(finding) >= Math.min(TELLING_TOKENS, lengthOf(first));
  return first.kind !== 'state' || marginOf(finding) >= Math.min(CLEAR_MARGIN, marginOf(first));
}

function lengthOf({ difference }: Finding): number {
  return difference ? (difference.position ?? 0) + difference.expected.tokens.length : Infinity;
}

/** Every refusal has one cause, so the server's own words tell them apart. */
function complaintOf({ summary }: Finding): string {
  const said = summary.replace(/^.*? got /s, '');
  return said.replaceAll(/\d+/g, '').slice(0, 30);
}

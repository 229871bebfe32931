// What `compare` does about changed behaviour, where it has both builds at hand.
import pLimit from 'p-limit';

import { usableCores } from '../backends/shared/load.js';
import type { BehaviourChange, Comparison } from '../core/comparison.js';
import type { Result } from '../core/run.js';
import { count } from '../core/wording.js';
import { featureSteps } from '../reproduce/feature.js';
import { groupsOfChanges } from '../runs/changed-behaviour.js';
import { mendedIn, smallestChange } from '../search/changes.js';
import type { Caller } from './caller.js';
import type { ComparedBuild } from './compared-build.js';

/** One change of each of the largest groups is shrunk, all at once. The verdict does not depend on it. */
const SHRUNK_GROUPS = 3;
const SHRINKING_MS = 20_000;

export class ChangeInquiry {
  /** A result of the base may be replaced by a newer one, which is asked about anew. */
  private readonly asked = new Set<Result>();

  constructor(
    private readonly caller: Caller,
    private readonly base: ComparedBuild,
    private readonly head: ComparedBuild,
  ) {}

  /** Notes on the head's results the replies that it mends, and says if there were any. */
  async findFixes({ changedBehaviour, drift }: Comparison): Promise<boolean> {
    const found = await pLimit(usableCores()).map(changedBehaviour, async ({ id }) => {
      const both = { base: this.base.results.get(id)!, head: this.head.results.get(id)! };
      if (this.asked.has(both.base)) return false;
      this.asked.add(both.base);
      const search = mendedIn(this.head.plans.get(id)!, both, drift!.isGeneral, this.base.attempt);
      const mended = await this.unlessStopped(search);
      both.head.mended = mended?.length ? mended : undefined;
      return both.head.mended !== undefined;
    });
    return found.includes(true);
  }

  /** Notes on the head's results the smallest plans, and writes their bundles. */
  async shrink({ changedBehaviour }: Comparison): Promise<void> {
    const { caller, base, head } = this;
    const placeOf = ({ requests }: BehaviourChange): number => Number(/\d+/.exec(requests![0]!)?.[0]);
    const chosen = groupsOfChanges(changedBehaviour)
      .slice(0, SHRUNK_GROUPS)
      .map((group) => group.toSorted((a, b) => placeOf(a) - placeOf(b))[0]!);
    if (chosen.length > 0) caller.say(`Shrinking ${count(chosen.length, 'change')}`);
    const endMs = performance.now() + SHRINKING_MS;
    const builds = { base: base.attempt, head: head.attempt };
    await pLimit(SHRUNK_GROUPS).map(chosen, async ({ id, requests }) => {
      const search = smallestChange(head.plans.get(id)!, requests![0]!, builds, () => performance.now() > endMs);
      const smallest = await this.unlessStopped(search);
      if (!smallest) return;
      const { plan, outcome, finding } = smallest;
      const result = head.results.get(id)!;
      result.bundle = await head.keepCase(result, plan, outcome);
      result.smallest = { steps: featureSteps({ ...plan, actions: plan.actions.slice(0, -1) }), finding };
    });
  }

  private unlessStopped<Found>(work: Promise<Found>): Promise<Found | undefined> {
    return work.catch((error: unknown) => {
      if (!this.caller.signal.aborted) throw error;
      return undefined;
    });
  }
}

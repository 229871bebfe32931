// The order of a comparison's work: batch by batch, first on the base and then on the head.
import type { Result, Run, Scenario } from '../core/run.js';
import { count } from '../core/wording.js';
import type { Against } from '../report/context.js';
import { compareRuns, failuresIn, looksWorse, type Mode } from '../runs/compare.js';
import type { Caller } from './caller.js';
import { ChangeInquiry } from './changes.js';
import { ComparedBuild } from './compared-build.js';

/** With --fail-fast the base runs this far ahead of the head, and twice as far with each batch. */
const FIRST_BATCH = 16;

/** A build, or a saved run, which has nothing left to do. */
export type Base = Pick<ComparedBuild, 'results' | 'run' | 'renew' | 'record'>;

export interface ComparedRuns {
  head: Run;
  against: Against;
}

interface ComparisonJob {
  base: Base;
  openHead: () => Promise<ComparedBuild>;
  scenarios: readonly Scenario[];
  failedBefore: readonly string[];
}

/** Gives nothing if a signal came before the head was run. */
export async function runBoth(
  caller: Caller,
  { failFast, ...mode }: Mode & { failFast?: boolean },
  { base, openHead, scenarios, failedBefore }: ComparisonJob,
): Promise<ComparedRuns | undefined> {
  const suspects = new Set(failedBefore);
  const first = scenarios.filter(({ id }) => suspects.has(id));
  const rest = scenarios.filter(({ id }) => !suspects.has(id));
  const goFirst = first.length > 0 && rest.length > 0;
  if (goFirst) caller.say(`Beginning with the ${count(first.length, 'scenario')} that failed last time`);
  const stopsAt = (after: Result): boolean => {
    const before = base.results.get(after.id);
    return failFast === true && before !== undefined && looksWorse(before, after, mode);
  };

  let head: ComparedBuild | undefined;
  let inquiry: ChangeInquiry | undefined;
  const judge = async (): Promise<ComparedRuns> => {
    const [before, after] = [await base.record(), await head!.record()];
    const run = { ...after, partial: before.partial || after.partial };
    const comparison = compareRuns(before, run, mode);
    return (await inquiry?.findFixes(comparison)) ? judge() : { head: run, against: { base: before, comparison } };
  };
  const finish = async (judged: ComparedRuns): Promise<ComparedRuns> => {
    if (!inquiry || caller.signal.aborted || judged.against.comparison.changedBehaviour.length === 0) return judged;
    await inquiry.shrink(judged.against.comparison);
    return judge();
  };

  let judged: ComparedRuns | undefined;
  for (const batch of [...(first.length > 0 ? [first] : []), ...batchesOf(rest, failFast ? FIRST_BATCH : Infinity)]) {
    await base.run(batch);
    if (caller.signal.aborted) return head && judge();
    const { results } = (head ??= await openHead());
    if (base instanceof ComparedBuild) inquiry ??= new ChangeInquiry(caller, base, head);
    // --fail-fast stops at a scenario that looks worse. If the comparison then clears it, the batch goes on.
    do {
      await head.run(batch, stopsAt);
      judged = await judge();
      const { comparison } = judged.against;
      const blocking = [...failuresIn(comparison), ...comparison.undecided.map(({ id }) => id)];
      if (!caller.signal.aborted && (await base.renew(blocking, results))) judged = await judge();
      if (caller.signal.aborted || (failFast && failuresIn(judged.against.comparison).length > 0))
        return finish(judged);
    } while (batch.some(({ id }) => !results.has(id)));
    if (goFirst && batch === first)
      caller.say(`Of those, ${failuresIn(judged.against.comparison).length} failed again`);
  }
  return finish(judged!);
}

/** There is always one, so that an empty shard is compared too. */
function batchesOf(scenarios: readonly Scenario[], size: number): Scenario[][] {
  return [scenarios.slice(0, size), ...(scenarios.length > size ? batchesOf(scenarios.slice(size), 2 * size) : [])];
}

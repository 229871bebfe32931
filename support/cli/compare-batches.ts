// The order of a comparison's work: batch by batch, first on the base and then on the head.
import type { Result, Run, Scenario } from '../core/run.js';
import { count } from '../core/wording.js';
import type { Against } from '../report/context.js';
import { compareRuns, failuresIn, looksWorse, type Mode } from '../runs/compare.js';
import { ChangeInquiry } from './compare-changes.js';
import { ComparedBuild } from './compared-build.js';
import type { Console } from './console.js';

/** With --fail-fast the base runs this far ahead of the head, and twice as far with each batch. */
const FIRST_BATCH = 16;

/** A build, or a saved run, which has nothing left to do. */
export type Base = Pick<ComparedBuild, 'results' | 'run' | 'renew' | 'record'>;

export interface Judged {
  head: Run;
  against: Against;
}

interface Work {
  base: Base;
  openHead: () => Promise<ComparedBuild>;
  scenarios: readonly Scenario[];
  failedBefore: readonly string[];
}

/** Gives nothing if a signal came before the head was run. */
export async function runBoth(
  console: Console,
  { failFast, ...mode }: Mode & { failFast?: boolean },
  { base, openHead, scenarios, failedBefore }: Work,
): Promise<Judged | undefined> {
  const suspects = new Set(failedBefore);
  const first = scenarios.filter(({ id }) => suspects.has(id));
  const rest = scenarios.filter(({ id }) => !suspects.has(id));
  const goFirst = first.length > 0 && rest.length > 0;
  if (goFirst) console.print(`Beginning with the ${count(first.length, 'scenario')} that failed last time`);
  const stopsAt = (after: Result): boolean => {
    const before = base.results.get(after.id);
    return failFast === true && before !== undefined && looksWorse(before, after, mode);
  };

  let head: ComparedBuild | undefined;
  let inquiry: ChangeInquiry | undefined;
  const judge = async (): Promise<Judged> => {
    const [before, after] = [await base.record(), await head!.record()];
    const run = { ...after, partial: before.partial || after.partial };
    const comparison = compareRuns(before, run, mode);
    return (await inquiry?.findFixes(comparison)) ? judge() : { head: run, against: { base: before, comparison } };
  };
  const finish = async (judged: Judged): Promise<Judged> => {
    if (!inquiry || console.signal.aborted || judged.against.comparison.changedBehaviour.length === 0) return judged;
    await inquiry.shrink(judged.against.comparison);
    return judge();
  };

  let judged: Judged | undefined;
  for (const batch of [...(first.length > 0 ? [first] : []), ...batchesOf(rest, failFast ? FIRST_BATCH : Infinity)]) {
    await base.run(batch);
    if (console.signal.aborted) return head && judge();
    const { results } = (head ??= await openHead());
    if (base instanceof ComparedBuild) inquiry ??= new ChangeInquiry(console, base, head);
    // What looked worse may prove not to be, and the batch then goes on.
    do {
      await head.run(batch, stopsAt);
      judged = await judge();
      const { comparison } = judged.against;
      const blocking = [...failuresIn(comparison), ...comparison.undecided.map(({ id }) => id)];
      if (!console.signal.aborted && (await base.renew(blocking, results))) judged = await judge();
      if (console.signal.aborted || (failFast && failuresIn(judged.against.comparison).length > 0))
        return finish(judged);
    } while (batch.some(({ id }) => !results.has(id)));
    if (goFirst && batch === first)
      console.print(`Of those, ${failuresIn(judged.against.comparison).length} failed again`);
  }
  return finish(judged!);
}

/** There is always one, so that an empty shard is compared too. */
function batchesOf(scenarios: readonly Scenario[], size: number): Scenario[][] {
  return [scenarios.slice(0, size), ...(scenarios.length > size ? batchesOf(scenarios.slice(size), 2 * size) : [])];
}

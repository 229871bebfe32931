import type { KnownEntry, Result, Run } from '../core/run.js';
import { count, shorten } from '../core/wording.js';
import { excuseFor, excuses, lackIn, names, toExcuse, withKnown } from './known.js';

const REASON_LENGTH = 200;

export interface Lists {
  /** The file's entries so far. */
  own: readonly KnownEntry[];
  /** Entries to take over where they occur, for their reasons. */
  offered: readonly KnownEntry[];
  /** Whether the run was meant to hold every scenario that this entry could name. */
  covers: (entry: KnownEntry) => boolean;
}

/** The list that excuses exactly what a run found, and the run as that list leaves it. */
export function updateKnown(run: Run, { own, offered, covers }: Lists): { entries: KnownEntry[]; run: Run } {
  const occurs = (entry: KnownEntry): boolean => run.scenarios.some((result) => excuses(entry, result));
  const isDisproved = (entry: KnownEntry): boolean =>
    covers(entry) &&
    run.scenarios.some(({ id }) => names(entry, id)) &&
    run.scenarios.every((result) => !names(entry, result.id) || wasJudged(result));
  const entries = own.filter((entry) => occurs(entry) || !isDisproved(entry));
  const kept = entries.length;
  for (const result of run.scenarios) {
    const lack = lackIn(result);
    const lacks = lack === undefined ? [] : [{ kind: 'unsupported' as const, summary: lack }];
    for (const { kind, summary } of [...toExcuse(result), ...lacks]) {
      if (excuseFor(entries, result.id, kind)) continue;
      const reason = shorten(summary, REASON_LENGTH);
      entries.push(excuseFor(offered, result.id, kind) ?? { scenario: result.id, kind, reason });
    }
  }
  const scenarios = run.scenarios.map((result) => withKnown(result, entries));
  const tally = `${entries.length - kept} added, ${kept} kept, ${own.length - kept} dropped`;
  const note = `The known list now excuses ${count(scenarios.filter(({ finding }) => finding).length, 'scenario')} of this run. Entries: ${tally}.`;
  return { entries, run: { ...run, scenarios, known: entries.filter(occurs), fixed: [], notes: [...run.notes, note] } };
}

/** Only a scenario that ran to its end shows that a finding is gone. */
function wasJudged({ status, ranToEnd, unjudged }: Result): boolean {
  return status === 'passed' || (ranToEnd === true && unjudged === undefined);
}

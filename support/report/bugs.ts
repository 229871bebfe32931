// The catalogued bugs that a run met.
import type { NamedBug, Run } from '../core/run.js';
import { count } from '../core/wording.js';
import { CATALOGUE, nameOf } from '../runs/catalogue.js';
import { groupsOf } from './row.js';

export interface MetBug {
  bug: NamedBug;
  ids: string[];
}

/** Those that this build is not known to have come first. */
export function bugsOf({ scenarios }: Run): MetBug[] {
  const sightings = scenarios.flatMap(({ id, bugs = [] }) => bugs.map((bug) => ({ id, bug })));
  return groupsOf(sightings, ({ bug }) => `${bug.known} ${bug.title}`)
    .map((all) => ({ bug: all[0]!.bug, ids: all.map(({ id }) => id) }))
    .sort((a, b) => Number(a.bug.known) - Number(b.bug.known));
}

/** What a reader must know before filing it. A finding is matched by its scenario and kind, so only the likeness is sure. */
export function sentenceOn(bug: NamedBug): string {
  if (bug.known) return `Known bug: ${nameOf(bug)}.`;
  if (bug.fixedBy === undefined) return `It looks like a bug that other builds show here: ${nameOf(bug)}.`;
  return `A fixed bug seems to be back: ${nameOf(bug)}. ${bug.fixedBy} does not have it.`;
}

/** A line for each bug that is news on this build, and one for all the known ones. */
export function bugTallyOf(run: Run): string[] {
  const met = bugsOf(run);
  const known = met.filter(({ bug }) => bug.known);
  const scenarios = new Set(known.flatMap(({ ids }) => ids)).size;
  const mayBeOld = met.some(({ bug }) => bug.fixedBy) && (run.server.build ?? 0) < Number(CATALOGUE.tried[0]!.slice(1));
  return [
    ...met.flatMap(({ bug, ids }) =>
      bug.known ? [] : `${sentenceOn(bug)} It shows here in ${count(ids.length, 'scenario')}.`,
    ),
    ...(mayBeOld ? ['The server gives no usable build number, so it may instead be older than the fix.'] : []),
    ...(known.length > 0
      ? [`${count(known.length, 'known bug')} of this build showed, in ${count(scenarios, 'scenario')}.`]
      : []),
  ];
}

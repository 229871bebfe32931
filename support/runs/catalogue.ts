// The catalogue of llama.cpp's bugs, which is fixtures/bugs.json. A build's number decides only whether a finding is
// known, and never whether it is one.
import type { Kind } from '../core/kind.js';
import { readShipped } from '../core/package.js';
import type { KnownEntry, NamedBug, Result, ServerInfo } from '../core/run.js';
import { names, toExcuse } from './known.js';

export interface Bug {
  title: string;
  /** llama.cpp's issue or pull request. */
  upstream?: number;
  /** Those that have it, as in "b5649, b7700-b8646". */
  builds: string;
  /** How to see it with plain requests, where the title does not say. */
  how?: string;
  /** Its findings, and the scenarios that it keeps from a verdict. `builds` is there if they are not all of the bug's. */
  shows: { kind: Kind | 'inconclusive'; builds?: string; scenarios: string[] }[];
}

interface Catalogue {
  /** The builds on which every scenario of the default tier was run, the oldest first. */
  tried: string[];
  /** By area. */
  bugs: Record<string, Bug[]>;
  /** What a build lacks without saying so, and the scenarios that therefore miss their subject. */
  lacks: { title: string; builds: string; scenarios: string[] }[];
  /** Drift depends on the device, so it is known on every build. */
  drift: { reason: string; scenarios: string[] }[];
}

type ServerBuild = Pick<ServerInfo, 'dialect' | 'build'>;

export const CATALOGUE = readShipped<Catalogue>('fixtures/bugs.json');
export const BUGS = Object.values(CATALOGUE.bugs).flat();
const TRIED = CATALOGUE.tried.map(numberOf);

/** The shipped known list for this server. */
export function knownOn(server: ServerBuild): KnownEntry[] {
  const drift = CATALOGUE.drift.flatMap(({ reason, scenarios }) => entriesOf(scenarios, 'drift', reason));
  return [...drift, ...entriesOfBugs(server).filter(({ kind }) => kind !== 'inconclusive')];
}

/** The scenarios that are known to miss their subject on this server. */
export function obstaclesOn(server: ServerBuild): KnownEntry[] {
  const lacks = CATALOGUE.lacks.filter(({ builds }) => isAmong(server, builds));
  return [
    ...lacks.flatMap(({ title, scenarios }) => entriesOf(scenarios, 'inconclusive', title)),
    ...entriesOfBugs(server).filter(({ kind }) => kind === 'inconclusive'),
  ];
}

/** For each of a result's findings, the bug that shows in that scenario as that kind: this build's, or else the latest. */
export function bugsIn(result: Result, server: ServerBuild): NamedBug[] {
  if (!isLlama(server)) return [];
  const named = toExcuse(result).flatMap(({ kind }): [string, NamedBug][] => {
    const matches = BUGS.flatMap((bug) =>
      bug.shows
        .filter((way) => way.kind === kind && way.scenarios.some((scenario) => names({ scenario }, result.id)))
        .map(({ builds = bug.builds }) => ({ bug, builds })),
    );
    const own = matches.find(({ builds }) => isAmong(server, builds));
    const { bug } = own ?? matches.sort((a, b) => lastOf(b.builds) - lastOf(a.builds))[0] ?? {};
    if (!bug) return [];
    const fixed = TRIED.find((build) => build > lastOf(bug.builds));
    const fixedBy = !own && fixed !== undefined && neighboursOf(server)[0] >= fixed ? `b${fixed}` : undefined;
    return [[bug.title, { title: bug.title, upstream: bug.upstream, known: own !== undefined, fixedBy }]];
  });
  return [...new Map(named).values()];
}

export function nameOf({ title, upstream }: Pick<Bug, 'title' | 'upstream'>): string {
  return upstream === undefined ? title : `${title} (llama.cpp #${upstream})`;
}

/** It is in the newest build that was tried. */
export function isOpen({ builds }: Bug): boolean {
  return lastOf(builds) === TRIED.at(-1);
}

function entriesOfBugs(server: ServerBuild): KnownEntry[] {
  return BUGS.flatMap((bug) =>
    bug.shows
      .filter(({ builds = bug.builds }) => isAmong(server, builds))
      .flatMap(({ kind, scenarios }) => entriesOf(scenarios, kind, `${nameOf(bug)}.`)),
  );
}

function entriesOf(scenarios: string[], kind: KnownEntry['kind'], reason: string): KnownEntry[] {
  return scenarios.map((scenario) => ({ scenario, kind, reason }));
}

function isAmong(server: ServerBuild, builds: string): boolean {
  const [before, after] = neighboursOf(server);
  return isLlama(server) && rangesOf(builds).some(([first, last]) => first <= after && before <= last);
}

/**
 * The tried builds on either side of this one, whose bugs it may have. One that is newer than all has the newest's, and
 * so has one with no number. A number below the oldest is taken for none, since a shallow clone or a fork counts for itself.
 */
function neighboursOf({ build = 0 }: ServerBuild): [number, number] {
  const before = TRIED.findLast((tried) => tried <= build) ?? TRIED.at(-1)!;
  return [before, before < build ? (TRIED.find((tried) => tried > build) ?? before) : before];
}

function isLlama({ dialect }: ServerBuild): boolean {
  return dialect === 'llama.cpp';
}

function rangesOf(builds: string): [number, number][] {
  return builds.split(', ').map((range) => [numberOf(range), numberOf(range.split('-').at(-1)!)]);
}

function lastOf(builds: string): number {
  return rangesOf(builds).at(-1)![1];
}

function numberOf(build: string): number {
  return Number.parseInt(build.slice(1), 10);
}

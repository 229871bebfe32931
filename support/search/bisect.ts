import { recurrence } from '../checkers/recurrence.js';
import type { Bisection, BuildResult, Turn } from '../core/bisection.js';
import type { Finding } from '../core/finding.js';
import type { Plan } from '../core/plan.js';
import { findingsOf, type Verdict } from '../core/verdict.js';
import type { Attempt } from './trial.js';

/** A finding can come and go between two builds that agree, so a list no longer than this is tried in full. */
const FEW_BUILDS = 16;

export type BuildReading = Omit<BuildResult, 'name'>;

/** Fills in `builds` as it goes, so that they are of use even if the search is stopped. */
export async function bisectBuilds(
  builds: BuildResult[],
  read: (name: string) => Promise<BuildReading>,
): Promise<void> {
  for (let place = nextPlace(builds); place !== undefined; place = nextPlace(builds)) {
    const { name } = builds[place]!;
    builds[place] = { name, ...(await read(name)) };
  }
}

export function bisectionOf(builds: BuildResult[], partial: boolean): Bisection {
  const changes = turnsAmong(builds).map(([before, after]): Turn => ({
    lastUnchanged: builds[before]!.name,
    firstChanged: builds[after]!.name,
    finding: builds[after]!.finding === 'present' ? 'came' : 'went',
    between: builds.slice(before + 1, after).map(({ name }) => name),
  }));
  const { lastUnchanged = null, firstChanged = null } = changes[0] ?? {};
  return { format: 1, lastUnchanged, firstChanged, changes, builds, partial };
}

/**
 * What one build says. The finding is absent only if `tries` trials in a row are without it. One that always came is
 * present only if it comes twice, since one accident would otherwise name the wrong build.
 */
export async function readBuild(
  attempt: Attempt,
  plan: Plan,
  recorded: Finding | null,
  tries: number,
): Promise<BuildReading> {
  const least = tries > 1 ? 1 : 2;
  for (let total = 1, failed = 0; ; total++) {
    const { verdict, unjudged } = await attempt(plan);
    const found = recurrence(recorded, verdict, unjudged);
    if (found === 'unknown' || (found === 'present' && hasOtherCause(recorded, verdict))) {
      return { finding: 'skipped', reason: accountOf(verdict, 'Another finding may hide it: ') };
    }
    if (found === 'present' && ++failed < least) continue;
    if (found === 'present') return { finding: found, reason: accountOf(verdict), trials: { failed, total } };
    if (failed > 0)
      return {
        finding: 'skipped',
        reason: 'It came once and not again, which may be chance.',
        trials: { failed, total },
      };
    if (total >= tries) return { finding: found, trials: { failed: 0, total } };
  }
}

/** A crash is named after its assertion, whose wording changes from build to build. */
function hasOtherCause(recorded: Finding | null, verdict: Verdict): boolean {
  return (
    recorded !== null && recorded.kind !== 'crash' && findingsOf(verdict).every(({ cause }) => cause !== recorded.cause)
  );
}

function accountOf(verdict: Verdict, lead = ''): string | undefined {
  if (verdict.status === 'failed') return lead + verdict.finding.summary;
  return 'reason' in verdict ? verdict.reason : undefined;
}

/** In a long list: the ends, then the middle of each change; while there is no change, of the widest gap. */
function nextPlace(builds: BuildResult[]): number | undefined {
  const untried = builds.flatMap(({ finding }, place) => (finding === 'untried' ? [place] : []));
  if (builds.length <= FEW_BUILDS || untried[0] === 0) return untried[0];
  if (untried.at(-1) === builds.length - 1) return untried.at(-1);
  const turns = turnsAmong(builds);
  const tried = [...builds.keys()].filter((place) => !untried.includes(place));
  const gaps = turns.length > 0 ? turns : neighbours(tried).sort(([a, b], [c, d]) => d - c - (b - a));
  const open = gaps
    .map(([before, after]) => untried.filter((place) => place > before && place < after))
    .find(({ length }) => length > 0);
  return open?.[Math.floor(open.length / 2)];
}

function turnsAmong(builds: BuildResult[]): [number, number][] {
  const telling = builds.flatMap(({ finding }, place) =>
    finding === 'present' || finding === 'absent' ? [place] : [],
  );
  return neighbours(telling).filter(([before, after]) => builds[before]!.finding !== builds[after]!.finding);
}

function neighbours(places: number[]): [number, number][] {
  return places.slice(1).map((place, index) => [places[index]!, place]);
}

// Why a request gave another text.
import { UNMEASURED } from '../check/diagnose.js';
import { MOST_DRIFT } from '../check/tolerance.js';
import { hasCause } from '../core/cause.js';
import type { Finding } from '../core/finding.js';
import type { Check } from '../core/plan.js';
import { CONDITION_WORDS, CONDITIONS, type Standing } from '../core/survey.js';
import { findingsOf, rankOf, type Verdict } from '../core/verdict.js';
import { count } from '../core/wording.js';
import { listOf } from '../report/text.js';
import { type Court, judgeExcerpt, type Judged } from './excerpt.js';
import type { Departure, Sample, Tally } from './tally.js';

export const AS_ALONE: Check = { type: 'alone', by: 'text' };
const DOUBTFUL_TOLERANCES = 3;
const BORDERLINE = 'Its logprobs moved by more than is shown to be drift, and by too little to call it a bug.';

/** Of equally bad ones, that of the plainest condition. */
export async function worstDeparture(
  tally: Tally,
  first: Sample,
  court: Court,
): Promise<Judged & { finding?: Finding }> {
  const departures = tally.departures.toSorted(
    (a, b) => CONDITIONS.indexOf(a.condition) - CONDITIONS.indexOf(b.condition),
  );
  // With no control runs the others would add little, and whoever stopped it is waiting.
  const judged = court.controls.stopped ? departures.slice(0, 1) : departures;
  const all = await Promise.all(
    judged.map(async (departure) => ({ ...(await diagnosed(departure, first, court)), departure })),
  );
  const weightOf = ({ finding }: (typeof all)[number]): number =>
    !finding ? -2 : isUnproven(finding) ? -1 : rankOf(finding);
  const { plan, outcome, departure, finding } = all.reduce((worst, each) =>
    weightOf(each) > weightOf(worst) ? each : worst,
  );
  const notes = [
    ...(departure.whole
      ? []
      : ['The bundle lacks some of what the server had seen before, so a replay may end otherwise.']),
    ...(court.controls.stopped
      ? ['It was stopped before all its control runs, so drift and bugs are not told apart.']
      : []),
  ];
  const verdict: Verdict = finding
    ? { status: 'failed', finding: reworded(finding, departure, tally) }
    : outcome.verdict;
  return { plan, outcome: { ...outcome, verdict, notes, evidence: [] }, finding };
}

/** Among many rounds, some drift further than a few control runs do. So only a difference well beyond theirs is a bug. */
async function diagnosed(departure: Departure, first: Sample, court: Court): Promise<Judged & { finding?: Finding }> {
  const judge = async (tolerance: number | undefined): Promise<Judged & { finding?: Finding }> => {
    const judged = await judgeExcerpt(departure, first, AS_ALONE, { ...court, setUp: { ...court.setUp, tolerance } });
    return { ...judged, finding: findingsOf(judged.outcome.verdict)[0] };
  };
  const judged = await judge(court.setUp.tolerance);
  const { largest = Infinity, tolerance = 0 } = judged.finding?.difference ?? {};
  const doubtful = Math.min(DOUBTFUL_TOLERANCES * tolerance, MOST_DRIFT);
  if (court.setUp.tolerance !== undefined || !hasCause(judged.finding, 'leak') || largest > doubtful) return judged;
  const { finding, ...again } = await judge(doubtful);
  return {
    ...again,
    finding: finding && {
      ...finding,
      details: [...finding.details, ...(finding.kind === 'drift' ? [BORDERLINE] : [])],
    },
  };
}

/** A checker speaks of requests by their number in the plan, and knows nothing of the conditions. */
function reworded(finding: Finding, { condition }: Departure, { conditions, texts }: Tally): Finding {
  const when = CONDITION_WORDS[condition];
  if (!finding.difference) return { ...finding, details: [...finding.details, `That was ${when}.`] };
  const counts = CONDITIONS.flatMap((each) => {
    const { differed = 0, tried } = conditions[each] ?? {};
    return differed > 0 ? `${CONDITION_WORDS[each]} (${differed} of ${tried})` : [];
  });
  return {
    ...finding,
    summary: `It gave ${count(texts.size, 'text')}, and changed ${listOf(counts)}.`,
    difference: labelled(finding.difference, when),
  };
}

export function labelled(difference: Finding['difference'], label: string): Finding['difference'] {
  return difference && { ...difference, actual: { ...difference.actual, label } };
}

export function causeOf(finding: Finding | undefined, { controls }: Court): Standing['cause'] {
  if (!finding || controls.stopped || isUnproven(finding)) return 'unknown';
  return finding.kind === 'drift' ? 'drift' : 'bug';
}

function isUnproven({ details }: Finding): boolean {
  return details.includes(UNMEASURED) || details.includes(BORDERLINE);
}

// One request's tally, judged: its row, and the plan that shows its finding.
import { closest } from '../check/close-call/margins.js';
import { UNMEASURED } from '../check/diagnose.js';
import { MOST_DRIFT } from '../check/tolerance.js';
import { hasCause } from '../core/cause.js';
import type { Finding } from '../core/finding.js';
import type { Check } from '../core/plan.js';
import { type Call, CONDITION_WORDS, CONDITIONS, type Standing } from '../core/survey.js';
import { failed, findingsOf, inconclusive, isFatal, passed, rankOf, type Verdict } from '../core/verdict.js';
import { count, figure, shorten } from '../core/wording.js';
import { listOf } from '../report/text.js';
import { measureCalls } from './calls.js';
import { type Court, judgeExcerpt, type Judged } from './excerpt.js';
import { planOf } from './set-up.js';
import { type Departure, type Sample, type Tally, withoutLeadUp } from './tally.js';

const SHOWN_CHARACTERS = 400;
const AS_ALONE: Check = { type: 'alone', by: 'text' };
/** A token whose lead has moved by this share of its margin has held by luck. */
const LUCKY_SHARE = 0.5;
const DOUBTFUL_TOLERANCES = 3;
const BORDERLINE = 'Its logprobs moved by more than is shown to be drift, and by too little to call it a bug.';
const SEED_FIX = 'Add a whole number as "seed", such as "seed": 1, or set "temperature": 0.';

export interface Row extends Judged {
  standing: Standing;
}

/** `complete` says that the survey tried every condition. */
export async function rowOf(tally: Tally, complete: boolean, court: Court): Promise<Row> {
  const { first, conditions, texts, drift } = tally;
  const said = first?.observed.answers[0]?.text;
  const standing = (verdict: Standing['verdict'], more: Partial<Standing> = {}): Standing => ({
    verdict,
    conditions,
    texts: texts.size,
    said: said ? shorten(said, SHOWN_CHARACTERS) : undefined,
    ...more,
  });
  if (!first) {
    const { obstacle } = tally;
    const verdict: Verdict =
      obstacle === undefined ? inconclusive('It was never sent.') : { status: 'error', reason: obstacle };
    return { ...unsent(verdict, court), standing: standing(obstacle === undefined ? 'inconclusive' : 'error') };
  }
  if (!tally.answered) return { ...(await unanswered(first, court)), standing: standing('error') };
  if (tally.unseeded && !tally.broken)
    return { ...(await unseeded(tally, first, court)), standing: standing('unseeded') };
  if (!tally.holds) {
    const { finding, ...judged } = await worstDeparture(tally, first, court);
    if (finding && isFatal(finding)) return { ...judged, standing: standing('error') };
    const closestCall = (await measureCalls(tally, court)).find(
      ({ position }) => position === finding?.difference?.position,
    );
    return { ...judged, standing: standing('varies', { cause: causeOf(finding, court), closestCall, drift }) };
  }

  const judged = await judgeExcerpt(first, first, { type: 'whole' }, court);
  const doubt = doubtOn(tally, complete);
  if (doubt !== undefined) return { ...withVerdict(judged, inconclusive(doubt)), standing: standing('inconclusive') };
  const calls = await measureCalls(tally, court);
  const lucky = closest(calls.filter(({ margin, position }) => margin < (tally.sways[position] ?? 0) / LUCKY_SHARE));
  if (lucky) {
    const reason = `Its text held in ${count(triesOf(conditions), 'further call')}, but another order may well change it: token ${lucky.position} needs a move of ${figure(lucky.margin)}, and its lead moved by ${figure(tally.sways[lucky.position]!)}.\n"lockstep tune" looks for settings under which it holds.`;
    return {
      ...withVerdict(judged, inconclusive(reason)),
      standing: standing('inconclusive', { closestCall: lucky, drift, fragile: true }),
    };
  }
  const closestCall = closest(calls);
  const fragile = closestCall && drift !== undefined && drift > 0 && closestCall.margin <= drift;
  const outcome = { ...judged.outcome, verdict: passed(), evidence: evidenceOf(tally, closestCall) };
  return { ...judged, outcome, standing: standing('stable', { closestCall, drift, fragile }) };
}

export function withVerdict({ plan, outcome }: Judged, verdict: Verdict): Judged {
  return { plan, outcome: { ...outcome, verdict } };
}

function unsent(verdict: Verdict, { setUp }: Court): Judged {
  const history = { launches: [], waves: [], exchanges: [] };
  const nothing = { evidence: [], notes: [], outputHash: '', history, startFailed: false };
  return { plan: planOf(setUp, []), outcome: { ...nothing, verdict, start: 'serial' } };
}

/** A refusal of the very first try is the request's own fault, unless the server calls it its own. */
async function unanswered(first: Sample, court: Court): Promise<Judged> {
  const judged = await judgeExcerpt(first, first, AS_ALONE, court);
  const { refusal, request } = first.observed;
  if (!refusal || judged.outcome.verdict.status === 'failed') return judged;
  const reason = `The server refused it at ${request.route}, with ${refusal.status}: ${shorten(refusal.message, 300)}\nMend the request, or start the server with what it needs.`;
  return withVerdict(judged, { status: 'error', reason });
}

async function unseeded({ departures, texts, conditions }: Tally, first: Sample, court: Court): Promise<Judged> {
  const sample = departures.find(({ condition }) => condition === 'restart') ?? departures[0] ?? first;
  const judged = await judgeExcerpt(withoutLeadUp(sample), first, AS_ALONE, court);
  const [{ difference, witness } = {} as Partial<Finding>] = findingsOf(judged.outcome.verdict);
  const summary = 'It samples with no seed, so its text is left to chance.';
  const details = [`It gave ${count(texts.size, 'text')} in ${count(1 + triesOf(conditions), 'call')}.`, SEED_FIX];
  return withVerdict(
    judged,
    failed('sampler', 'other-token', summary, { details, difference: labelled(difference, 'again'), witness }),
  );
}

/** Of equally bad ones, that of the plainest condition. */
async function worstDeparture(tally: Tally, first: Sample, court: Court): Promise<Judged & { finding?: Finding }> {
  const departures = tally.departures.toSorted(
    (a, b) => CONDITIONS.indexOf(a.condition) - CONDITIONS.indexOf(b.condition),
  );
  const all = await Promise.all(
    departures.map(async (departure) => {
      return { ...(await diagnosed(departure, first, court)), departure };
    }),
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

function labelled(difference: Finding['difference'], label: string): Finding['difference'] {
  return difference && { ...difference, actual: { ...difference.actual, label } };
}

function causeOf(finding: Finding | undefined, { controls }: Court): Standing['cause'] {
  if (!finding || controls.stopped || isUnproven(finding)) return 'unknown';
  return finding.kind === 'drift' ? 'drift' : 'bug';
}

function isUnproven({ details }: Finding): boolean {
  return details.includes(UNMEASURED) || details.includes(BORDERLINE);
}

function doubtOn({ first, conditions, obstacle }: Tally, complete: boolean): string | undefined {
  if (first!.observed.answers.every(({ text, vector }) => text === '' && !vector))
    return 'It ended before any text, so nothing was compared.';
  if (obstacle !== undefined) return obstacle;
  if (complete && conditions.both) return undefined;
  return `Its text held in ${count(triesOf(conditions), 'further call')}, but the check ended before all its rounds.`;
}

function evidenceOf({ conditions, drift }: Tally, call: Call | undefined): string[] {
  const tried = CONDITIONS.flatMap((each) => (conditions[each] ? CONDITION_WORDS[each] : []));
  const moved =
    drift === 0
      ? 'Its probabilities were the same, bit for bit.'
      : `Its logprobs moved by up to ${figure(drift ?? 0)}.`;
  return [
    `Its text held in ${count(triesOf(conditions), 'further call')}: ${listOf(tried)}.`,
    drift === undefined ? 'No probabilities came back.' : moved,
    call
      ? `Its closest call is token ${call.position}: a move of ${figure(call.margin)} would turn ${JSON.stringify(call.chosen)} into ${JSON.stringify(call.rival)}${call.rough ? ', penalties, biases and grammar aside' : ''}.`
      : 'Its closest call could not be measured.',
  ];
}

function triesOf(conditions: Standing['conditions']): number {
  return Object.values(conditions).reduce((sum, { tried }) => sum + tried, 0);
}

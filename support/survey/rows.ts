// One request's tally, judged: its row, and the plan that shows its finding.
import { hasOutput } from '../check/checker.js';
import { closest } from '../check/close-call/margins.js';
import type { Finding } from '../core/finding.js';
import { type Call, CONDITION_WORDS, CONDITIONS, type Standing } from '../core/survey.js';
import { failed, findingsOf, inconclusive, isFatal, passed, type Verdict } from '../core/verdict.js';
import { count, figure, shorten } from '../core/wording.js';
import { outcomeWithoutRun } from '../engine/outcome.js';
import { listOf } from '../report/text.js';
import { measureCalls } from './calls.js';
import { AS_ALONE, causeOf, labelled, worstDeparture } from './departures.js';
import { type Court, judgeExcerpt, type Judged } from './excerpt.js';
import { planOf } from './set-up.js';
import { type Sample, type Tally, withoutLeadUp } from './tally.js';

const SHOWN_CHARACTERS = 400;
/** A token whose lead has moved by this share of its margin has held by luck. */
const LUCKY_SHARE = 0.5;
const SEED_FIX = 'Add a whole number as "seed", with no quotes, such as "seed": 1, or set "temperature": 0.';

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
    return {
      plan: planOf(court.setUp, []),
      outcome: outcomeWithoutRun(verdict),
      standing: standing(obstacle === undefined ? 'inconclusive' : 'error'),
    };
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

function doubtOn({ first, conditions, obstacle }: Tally, complete: boolean): string | undefined {
  if (!first!.observed.answers.some(hasOutput)) return 'It ended before any text, so nothing was compared.';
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

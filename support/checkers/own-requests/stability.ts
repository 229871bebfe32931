// Whether one of a user's requests keeps its text. Drift and bugs are told apart by the checks that `run` makes.
import type { Finding } from '../../core/finding.js';
import type { Observed } from '../../core/history.js';
import type { Check } from '../../core/plan.js';
import { type Condition, CONDITION_WORDS, CONDITIONS, type Stability } from '../../core/own-requests.js';
import {
  failed,
  findingsOf,
  inconclusive,
  isFatal,
  passed,
  rankOf,
  type Verdict,
  verdictWith,
  worstOf,
} from '../../core/verdict.js';
import { count, figure, listOf, percent, shorten } from '../../core/wording.js';
import { doubtOn, type Rounds } from './doubts.js';
import { boundAfter, type Fragility, fragilityOf } from './fragility.js';
import type { Answered, Departure, Tally } from './tally.js';

const AS_ALONE: Check = { type: 'alone', by: 'text' };
const AS_ALONE_IN_BITS: Check = { type: 'alone', by: 'bits' };
const SHOWN_CHARACTERS = 400;
const SEED_FIX = 'Add a whole number as "seed", with no quotes, such as "seed": 1, or set "temperature": 0.';
const DROPPED_SEED_FIX =
  'That API defines no seed. Set "temperature": 0, start the server with a seed, or use a route that takes one.';

/** A check to make on one of a request's answers, with its first answer as the reference. */
export interface Question<Sample> {
  sample: Sample;
  check: Check;
  /** Of an answer that departed from the first. */
  condition?: Condition;
  inValues?: boolean;
}

export interface StabilityVerdict {
  /** The place of the question whose plan and history show the verdict. */
  shown: number;
  verdict: Verdict;
  stability: Stability;
  evidence: string[];
}

export function questionsOn<Sample extends Answered>(tally: Tally<Sample>): Question<Sample>[] {
  const { first, departures } = tally;
  if (!first) return [];
  if (!tally.answered) return [{ sample: first, check: AS_ALONE }];
  if (isLeftToChance(tally)) {
    const sample = departures.find(({ condition }) => condition === 'restart') ?? departures[0] ?? first;
    return [{ sample, check: AS_ALONE }];
  }
  if (tally.holds) return [{ sample: first, check: { type: 'whole' } }];
  return departures.map((sample) => {
    const { condition, inValues } = sample;
    return { sample, check: inValues ? AS_ALONE_IN_BITS : AS_ALONE, condition, inValues };
  });
}

/** Whether the table would show its closest call, so that its tokens' margins must be measured. */
export function needsMargins(tally: Tally, rounds: Rounds): boolean {
  return tally.answered && !tally.unseeded && !(tally.holds && doubtOn(tally, rounds) !== undefined);
}

/** `answers` are the verdicts on its questions, in their order. `controlled` says that no control run was left out. */
export function judgeStability(
  tally: Tally,
  answers: readonly Verdict[],
  rounds: Rounds,
  controlled: boolean,
): StabilityVerdict {
  const [answer] = answers;
  if (!answer) {
    const { obstacle: reason } = tally;
    return reason === undefined
      ? stabilityVerdict(tally, 'inconclusive', inconclusive('It was never sent.'))
      : stabilityVerdict(tally, 'error', { status: 'error', reason });
  }
  if (!tally.answered) return stabilityVerdict(tally, 'error', unanswered(tally.first!.observed, answer));
  if (isLeftToChance(tally)) return stabilityVerdict(tally, 'unseeded', unseeded(tally, answer));
  return tally.holds ? held(tally, rounds) : varied(tally, answers, controlled);
}

function isLeftToChance(tally: Tally): boolean {
  return tally.unseeded && !tally.broken;
}

function stabilityVerdict(
  tally: Tally,
  word: Stability['verdict'],
  verdict: Verdict,
  more: Partial<Stability> = {},
): StabilityVerdict {
  const text = tally.first?.observed.answers[0]?.text;
  const said = text ? shorten(text, SHOWN_CHARACTERS) : undefined;
  const stability = { verdict: word, conditions: tally.conditions, texts: tally.texts.size, said, ...more };
  return { shown: 0, verdict, stability, evidence: [] };
}

/** If the very first try is refused, the request is at fault, unless the server answers with an error of its own. */
function unanswered({ refusal, request }: Observed, answer: Verdict): Verdict {
  if (!refusal || answer.status === 'failed') return answer;
  const reason = `The server refused it at ${request.route}, with ${refusal.status}: ${shorten(refusal.message, 300)}\nMend the request, or start the server with what it needs.`;
  return { status: 'error', reason };
}

function unseeded({ texts, tries, seedDropped, request }: Tally, answer: Verdict): Verdict {
  const { difference, witness } = findingsOf(answer)[0] ?? {};
  const summary = `${seedDropped ? `Its seed has no effect at ${request.route}` : 'It samples with no seed'}, so its text is left to chance.`;
  const details = [
    `It gave ${count(texts.size, 'text')} in ${count(1 + tries, 'call')}.`,
    seedDropped ? DROPPED_SEED_FIX : SEED_FIX,
  ];
  return failed('sampler', 'other-token', summary, { details, difference: labelled(difference, 'again'), witness });
}

function held(tally: Tally, rounds: Rounds): StabilityVerdict {
  const doubt = doubtOn(tally, rounds);
  if (doubt !== undefined) return stabilityVerdict(tally, 'inconclusive', inconclusive(doubt));
  const fragility = fragilityOf(tally);
  const { is, call, drift, sway } = fragility;
  const measured = { closestCall: call, drift, fragile: is === 'fragile' };
  if (is === 'firm' || is === 'unseen') {
    const bound = Number(boundAfter(tally.tries).toPrecision(2));
    return {
      ...stabilityVerdict(tally, 'stable', passed(), { ...measured, bound }),
      evidence: evidenceOf(tally, fragility, bound),
    };
  }
  const reach =
    is === 'fragile' && call
      ? `token ${call.position} needs a move of ${figure(call.margin)} to change${sway ? `, of which it made ${figure(sway)}` : ''}`
      : 'how far they must move to change a token could not be measured';
  const reason = `Its text held in ${count(tally.tries, 'further call')}, but other traffic may change it: its logprobs moved by up to ${figure(drift!)}, and ${reach}.`;
  return stabilityVerdict(tally, is === 'fragile' ? is : 'inconclusive', inconclusive(reason), measured);
}

/**
 * The worst of its differing answers gives the verdict. Among equally bad ones, that of the simplest condition does.
 */
function varied(tally: Tally, answers: readonly Verdict[], controlled: boolean): StabilityVerdict {
  const weights = answers.map((answer) => {
    const [finding] = findingsOf(answer);
    return !finding ? -2 : finding.unproven ? -1 : rankOf(finding);
  });
  const shown = weights.indexOf(Math.max(...weights));
  const [finding, ...further] = findingsOf(answers[shown]!);
  const doubt = inconclusive('It did not give its first answer every time, and no check could say how they differ.');
  const verdict = finding
    ? verdictWith([reworded(finding, tally.departures[shown]!, tally), ...further])!
    : worstOf([answers[shown]!, doubt]);
  if (finding && isFatal(finding)) return { ...stabilityVerdict(tally, 'error', verdict), shown };
  const cause = !finding || finding.unproven || !controlled ? 'unknown' : finding.kind === 'drift' ? 'drift' : 'bug';
  const closestCall = tally.margins.find(({ position }) => position === finding?.difference?.position);
  return { ...stabilityVerdict(tally, 'varies', verdict, { cause, closestCall, drift: tally.drift }), shown };
}

/** A check speaks of requests by their number in the plan, and knows nothing of the conditions. */
function reworded(finding: Finding, { condition, inValues }: Departure<Answered>, tally: Tally): Finding {
  const { conditions, texts, terms, first, drift } = tally;
  const when = CONDITION_WORDS[condition];
  if (!finding.difference) return { ...finding, details: [...finding.details, `That was ${when}.`] };
  const counts = CONDITIONS.flatMap((each) => {
    const { differed = 0, tried } = conditions[each] ?? {};
    return differed > 0 ? `${CONDITION_WORDS[each]} (${differed} of ${tried})` : [];
  });
  const summary = inValues
    ? `Its ${tally.isVector ? 'values' : 'logprobs'} moved by up to ${figure(drift!)}, ${listOf(counts)}.`
    : `It gave ${count(texts.size, 'text')}, and changed ${listOf(counts)}.`;
  const { sampled, foreignSeed } = first!.observed.asked;
  const hints = [
    inValues && terms.tolerance === undefined && 'Every bit counts, unless --tolerance says how far they may move.',
    inValues && terms.tolerance !== undefined && `--tolerance allows ${terms.tolerance}.`,
    sampled && foreignSeed && `The server may drop a seed at ${tally.request.route}. ${DROPPED_SEED_FIX}`,
  ].filter((hint) => hint !== false);
  return {
    ...finding,
    summary,
    details: [...finding.details, ...hints],
    difference: labelled(finding.difference, when),
  };
}

function labelled(difference: Finding['difference'], label: string): Finding['difference'] {
  return difference && { ...difference, actual: { ...difference.actual, label } };
}

function evidenceOf({ conditions, tries, isVector }: Tally, { call, drift }: Fragility, bound: number): string[] {
  const tried = CONDITIONS.flatMap((each) => (conditions[each] ? CONDITION_WORDS[each] : []));
  const numbers = isVector ? 'values' : 'logprobs';
  const moved = drift
    ? `Its ${numbers} moved by up to ${figure(drift)}.`
    : `Its ${numbers} were the same, bit for bit.`;
  const nearest = call
    ? `Its closest call is token ${call.position}: a move of ${figure(call.margin)} would turn ${JSON.stringify(call.chosen)} into ${JSON.stringify(call.rival)}${call.rough ? ', penalties, biases and grammar aside' : ''}.`
    : 'Its closest call could not be measured.';
  return [
    `It held in ${count(tries, 'further call')}: ${listOf(tried)}.`,
    `By that count alone, it varies in under ${percent(bound)} of such calls.`,
    drift === undefined ? 'No probabilities came back.' : moved,
    ...(isVector ? [] : [nearest]),
  ];
}

// Whether the tokens of an answer have the same probabilities when a fresh server reads them as a prompt. It sees only the
// tokens that it tries, and none after a context shift or with no entry.
import { type Answer, type GeneratedToken, type Observed, tokenIdsOf } from '../core/history.js';
import type { CheckOf } from '../core/plan.js';
import { withSettings } from '../core/variation.js';
import { combined, failed, inconclusive, passed, type Verdict } from '../core/verdict.js';
import { capital, count, figure } from '../core/wording.js';
import { hasAllIds, hasAllSteps, stepsByToken } from './characters.js';
import { type Case, type Checker, type Item, itemsOf, type Terms } from './checker.js';
import { Fork } from './close-call/fork.js';
import { gapOf, isPlaceholder } from './difference.js';
import type { Pair } from './pairs.js';
import { attempt, referenceFor } from './reference.js';
import { CONTEXT_SLACK } from './thresholds.js';
import { doubtfulUpTo, toleranceFor } from './tolerance.js';

export function* checkPrefill(given: Case, { at }: CheckOf<'prefill'>): Checker {
  const verdicts: Verdict[] = [];
  for (const item of itemsOf(given.subjects)) {
    const readable = readablePlaces(item);
    const places = at ?? spreadOver(readable.filter((place) => place > 0));
    const unread = places.find((place) => !readable.includes(place));
    const gaps = unread === undefined ? yield* gapsAt(item, places, item.observed) : new Map<number, number>();
    const lack = `${capital(item.label)} could not be read back as a prompt${unread === undefined ? '' : ` at token ${unread}`}.`;
    const whole = gaps.size > 0 && gaps.size === new Set(places).size;
    verdicts.push(whole ? yield* judgeGaps(item, gaps, item, given) : inconclusive(`${lack} ${WHAT_IT_TAKES}`));
  }
  return verdicts.length > 0 ? combined(verdicts) : inconclusive('No answer came back to judge.');
}

const WHAT_IT_TAKES = 'That takes one prompt or a plain chat, and probabilities with token ids.';

/** Two texts that part at a close call cannot be compared after it, so the rest is held against the reference's prefill. */
export function* pastFork(pair: Pair, terms: Terms): Checker<Verdict[]> {
  const { expected, actual } = pair;
  const fork = Fork.of(pair)?.place ?? Infinity;
  const gaps = yield* gapsAt(
    actual,
    spreadOver(readablePlaces(actual).filter((place) => place > fork)),
    expected.observed,
  );
  const verdict = gaps.size > 0 ? yield* judgeGaps(actual, gaps, expected, terms) : undefined;
  if (verdict?.status !== 'failed') return verdict ? [verdict] : [];
  const details = [
    `The text parts from that ${expected.label} at token ${fork}, where two tokens were nearly tied.`,
    ...verdict.finding.details,
  ];
  return [{ ...verdict, finding: { ...verdict.finding, details } }];
}

/** The tokens whose predecessors are all known and in the context, and of which the reply says something to compare. */
function readablePlaces({ answer, observed: { launch, asked } }: Item): number[] {
  const { promptTokens, afterSampling } = answer;
  // A stream may leave tokens out anywhere.
  const hasGaps = asked.streamed && !hasAllIds(answer) && !hasAllSteps(answer);
  if (afterSampling || hasGaps || promptTokens === undefined) return [];
  const steps = stepsByToken(answer);
  const lost = steps.findIndex((step) => (step ? step.id === undefined : !hasAllIds(answer)));
  const room = (launch.contextPerSlot ?? Infinity) - promptTokens - CONTEXT_SLACK;
  const known = steps.slice(0, Math.max(0, Math.min(lost < 0 ? Infinity : lost, room)));
  return [...known.keys()].filter((place) => known[place] && (!isPlaceholder(known[place]) || asked.takesBest));
}

function spreadOver(places: number[]): number[] {
  return [...new Set([0, places.length >> 1, places.length - 1])].flatMap((index) => places[index] ?? []);
}

/** `source` gives the prompt and the server. A place at which that cannot be asked is left out. */
function* gapsAt({ answer }: Item, places: number[], source: Observed): Checker<Map<number, number>> {
  const subject = { server: withSettings(source.server, { speculation: null }), request: source.request };
  const [steps, gaps] = [stepsByToken(answer), new Map<number, number>()];
  for (const place of places) {
    const after = tokenIdsOf(answer).slice(0, place);
    const read = (yield* attempt(referenceFor(subject, {}, [{ after }])))?.answers[0];
    const gap = read?.promptTokens === answer.promptTokens! + place ? gapTo(steps[place]!, read) : undefined;
    if (gap !== undefined) gaps.set(place, gap);
  }
  return gaps;
}

/**
 * A drafted token has no probabilities, but it was the likeliest. If it now trails another, each of the two has moved
 * by at least half of that gap.
 */
function gapTo(step: GeneratedToken, { steps: [read] }: Answer): number | undefined {
  if (!read || read.top.length === 0) return undefined;
  if (!isPlaceholder(step)) return gapOf(step, read, false);
  const own = read.top.find(({ id }) => id === step.id) ?? read.top.at(-1)!;
  return (read.top[0]!.logprob - own.logprob) / 2;
}

function* judgeGaps({ label }: Item, gaps: Map<number, number>, reference: Item, terms: Terms): Checker {
  const [place, largest] = [...gaps].reduce((most, each) => (each[1] > most[1] ? each : most));
  const { size, basis } = yield* toleranceFor(reference, largest, terms);
  if (largest <= size)
    return passed(
      `Read as a prompt, an answer kept its probabilities at ${count(gaps.size, 'token')}, within ${figure(largest)}.`,
    );
  const summary = `${capital(label)} has other probabilities than a fresh server that reads its text as a prompt.`;
  const details = [
    `At token ${place} they differ by ${figure(largest)}; float rounding explains ${figure(size)} (${basis}).`,
  ];
  return largest > doubtfulUpTo(reference, size, terms)
    ? failed('state', 'other-than-prefill', summary, { details })
    : inconclusive([summary, ...details, 'That is too little to call it a bug.'].join(' '));
}

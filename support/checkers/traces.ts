// Turns replies into the traces that a result keeps, and a trace back into an answer.
import type { Traits } from '../core/backend.js';
import { hashOf } from '../core/hash.js';
import { type Answer, type Candidate, type GeneratedToken, type Observed, tokenIdsOf } from '../core/history.js';
import type { ReplyTrace, Trace, Traces } from '../core/trace.js';
import { hasAllIds, hasAllSteps, sameUnit } from './characters.js';
import { itemsOf } from './checker.js';
import { hashedOf, outputHashOf } from './output-hash.js';
import { CEILINGS } from './thresholds.js';

const TRACED_OF_VECTOR = 32;
/** It divides no model's width, so rows that change places change the sums. */
const FOLDS = 31;
const HASH_CHARACTERS = 12;

/** `replies` takes a backend that can describe them. */
export function tracesOf(fixed: readonly Observed[], { describeReply }: Traits): Traces {
  const hashed = fixed.map((each) => ({ ...each, answers: hashedOf(each) }));
  return {
    traces: itemsOf(hashed).map(({ label, observed, answer }) => traceOf(label, observed, answer)),
    replies: describeReply && hashed.map((observed) => replyTraceOf(observed, describeReply)),
  };
}

function traceOf(label: string, observed: Observed, answer: Answer): Trace {
  const { steps, text, vector, parts, generated, promptTokens, afterSampling } = answer;
  const ofSteps = (say: (step: GeneratedToken) => string | number): string | undefined =>
    steps.map(say).join(' ') || undefined;
  const tokens = hasAllIds(answer) ? tokenIdsOf(answer) : hasAllSteps(answer) && steps.map(({ id }) => id);
  return {
    label,
    hash: outputHashOf([{ ...observed, answers: [answer] }]).slice(0, HASH_CHARACTERS),
    text: steps.length > 0 ? steps.map((step) => step.text).join('') : text,
    lengths: ofSteps((step) => step.text.length) ?? '',
    values: (vector?.slice(0, TRACED_OF_VECTOR) ?? steps.map(({ logprob }) => logprob)).map(rounded).join(' '),
    account: parts && `ending ${parts.ending}, ${promptTokens} prompt tokens, ${generated} generated`,
    ids: ofSteps(({ id = -1 }) => id),
    best: ofSteps(bestText),
    folded: vector && vector.length > TRACED_OF_VECTOR ? folded(vector).map(rounded).join(' ') : undefined,
    tokens: tokens ? hashOf(tokens).slice(0, HASH_CHARACTERS) : undefined,
    generated,
    afterSampling,
  };
}

function replyTraceOf(observed: Observed, describe: NonNullable<Traits['describeReply']>): ReplyTrace {
  const { label, request, asked, wave, answers, refusal, launch } = observed;
  const { fields, counts, traits, ...work } = describe(observed);
  // Drift may send a token to another expert, which moves it as far as coarse weights do.
  const precision = launch.experts ? 'quantised' : (launch.precision ?? 'quantised');
  const sent = [request.route, request.rawBody ?? request.body, request.arrivesAt, wave?.start];
  return {
    label,
    request: hashOf(sent).slice(0, HASH_CHARACTERS),
    traits: traits.join(','),
    wave: wave?.start === 'gate' ? wave.action : undefined,
    answers: answers.length,
    refusal: refusal?.status,
    fields: JSON.stringify(fields),
    counts: JSON.stringify(counts),
    ...work,
    greedy: (asked.output === 'text' && !asked.sampled && !asked.shiftsLogits && asked.ranked) || undefined,
    unsettles: isBrokenOff(observed) || undefined,
    ceiling: CEILINGS[precision][asked.output === 'vectors' ? 'vector' : 'logprob'],
  };
}

/** The server drops the rest of a reply when one of its answers fails, or its stream does, and has by then gone on. */
function isBrokenOff({ asked, refusal }: Observed): boolean {
  return refusal !== undefined && ((asked.answers ?? 2) > 1 || (asked.streamed && refusal.status >= 500));
}

/** Turns a trace back into an answer. The text is joined from the tokens, and only the likeliest candidate is known. */
export function answerOf(trace: Trace): Answer {
  const { text, generated, afterSampling } = trace;
  const itemsIn = (list = ''): string[] => (list === '' ? [] : list.split(' '));
  const [values, ids, best] = [itemsIn(trace.values).map(Number), itemsIn(trace.ids), itemsIn(trace.best)];
  let end = 0;
  const steps = itemsIn(trace.lengths).map((length, place): GeneratedToken => {
    const id = place < ids.length ? Number(ids[place]) : undefined;
    const chosen = { id, text: text.slice(end, (end += Number(length))), logprob: values[place] ?? 0 };
    return { ...chosen, top: candidatesIn(best[place], chosen) };
  });
  const vector =
    steps.length === 0 && values.length > 0 ? [...values, ...itemsIn(trace.folded).map(Number)] : undefined;
  return { index: 0, text, steps, vector, generated, afterSampling };
}

function bestText(step: GeneratedToken): string {
  const [best] = step.top;
  return !best ? '-' : sameUnit(best, step) ? '=' : `${best.id ?? -1}:${rounded(best.logprob)}`;
}

function candidatesIn(text: string | undefined, chosen: Candidate): Candidate[] {
  if (text === undefined || text === '-') return [];
  const [id, logprob] = text.split(':').map(Number);
  return [text === '=' ? chosen : { id, text: '', logprob: logprob! }];
}

function folded(vector: readonly number[]): number[] {
  const sums = Array.from({ length: FOLDS }, () => 0);
  for (const [place, value] of vector.entries()) sums[place % FOLDS]! += value;
  return sums;
}

function rounded(value: number): number {
  return Number(value.toPrecision(7));
}

// Names the kind of a difference between two answers, by asking what differs first.
import type { Cause } from '../core/cause.js';
import type { Finding } from '../core/finding.js';
import type { Observed } from '../core/history.js';
import type { Kind } from '../core/kind.js';
import { figure } from '../core/wording.js';
import type { Checker, Terms } from './checker.js';
import { circumstancesOf, unlikeSeeds } from './circumstances.js';
import { closenessAt } from './close-call/close-call.js';
import { differenceOf, type Measure, measure, partAtFault } from './difference.js';
import { compareDraws } from './draw-intervals.js';
import type { Again, Pair } from './pairs.js';
import { partsFault } from './parts.js';
import { doubtfulUpTo, type Tolerance, toleranceFor } from './tolerance.js';

export interface Diagnosis
  extends Required<Pick<Finding, 'kind' | 'details' | 'difference'>>, Pick<Finding, 'unproven'> {
  cause: Cause;
}

interface Naming extends Pick<Diagnosis, 'kind' | 'cause' | 'unproven'> {
  meaning: string[];
  margin?: number;
}

const named = (kind: Kind, cause: Cause, ...meaning: string[]): Naming => ({ kind, cause, meaning });

export function* diagnose(pair: Pair, measured: Measure, again: Again, terms: Terms): Checker<Diagnosis> {
  const fault =
    pair.actual.observed.asked.output === 'document'
      ? documentFault(pair)
      : yield* partsFault(pair, measured, again, terms);
  if (fault) return { ...fault, difference: differenceOf(pair.expected, pair.actual, undefined, true) };
  const { size, basis } = yield* toleranceFor(pair.expected, measured.largest, terms);
  const { meaning, margin, ...naming } = yield* causeOf(pair, measured, { size, basis }, again, terms);
  return {
    ...naming,
    details: [observation(pair, measured), ...meaning],
    difference: { ...differenceOf(pair.expected, pair.actual, size), margin },
  };
}

function* causeOf(
  pair: Pair,
  measured: Measure,
  { size, basis }: Tolerance,
  again: Again,
  terms: Terms,
): Checker<Naming> {
  const bound = `${figure(size)} (${basis})`;
  if (measured.largest > doubtfulUpTo(pair.expected, size, terms))
    return named('state', 'leak', `Float rounding explains up to ${bound}.`, circumstancesOf(pair));
  const naming = measured.sameText ? named('drift', 'drift') : yield* partingCause(pair, measured, again, terms);
  if (naming.kind !== 'drift') return naming;
  if (measured.largest <= size)
    return measured.sameText
      ? { ...naming, meaning: [`That is within what float rounding explains, ${bound}.`] }
      : naming;
  const doubt = `That is more than float rounding is shown to explain, ${bound}, and too little to call it a bug.`;
  return { ...naming, meaning: [...naming.meaning, doubt], unproven: true };
}

/** A document, such as the reply to a GET, involves no arithmetic, so no difference in it is drift. */
function documentFault(pair: Pair): Pick<Diagnosis, 'kind' | 'cause' | 'details'> {
  return { kind: 'state', cause: 'other-document', details: ['The two replies differ.', circumstancesOf(pair)] };
}

function* partingCause(pair: Pair, { cut, compared, largest }: Measure, again: Again, terms: Terms): Checker<Naming> {
  const { sampled, shiftsLogits } = pair.actual.observed.asked;
  if (cut) return named('delivery', 'cut', 'Output was lost or added on its way.');
  if (compared && largest === 0) {
    const [first, second] = [pair.expected, pair.actual].map(({ observed }) => observed.asked.temperature);
    const unexplained = sampled ? 'the sampler or its seed differs' : 'the sampler differs';
    const why =
      first === second
        ? ((sampled ? unlikeSeeds(pair) : undefined) ?? unexplained)
        : `the two have the temperatures ${first} and ${second}`;
    return named('sampler', 'other-token', `The cause: ${why}.`);
  }
  if (!compared && lacksProbabilities(pair)) {
    const recorded = yield* again('probabilities');
    const { largest: gap = 0 } = recorded ? measure(recorded.expected.answer, recorded.actual.answer) : {};
    if (recorded && gap > (yield* toleranceFor(recorded.expected, gap, terms)).size)
      return named('state', 'leak', `Asked again, its probabilities differ by ${figure(gap)}.`, circumstancesOf(pair));
  }

  // Drift can tip a close choice, and so can hide a fault in the sampler.
  const read = [pair.expected, pair.actual].every(({ observed }) => observed.asked.draws !== 'hidden')
    ? yield* again('draws')
    : undefined;
  const { steps = 0, clashes = [] } = read ? compareDraws(read.expected.answer, read.actual.answer) : {};
  if (clashes.length > 0)
    return named(
      'sampler',
      'other-token',
      `The sampler's random numbers differ at ${clashes.length} of ${steps} tokens: ${unlikeSeeds(pair) ?? 'the seed is not honoured'}.`,
    );
  const agreeing = steps > 0 ? [`The sampler's random numbers agree at all ${steps} tokens.`] : [];

  const kind = compared || shiftsLogits || sampled ? 'sampler' : 'state';
  const call = yield* closenessAt(pair, again, terms);
  if (call && !call.close)
    return {
      ...named(kind, 'other-token', `${call.account}. So rounding cannot have picked the other token.`, ...agreeing),
      margin: call.margin,
    };
  if (yield* partsUnbatched(again)) {
    const meaning = `The texts also part with ${terms.backend.words.unbatched}, where no probability was seen to differ.`;
    return named(kind, 'other-token', meaning);
  }
  if (call)
    return {
      ...named('drift', 'drift', `${call.account}. So rounding can pick either token.`, ...agreeing),
      margin: call.margin,
    };
  if (compared && steps > 0) return named('drift', 'drift', ...agreeing);
  return {
    ...named('drift', 'drift', 'Whether the two tokens were nearly tied could not be measured.'),
    unproven: true,
  };
}

/**
 * Whether the texts also differ without batching. Even that is not exact everywhere, so it counts only if the
 * probabilities are equal, or if no other request shared the cache. Equal texts here prove nothing.
 */
function* partsUnbatched(again: Again): Checker<boolean> {
  const unbatched = yield* again('unbatched');
  if (!unbatched || measure(unbatched.expected.answer, unbatched.actual.answer).sameText) return false;
  const recorded = lacksProbabilities(unbatched) ? yield* again('unbatched', 'probabilities') : undefined;
  const { expected, actual } = recorded ?? unbatched;
  const { largest, compared } = measure(expected.answer, actual.answer);
  return largest === 0 && (compared || [expected, actual].every(({ observed }) => ranByItself(observed)));
}

function ranByItself({ launch, earlier, wave, answers }: Observed): boolean {
  return launch.slots === 1 || (earlier === 0 && answers.length === 1 && (wave?.start ?? 'serial') === 'serial');
}

function lacksProbabilities({ expected, actual }: Pair): boolean {
  return [expected, actual].some(({ answer }) => answer.steps.length === 0);
}

export function observation({ expected, actual }: Pair, { position, cut, gaps, largest, compared }: Measure): string {
  if (actual.answer.vector) return `The values differ by ${figure(largest)} of their size.`;
  if (cut) return 'The texts differ, though the tokens agree as far as both go.';
  const first = gaps.findIndex((gap) => gap > 0);
  const part = partAtFault(expected.answer, actual.answer);
  const differs = part ? `they differ in their ${part}, at token ${position}` : `the text differs at token ${position}`;
  const text = position === undefined ? 'the text is the same' : differs;
  if (first >= 0) return `Probabilities first differ at token ${first}, by up to ${figure(largest)}; ${text}.`;
  return compared ? `The probabilities are equal, yet ${text}.` : `With no probabilities to compare there, ${text}.`;
}

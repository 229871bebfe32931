// Names the kind of a difference between two answers, by asking what differs first.
import type { Intent, Traits } from '../core/backend.js';
import type { Cause } from '../core/cause.js';
import type { Finding } from '../core/finding.js';
import type { Kind } from '../core/kind.js';
import { figure } from '../core/wording.js';
import type { Case, Checker } from './checker.js';
import { differenceOf, type Measure, measure } from './difference.js';
import { compareDraws } from './draw-intervals.js';
import type { Pair } from './pairs.js';
import { toleranceFor } from './tolerance.js';

export type Diagnosis = Pick<Finding, 'kind' | 'details' | 'difference'> & { cause: Cause };
/** Gets the same pair from a second pass over the plan. */
export type Again = (...intents: Intent[]) => Checker<Pair | undefined>;

const LEAK = 'a cache, an adapter or a neighbour leaked in.';

export function* diagnose(pair: Pair, measured: Measure, again: Again, given: Case): Checker<Diagnosis> {
  const tolerance = yield* toleranceFor(pair.expected, measured.largest, given.tolerance);
  const bound = `${figure(tolerance.size)} (${tolerance.basis})`;
  const named = (kind: Kind, cause: Cause, meaning: string): Diagnosis => ({
    kind,
    cause,
    details: [observation(pair, measured), meaning],
    difference: differenceOf(pair.expected, pair.actual, tolerance.size),
  });

  if (measured.largest > tolerance.size) {
    return named('state', 'leak', `Arithmetic explains up to ${bound}: ${LEAK}`);
  }
  if (measured.cut) return named('delivery', 'cut', 'Output was lost or added on its way.');
  if (measured.sameText) return named('drift', 'drift', `That is within what arithmetic explains, ${bound}.`);
  if (measured.compared && measured.largest === 0) {
    return named('sampler', 'other-token', 'Equal probabilities gave another token: the sampler or its seed differs.');
  }
  if (!measured.compared && lacksProbabilities(pair)) {
    const recorded = yield* again('probabilities');
    const { largest = 0 } = recorded ? measure(recorded.expected.answer, recorded.actual.answer) : {};
    if (recorded && largest > (yield* toleranceFor(recorded.expected, largest, given.tolerance)).size) {
      return named('state', 'leak', `Asked again, its probabilities differ by ${figure(largest)}: ${LEAK}`);
    }
  }
  return named(...(yield* partingCause(pair, again, given.backend)));
}

/** Drift can tip a close choice, and so can hide a fault in the sampler. Two experiments tell them apart. */
function* partingCause({ expected, actual }: Pair, again: Again, { words }: Traits): Checker<[Kind, Cause, string]> {
  let meaning = 'Drift can tip a close choice of token, and nothing points to another cause.';
  if ([expected, actual].every(({ observed }) => observed.asked.draws !== 'hidden')) {
    const read = yield* again('draws');
    const { steps = 0, clashes = [] } = read ? compareDraws(read.expected.answer, read.actual.answer) : {};
    const clash = `The random draws clash at ${clashes.length} of ${steps} tokens: the seed is not honoured.`;
    if (clashes.length > 0) return ['sampler', 'other-token', clash];
    if (steps > 0)
      meaning = `The random draws agree at all ${steps} tokens: the seed is honoured, the arithmetic differs.`;
  }
  const unbatched = yield* again('unbatched');
  if (!unbatched) return ['drift', 'drift', meaning];
  const { sameText, largest, compared } = measure(unbatched.expected.answer, unbatched.actual.answer);
  if (sameText) return ['drift', 'drift', `${meaning} With ${words.unbatched} the texts are equal.`];
  // No setting is exact on every device, so whether this one is must be measured.
  const recorded = lacksProbabilities(unbatched) ? yield* again('unbatched', 'probabilities') : undefined;
  if (largest > 0 || (recorded && measure(recorded.expected.answer, recorded.actual.answer).largest > 0))
    return ['drift', 'drift', meaning];
  const { shiftsLogits, sampled } = actual.observed.asked;
  const kind = compared || shiftsLogits || sampled ? 'sampler' : 'state';
  return [kind, 'other-token', `The texts also part with ${words.unbatched}, where no probability was seen to differ.`];
}

function lacksProbabilities({ expected, actual }: Pair): boolean {
  return [expected, actual].some(({ answer }) => answer.steps.length === 0);
}

function observation({ actual }: Pair, { position, cut, gaps, largest, compared }: Measure): string {
  if (actual.answer.vector) return `The values differ by ${figure(largest)} of their size.`;
  if (cut) return 'The texts differ, though the tokens agree as far as both go.';
  const first = gaps.findIndex((gap) => gap > 0);
  const text = position === undefined ? 'the text is the same' : `the text differs at token ${position}`;
  if (first >= 0) return `Probabilities first differ at token ${first}, by up to ${figure(largest)}; ${text}.`;
  return compared ? `The probabilities are equal, yet ${text}.` : `With no probabilities to compare there, ${text}.`;
}

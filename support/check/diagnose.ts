// Names the kind of a difference between two answers, by asking what differs first.
import type { Finding } from '../core/finding.js';
import { isSampled } from '../core/request.js';
import type { Kind } from '../core/verdict.js';
import { figure } from '../core/wording.js';
import { differenceOf, type Measure, measure } from './difference.js';
import { compareDraws, DRAW_FIELDS, drawsAreReadable } from './draw-intervals.js';
import type { Change, Inquiry } from './inquiry.js';
import type { Pair } from './pairs.js';
import { toleranceFor } from './tolerance.js';

const UNBATCHED = ['-ub', '1'];
const RECORDING = { n_probs: 10 };

export type Diagnosis = Pick<Finding, 'kind' | 'cause' | 'details' | 'difference'>;
/** Gets the same pair from a second pass over the plan. */
export type Again = (change: Change) => Inquiry<Pair | undefined>;

export function* diagnose(pair: Pair, measured: Measure, again: Again, given?: number): Inquiry<Diagnosis> {
  const tolerance = yield* toleranceFor(pair.expected, measured.largest, given);
  const bound = `${figure(tolerance.size)} (${tolerance.basis})`;
  const named = (kind: Kind, cause: string, meaning: string): Diagnosis => ({
    kind,
    cause,
    details: [observation(pair, measured), meaning],
    difference: differenceOf(pair.expected, pair.actual, measured, tolerance.size),
  });

  if (measured.largest > tolerance.size) {
    return named('state', 'leak', `Arithmetic explains up to ${bound}: a cache, an adapter or a neighbour leaked in.`);
  }
  if (measured.cut) return named('delivery', 'cut', 'Output was lost or added on its way.');
  if (measured.sameText) return named('drift', 'drift', `That is within what arithmetic explains, ${bound}.`);
  if (measured.compared && measured.largest === 0) {
    return named('sampler', 'other-token', 'Equal probabilities gave another token: the sampler or its seed differs.');
  }
  if (!measured.compared && lacksProbabilities(pair)) {
    const recorded = yield* again({ fields: RECORDING });
    const { largest = 0 } = recorded ? measure(recorded.expected.answer, recorded.actual.answer) : {};
    if (recorded && largest > (yield* toleranceFor(recorded.expected, largest, given)).size) {
      return named(
        'state',
        'leak',
        `Asked again, its probabilities differ by ${figure(largest)}: a cache, an adapter or a neighbour leaked in.`,
      );
    }
  }
  return named(...(yield* partingCause(pair, again)));
}

/** Drift can tip a close choice, and so can hide a fault in the sampler. Two experiments tell them apart. */
function* partingCause({ expected, actual }: Pair, again: Again): Inquiry<[Kind, string, string]> {
  let meaning = 'Drift can tip a close choice of token, and nothing points to another cause.';
  if (drawsAreReadable(expected.observed.request) && drawsAreReadable(actual.observed.request)) {
    const read = yield* again({ fields: DRAW_FIELDS });
    const { steps = 0, clashes = [] } = read ? compareDraws(read.expected.answer, read.actual.answer) : {};
    if (clashes.length > 0) {
      return [
        'sampler',
        'other-token',
        `The random draws clash at ${clashes.length} of ${steps} tokens: the seed is not honoured.`,
      ];
    }
    if (steps > 0)
      meaning = `The random draws agree at all ${steps} tokens: the seed is honoured, the arithmetic differs.`;
  }
  const unbatched = yield* again({ flags: UNBATCHED });
  if (!unbatched) return ['drift', 'drift', meaning];
  const { sameText, largest, compared } = measure(unbatched.expected.answer, unbatched.actual.answer);
  if (sameText) return ['drift', 'drift', `${meaning} With -ub 1 the texts are equal.`];
  // No setting is exact on every device, so whether this one is must be measured.
  const recorded = lacksProbabilities(unbatched) ? yield* again({ flags: UNBATCHED, fields: RECORDING }) : undefined;
  if (largest > 0 || (recorded && measure(recorded.expected.answer, recorded.actual.answer).largest > 0))
    return ['drift', 'drift', meaning];
  const { request } = actual.observed;
  const shaped = Object.keys(request.body).some((field) => /penalty|^dry_|logit_bias/.test(field));
  const kind = compared || shaped || isSampled(request) ? 'sampler' : 'state';
  return [kind, 'other-token', 'The texts also part with -ub 1, where no probability was seen to differ.'];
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

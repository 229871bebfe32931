// Whether an answer that is wrong for its own request is right for another's. It cannot see a swap of equal answers.
import { failed, type Verdict } from '../core/verdict.js';
import { capital } from '../core/wording.js';
import type { Item } from './checker.js';
import { differenceOf, type Measure, measure } from './difference.js';
import type { Pair } from './pairs.js';
import { ALWAYS_CACHED, MOST_SUSPECTS, NEARER, TELLING_ANSWER, UNCALIBRATED } from './thresholds.js';
import { shouldMatch } from './witness.js';

export function misrouting(pairs: Pair[]): Verdict | undefined {
  const suspects = pairs.filter(
    ({ expected, actual }) => isWrong(measure(expected.answer, actual.answer), actual) && !cameFromCache(actual),
  );
  for (const suspect of suspects.slice(0, MOST_SUSPECTS)) {
    // If two requests have one prompt and only one gets the other's answer, a neighbour's seed or settings leaked. The
    // replies were not swapped.
    const owner = pairs.find(
      (other) =>
        belongsTo(suspect, other) &&
        (inputOf(other.actual) !== inputOf(suspect.actual) ||
          (suspects.includes(other) && pairs.some((third) => belongsTo(other, third)))),
    );
    if (!owner) continue;
    const { expected, actual } = suspect;
    const summary = `${capital(actual.label)} got the answer that belongs to ${owner.actual.label}.`;
    return failed('delivery', 'misrouted', summary, {
      difference: differenceOf(expected, actual),
      witness: shouldMatch(expected, actual, UNCALIBRATED[actual.answer.vector ? 'vector' : 'logprob']),
    });
  }
  return undefined;
}

/** With no other request under way, it is the cache that handed over the other's answer. */
function cameFromCache({ observed: { wave, answers }, answer: { cachedTokens = 0 } }: Item): boolean {
  return wave?.start === 'serial' && answers.length === 1 && cachedTokens > ALWAYS_CACHED;
}

function isWrong({ sameText, largest }: Measure, { answer }: Item): boolean {
  return answer.vector ? largest > UNCALIBRATED.vector : !sameText;
}

/** Drift may part the text from its rightful reference too, so a long shared start, or its probabilities, will do. */
function belongsTo({ expected, actual }: Pair, other: Pair): boolean {
  if (other.expected.answer === expected.answer) return false;
  // Answers to one input at two limits are alike by nature.
  const limits = [actual, other.actual].map(({ observed }) => observed.asked.tokenLimit);
  if (limits[0] !== limits[1] && inputOf(other.actual) === inputOf(actual)) return false;
  const own = measure(expected.answer, actual.answer);
  const theirs = measure(other.expected.answer, actual.answer);
  if (actual.answer.vector) return theirs.largest * NEARER * NEARER < own.largest;
  if (theirs.largest > UNCALIBRATED.logprob) return false;
  if (theirs.sameText) return actual.answer.text.length >= TELLING_ANSWER.characters;
  if (own.largest > UNCALIBRATED.logprob) return theirs.compared && theirs.largest * NEARER < own.largest;
  return (theirs.position ?? 0) >= (own.position ?? 0) + TELLING_ANSWER.tokens;
}

function inputOf({ observed: { asked, answers }, answer }: Item): string {
  return JSON.stringify(asked.inputs[Math.floor((answer.index * asked.inputs.length) / answers.length)]);
}

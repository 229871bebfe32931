// Whether seeds are honoured, whatever the texts. It says nothing about the probabilities that were drawn from.
import type { Cause } from '../core/cause.js';
import { hashOf } from '../core/hash.js';
import type { Observed } from '../core/history.js';
import type { CheckOf } from '../core/plan.js';
import { failed, inconclusive, passed, unsupported, type Verdict, worstOf } from '../core/verdict.js';
import { capital, count } from '../core/wording.js';
import { type Case, type Checker, itemsOf } from './checker.js';
import { unlikeSeeds } from './circumstances.js';
import { differenceOf } from './difference.js';
import { compareDraws } from './draw-intervals.js';
import { misrouting } from './misrouting.js';
import { type Pair, tooFew, withAlone, withFirst } from './pairs.js';
import { MAX_CHANCE } from './thresholds.js';
import { shouldAgree } from './witness.js';

export function* checkDraws(given: Case, { expect }: CheckOf<'draws'>): Checker {
  const unreadable = given.subjects.find(({ asked }) => asked.draws === 'hidden');
  if (unreadable) {
    return inconclusive(
      `The draws of ${unreadable.label} cannot be read: it needs a temperature above 0 and the plain sampler chain.`,
    );
  }
  const prepared = given.subjects.every(({ asked }) => asked.draws === 'listed');
  const subjects = prepared ? given.subjects : yield { need: 'rerun', intents: ['draws'] };
  if (subjects.length === 0 || itemsOf(subjects).some(({ answer }) => !answer.afterSampling)) {
    return unsupported('The server does not return the probabilities that its sampler drew from.');
  }
  const pairs =
    expect === 'different' ? everyPair(subjects) : yield* (expect === 'same' ? withFirst : withAlone({}))(subjects);
  const mixUp = expect === 'as alone' ? misrouting(pairs) : undefined;
  if (mixUp) return mixUp;
  const verdicts = pairs.map((pair) => judgePair(pair, expect === 'different'));
  const outcome = expect === 'different' ? 'differ' : 'agree';
  return worstOf([passed(`The random draws ${outcome} in ${count(pairs.length, 'comparison')}.`), ...verdicts]);
}

function everyPair(subjects: Observed[]): Pair[] {
  const items = itemsOf(subjects);
  if (items.length < 2) throw tooFew(items.length);
  return items.flatMap((actual, index) => items.slice(0, index).map((expected) => ({ expected, actual })));
}

function judgePair({ expected, actual }: Pair, shouldClash: boolean): Verdict {
  const { steps, clashes, chance } = compareDraws(expected.answer, actual.answer);
  const against = expected.label === 'alone' ? 'it does alone' : expected.label;
  // Different texts show different draws only if the two requests have the same input.
  const alike = hashOf(expected.observed.asked.inputs) === hashOf(actual.observed.asked.inputs);
  const fail = (cause: Cause, summary: string, detail: string): Verdict =>
    failed('sampler', cause, `${capital(actual.label)} ${summary} ${against}.`, {
      details: [detail],
      difference: differenceOf(expected, actual),
      spans: actual.observed.wave?.spans,
      witness: alike ? { ...shouldAgree('text', expected, actual), differ: shouldClash } : undefined,
    });
  if (clashes.length > 0) {
    if (shouldClash) return passed();
    const detail = `The random numbers differ at ${clashes.length} of ${steps} tokens, first at token ${clashes[0]}: ${unlikeSeeds({ expected, actual }) ?? 'the seed is not honoured'}. Float rounding cannot cause that.`;
    return fail('other-draws', 'draws other random numbers than', detail);
  }
  if (chance > MAX_CHANCE) {
    return inconclusive(
      `The ${count(steps, 'token')} of ${actual.label} pin the draws too loosely; ask for more tokens or a higher temperature.`,
    );
  }
  return shouldClash
    ? fail('drew-alike', 'draws the same random numbers as', `The random numbers agree at all ${steps} tokens.`)
    : passed();
}

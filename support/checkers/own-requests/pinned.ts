// Whether an answer says what it said when it was pinned. It sees no token, and only the logprobs that a pin keeps.
import type { Difference } from '../../core/finding.js';
import { unpacked } from '../../core/floats.js';
import type { Answer } from '../../core/history.js';
import { ENDINGS, joined } from '../../core/parts.js';
import type { Pin, Said } from '../../core/pin.js';
import type { Check, CheckOf } from '../../core/plan.js';
import { masked } from '../../core/secrets.js';
import type { Stability } from '../../core/own-requests.js';
import { failed, inconclusive, passed, type Verdict, withEachFinding, worstOf } from '../../core/verdict.js';
import { count, figure, shorten } from '../../core/wording.js';
import { textOf } from '../../core/written-json.js';
import { type Case, itemsOf } from '../checker.js';
import { differenceOf, measure } from '../difference.js';
import { shouldBe } from '../witness.js';
import { saidOf, textKeyOf, valuesOf, wordsHashOf } from './said.js';
import type { Tally } from './tally.js';

export function checkPinned({ subjects, tolerance }: Case, { said }: CheckOf<'pinned'>): Verdict {
  const changed = subjects.find(({ answers }) => changeBetween(said, answers, tolerance));
  if (!changed) return passed('It says what is pinned.');
  const moved = distanceFrom(said, changed.answers);
  if (moved !== undefined) return failed('setting', 'text', `Its values lie ${figure(moved)} from the pinned ones.`);
  if (said[0]!.vector) return failed('setting', 'text', 'Its values are not the pinned ones.');
  const [item] = itemsOf([changed]);
  const [only, another] = said;
  const text = answerOf(only!).text;
  const showsInText = item && !another && !only!.calls && !only!.unmasked && item.answer.text !== text;
  const witness = showsInText ? shouldBe('text', item, text) : undefined;
  return failed('setting', 'text', 'Its text is not the pinned one.', { witness });
}

export interface PinCase {
  pin: Pin | undefined;
  /** The request is not the one that was pinned under its name. */
  edited: boolean;
  sameSetUp: boolean;
}

/** With `check`, the row has no finding of its own, and that check on its first answer gives it one. */
export function againstPin(
  tally: Tally,
  verdict: Verdict,
  { pin, edited, sameSetUp }: PinCase,
): { stability: Pick<Stability, 'pinned' | 'change' | 'fromPin'>; verdict: Verdict; check?: Check } {
  const uncompared = { stability: { pinned: 'not compared' as const }, verdict };
  if (!tally.answered || tally.unseeded) return uncompared;
  if (!pin || pin.unpinned !== undefined) {
    const unpinned = inconclusive('Its text holds, but no answer is pinned for it. Pin the answers of this check.');
    return { ...uncompared, verdict: worstOf([verdict, unpinned]) };
  }
  const { answers, launch } = tally.first!.observed;
  const { thought, content, calls, vector, values, ending, unmasked } = pin;
  const said = pin.choices ?? [{ thought, content, calls, vector, values, ending, unmasked }];
  const { tolerance } = tally.terms;
  const [change, fromPin] = [changeBetween(said, answers, tolerance), distanceFrom(said, answers)];
  // On a server that has seen other requests, which of its texts comes first is chance.
  const wasSeen = launch.shared && fromPin === undefined && tally.texts.has(textKeyOf(said));
  if (!change || wasSeen) return { stability: { pinned: 'same', fromPin }, verdict };
  if (tolerance !== undefined && said.some((each) => each.vector && !each.values)) {
    const unknown = inconclusive('Its values moved, and its pin has only their hash, so not how far. Pin them again.');
    return { ...uncompared, verdict: worstOf([verdict, unknown]) };
  }
  if (launch.shared && !tally.holds && !edited && sameSetUp) return uncompared;
  const check = verdict.status === 'failed' ? undefined : ({ type: 'pinned', said } as const);
  return { stability: { pinned: 'changed', change, fromPin }, verdict, check };
}

/** What else is known of an answer that is not the pinned one. */
export function withPinsPast(verdict: Verdict, { pin, edited }: PinCase): Verdict {
  const details = [
    ...(edited ? ['The request itself has been edited since.'] : []),
    ...(pin?.varies ? ['It varied when it was pinned.'] : []),
  ];
  return withEachFinding(verdict, { details });
}

/** A pinned answer that no request claims was not compared. */
export function unclaimedVerdict(unclaimed: readonly Pin[]): Verdict | undefined {
  const ids = unclaimed.filter(({ unpinned }) => unpinned === undefined).map(({ id }) => id);
  if (ids.length === 0) return undefined;
  return inconclusive(
    `No request was found for ${count(ids.length, 'pinned answer')}: ${shorten(ids.join(', '), 200)}.\nPut the requests back, or pin the answers of this check.`,
  );
}

/** With no tolerance, every bit of a vector counts, and no logprob does. */
function changeBetween(pinned: readonly Said[], now: readonly Answer[], tolerance?: number): Difference | undefined {
  for (let index = 0; index < Math.max(pinned.length, now.length); index++) {
    const [was, answer] = [pinned[index] ?? {}, now[index]];
    const is = answer ? saidOf(answer) : {};
    const moved = answer && distanceOf(was, answer);
    if (moved !== undefined && moved > (tolerance ?? (was.vector ? 0 : Infinity)))
      return asDifference(moved, tolerance);
    if (moved !== undefined && was.vector) continue;
    const between = (a: Said, b: Said): Difference =>
      differenceOf({ label: 'pinned', answer: answerOf(a) }, { label: 'now', answer: answerOf(b) });
    const isSame = was.unmasked ? was.unmasked === wordsHashOf(is) : measure(answerOf(was), answerOf(is)).sameText;
    if (!isSame) return between(was, masked(is));
    if (was.ending && is.ending && was.ending !== is.ending) return between(endingAsText(was), endingAsText(is));
  }
  return undefined;
}

/** The farthest that any answer's values lie from the pinned ones. Undefined unless all can be compared. */
function distanceFrom(pinned: readonly Said[], now: readonly Answer[]): number | undefined {
  const distances = now.flatMap((answer, index) => distanceOf(pinned[index] ?? {}, answer) ?? []);
  return distances.length === Math.max(pinned.length, now.length) ? Math.max(...distances) : undefined;
}

/** Logprobs can be compared only for one text. */
function distanceOf(was: Said, answer: Answer): number | undefined {
  if (!was.values) return undefined;
  const [then, now] = [unpacked(was.values), valuesOf(answer)];
  if (was.vector) return answer.vector && measure({ ...answer, vector: then }, { ...answer, vector: now }).largest;
  if (then.length !== now.length || textKeyOf([was]) !== textKeyOf([saidOf(answer)])) return undefined;
  return then.reduce((most, value, place) => Math.max(most, Math.abs(value - now[place]!)), 0);
}

function asDifference(largest: number, tolerance: number | undefined): Difference {
  const sides = { expected: { label: 'pinned', tokens: [] }, actual: { label: 'now', tokens: [] } };
  return { before: [], ...sides, gaps: [], largest, tolerance };
}

function endingAsText({ ending }: Said): Said {
  return { content: `(it ended ${ENDINGS[ending as keyof typeof ENDINGS] ?? ending})` };
}

/** In the form that comparisons read. */
function answerOf({ thought = '', content = '', calls = [], vector }: Said): Answer {
  const parts = {
    thought,
    content: vector ?? content,
    calls: calls.map(({ name, arguments: given }) => ({ name, arguments: textOf(given) })),
  };
  return { index: 0, text: joined(parts), parts, steps: [] };
}

import type { Reading, Witness } from '../core/witness.js';
import type { Item } from './checker.js';
import { linedUp, measure, partAtFault } from './difference.js';

type ReplyOrAnswer = Pick<Item, 'observed'> & Partial<Item>;

export function readingOf(part: Reading['part'], { observed, answer }: ReplyOrAnswer): Reading {
  const { exchange, answers, request } = observed;
  return { part, exchange, answer: answers.length > 1 ? answer?.index : undefined, field: request.judgedField };
}

/** One part of a reply should be a stated value, or the same as a part of some reply. */
export function shouldBe(part: Reading['part'], source: ReplyOrAnswer, expected: Witness['expected']): Witness {
  return { expected, got: readingOf(part, source) };
}

export function shouldAgree(part: Reading['part'], expected: Item, actual: Item): Witness {
  return shouldBe(part, actual, readingOf(part, expected));
}

export function shouldHold(part: Reading['part'], source: ReplyOrAnswer, text: string, holds = true): Witness {
  return { expected: Number(holds), got: { ...readingOf(part, source), occurrencesOf: text } };
}

/** Undefined for arguments that one side gave as an object, since a script could not tell spelling from meaning. */
function shouldSayTheSame(expected: Item, actual: Item): Witness | undefined {
  const part = partAtFault(expected.answer, actual.answer);
  if (part !== 'calls') return shouldAgree(part ?? 'text', expected, actual);
  const [a, b] = [expected.answer.parts!.calls, actual.answer.parts!.calls];
  if (String(a.map(({ name }) => name)) !== String(b.map(({ name }) => name)))
    return shouldAgree('call names', expected, actual);
  return [...a, ...b].some(({ asObject }) => asObject) ? undefined : shouldAgree('call arguments', expected, actual);
}

/** Drift can part two texts on a sound server, so numbers are compared wherever they lie beyond the tolerance. */
export function shouldMatch(expected: Item, actual: Item, tolerance: number): Witness | undefined {
  const { vector, steps } = expected.answer;
  if (vector) {
    const size = vector.reduce((most, value) => Math.max(most, Math.abs(value)), vector.length === 1 ? 1 : 0);
    return { ...shouldAgree('vector', expected, actual), within: tolerance * size };
  }
  const { gaps, largest } = measure(expected.answer, actual.answer);
  const shown = steps.slice(0, gaps.indexOf(largest) + 1);
  const alignedLists = shown.every(({ top }, place) => top.length === actual.answer.steps[place]?.top.length);
  const lostEntries = linedUp(expected.answer, actual.answer).some(
    (side) => ![expected.answer, actual.answer].includes(side),
  );
  if (largest <= tolerance || !alignedLists || lostEntries) return shouldSayTheSame(expected, actual);
  const first = shown.reduce((sum, { top }) => sum + 1 + top.length, 0);
  const [ours, theirs] = [expected, actual].map((item) => ({ ...readingOf('logprobs', item), first }));
  return { expected: ours!, got: theirs!, within: tolerance };
}

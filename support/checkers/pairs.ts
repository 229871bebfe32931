import type { Intent } from '../core/backend.js';
import { hashOf } from '../core/hash.js';
import type { Observed } from '../core/history.js';
import type { CheckOf } from '../core/plan.js';
import { failed, inconclusive, type Verdict } from '../core/verdict.js';
import { count } from '../core/wording.js';
import { type Checker, Halt, type Item, itemsOf } from './checker.js';
import { referenceFor } from './reference.js';
import { shouldBe } from './witness.js';

export interface Pair {
  expected: Item;
  actual: Item;
}

/** Says which answers must agree. An experiment applies it again, with its intents, to get the same pairs in order. */
export type Pairing = (subjects: Observed[], intents?: Intent[]) => Checker<Pair[]>;

/** Gets the same pair from a second pass over the plan. */
export type Again = (...intents: Intent[]) => Checker<Pair | undefined>;

// oxlint-disable-next-line require-yield -- it has all it needs, and must still be a Pairing
export const withFirst: Pairing = function* (subjects) {
  const [first, ...others] = subjects;
  if (!first || others.length === 0) throw tooFew(subjects.length);
  return others.flatMap((other) => zip(itemsOf([first]), itemsOf([other])));
};

const withSameLimit: Pairing = function* (subjects) {
  const pairs: Pair[] = [];
  for (const limit of new Set(subjects.map(({ asked }) => asked.tokenLimit)))
    pairs.push(...(yield* withFirst(subjects.filter(({ asked }) => asked.tokenLimit === limit))));
  return pairs;
};

const withSameSeed: Pairing = function* (subjects) {
  const keys = subjects.map(({ asked }) => hashOf([asked.inputs, asked.seed ?? null]));
  const pairs: Pair[] = [];
  for (const key of new Set(keys)) {
    const alike = subjects.filter(({ asked }, index) => keys[index] === key && asked.seeded);
    if (alike.length > 1) pairs.push(...(yield* withFirst(alike)));
  }
  if (pairs.length > 0) return pairs;
  throw new Halt(inconclusive('No two requests share a prompt and a seed, so nothing was compared. Repeat one.'));
};

export const WITH_SAME = { limit: withSameLimit, seed: withSameSeed };

export function withAlone({ vary, split }: Pick<CheckOf<'alone'>, 'vary' | 'split'>): Pairing {
  return function* (subjects, intents) {
    const pairs: Pair[] = [];
    for (const subject of subjects) {
      const references: Observed[] = [];
      for (const request of split ? subject.asked.parts : [subject.request]) {
        references.push(yield* referenceFor({ ...subject, request }, vary, intents));
      }
      const expected = itemsOf(references).map((item) => ({ ...item, label: vary?.label ?? 'alone' }));
      // A variation that asks for one choice is the reference for each of them.
      const single = expected.length === 1 && references[0]!.asked.choices < subject.asked.choices;
      pairs.push(...zip(single ? subject.answers.map(() => expected[0]!) : expected, itemsOf([subject])));
    }
    return pairs;
  };
}

export function tooFew(answers: number): Halt {
  return new Halt(inconclusive(`A comparison needs two answers, and has ${answers}. Send more requests before it.`));
}

export function noProbabilities(label: string, howToAsk: string): Verdict {
  return inconclusive(`No probabilities came back to compare for ${label}. Ask for them with ${howToAsk}.`);
}

function zip(expected: Item[], actual: Item[]): Pair[] {
  if (expected.length !== actual.length) {
    const summary = `The reply to ${actual[0]?.observed.label} holds ${count(actual.length, 'answer')}, against ${expected.length}.`;
    const witness =
      actual[0] && expected[0] && shouldBe('indexes', { observed: actual[0].observed }, [...expected.keys()].join(' '));
    throw new Halt(failed('delivery', 'answer-count', summary, { witness }));
  }
  return actual.map((item, index) => ({ expected: expected[index]!, actual: item }));
}

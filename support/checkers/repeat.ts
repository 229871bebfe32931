import type { Observed } from '../core/history.js';
import { type Verdict, withEachFinding } from '../core/verdict.js';
import { checkAgreement } from './agreement.js';
import { type Checker, itemsOf, type Terms } from './checker.js';
import type { Pair } from './pairs.js';

/** Says how a later pass over a plan differs from the first, in replies that the plan should fix. */
export function* checkRepeat(first: Observed[], later: Observed[], terms: Terms): Checker<Verdict[]> {
  const expected = itemsOf(first).map((item) => ({ ...item, label: 'in the first repeat' }));
  const pairs = itemsOf(later).flatMap((actual, index): Pair[] =>
    expected[index] ? [{ expected: expected[index], actual }] : [],
  );
  // oxlint-disable-next-line require-yield -- it has all it needs, and must still be a Pairing
  const pairing = function* (): Checker<Pair[]> {
    return pairs;
  };
  const verdict = yield* checkAgreement({ ...terms, subjects: later, all: later, sent: later }, pairing, 'bits');
  // The first repeat is in another history, so nothing can point to it.
  return [withEachFinding(verdict, { witness: undefined })];
}

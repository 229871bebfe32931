import type { Observed } from '../core/history.js';
import type { Verdict } from '../core/verdict.js';
import { checkAgreement } from './agreement.js';
import { type Inquiry, itemsOf } from './inquiry.js';
import type { Pair } from './pairs.js';

/** Says how a later pass over a plan differs from the first, in replies that the plan should fix. */
export function checkRepeat(first: Observed[], later: Observed[], tolerance?: number): Inquiry<Verdict> {
  const expected = itemsOf(first).map((item) => ({ ...item, label: 'in the first repeat' }));
  const pairs = itemsOf(later).flatMap((actual, index): Pair[] =>
    expected[index] ? [{ expected: expected[index], actual }] : [],
  );
  // oxlint-disable-next-line require-yield -- it has all it needs, and must still be a Pairing
  const pairing = function* (): Inquiry<Pair[]> {
    return pairs;
  };
  return checkAgreement({ subjects: later, all: later, tolerance }, pairing, 'bits');
}

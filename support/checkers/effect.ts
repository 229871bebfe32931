// Whether a setting changes the answer at all. It does not say whether the change is the right one.
import type { CheckOf } from '../core/plan.js';
import { failed, inconclusive, passed } from '../core/verdict.js';
import type { Witness } from '../core/witness.js';
import { type Case, type Checker, itemsOf } from './checker.js';
import { measure } from './difference.js';
import { referenceFor } from './reference.js';
import { toleranceFor } from './tolerance.js';
import { shouldAgree } from './witness.js';

/** Both sides run alone on fresh servers, so that only the setting differs between them. */
export function* checkEffect(given: Case, { between, blame, by = 'close' }: CheckOf<'matters'>): Checker {
  const [one, other] = between.map(({ label }) => label ?? 'as it stands');
  let witness: Witness | undefined;
  for (const subject of given.subjects.toReversed()) {
    const first = itemsOf([yield* referenceFor(subject, between[0])]);
    const second = itemsOf([yield* referenceFor(subject, between[1])]);
    for (const [index, item] of first.entries()) {
      const { sameText, largest } = measure(item.answer, (second[index] ?? item).answer);
      const exact = by === 'bits' || (by === 'text' && item.answer.vector !== undefined);
      const changed =
        !sameText ||
        (exact ? largest > 0 : by === 'close' && largest > (yield* toleranceFor(item, largest, given)).size);
      if (changed) return passed(`The answer ${one} differs from the answer ${other}.`);
      const part = item.answer.vector ? 'vector' : 'text';
      witness ??= { ...shouldAgree(part, item, second[index] ?? item), differ: true };
    }
  }
  const summary = `The answer ${one} is the same as the answer ${other}.`;
  const details = ['The server accepted the setting, and it had no effect.'];
  if (blame) return failed('setting', 'no-effect', summary, { details, witness });
  return inconclusive(`${summary} A fault in the setting would not show; choose a stronger one.`);
}

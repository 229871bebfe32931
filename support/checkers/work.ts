// Whether a request cost the work that it should. It takes the server's own counts, and cannot see time.
import type { Cause } from '../core/cause.js';
import type { Answer } from '../core/history.js';
import type { CheckOf } from '../core/plan.js';
import { combined, failed, inconclusive, passed, unsupported, type Verdict } from '../core/verdict.js';
import { capital, count } from '../core/wording.js';
import { type Case, type Checker, type Item, itemsOf } from './checker.js';
import { measure } from './difference.js';
import { withAlone } from './pairs.js';
import { readingOf } from './witness.js';

type WorkCheck = CheckOf<'work'>;

/** A server that counts its work says nothing of drafts when it made none. */
const orNone = (answer: Answer, drafts = 0): number | undefined =>
  answer.computedTokens === undefined ? undefined : drafts;

const COUNTS: Record<WorkCheck['that'], { of: (answer: Answer) => number | undefined; more: Cause; fewer: Cause }> = {
  computes: { of: (answer) => answer.computedTokens, more: 'lost-reuse', fewer: 'kept-too-much' },
  reuses: { of: (answer) => answer.cachedTokens, more: 'kept-too-much', fewer: 'lost-reuse' },
  drafts: { of: (answer) => orNone(answer, answer.drafts), more: 'other-drafts', fewer: 'other-drafts' },
  accepts: { of: (answer) => orNone(answer, answer.acceptedDrafts), more: 'other-drafts', fewer: 'other-drafts' },
  leaves: { of: (answer) => answer.heldTokens, more: 'kept-too-much', fewer: 'lost-reuse' },
};

export function* checkWork({ subjects }: Case, check: WorkCheck): Checker {
  const { tokens } = check;
  const verdicts =
    typeof tokens === 'number'
      ? itemsOf(subjects).map((item) => judgeCount(item, check, tokens))
      : (yield* withAlone({ vary: tokens })(subjects)).map(({ expected, actual }) =>
          measure(expected.answer, actual.answer).sameText
            ? judgeCount(actual, check, expected)
            : inconclusive(`${capital(actual.label)} has other tokens ${expected.label}, and so other work.`),
        );
  return verdicts.length > 0 ? combined(verdicts) : inconclusive('No answer came back to judge.');
}

function judgeCount(item: Item, { that, bound }: WorkCheck, against: number | Item): Verdict {
  const { of, more, fewer } = COUNTS[that];
  const isStated = typeof against === 'number';
  const [got, due] = [of(item.answer), isStated ? against : of(against.answer)];
  if (got === undefined || due === undefined)
    return unsupported(`The reply to ${item.label} does not say how many tokens it ${that}.`);
  const holds = { exactly: got === due, 'at least': got >= due, 'at most': got <= due }[bound];
  const promise = isStated ? `${bound} ${count(due, 'token')}` : `${bound} as many tokens as ${against.label}`;
  if (holds) return passed(`Each request ${that} ${promise}.`);
  const part = `tokens that it ${that}` as const;
  const instead = isStated ? `and not ${bound} ${due}` : `against ${due} ${against.label}`;
  return failed(
    'work',
    got > due ? more : fewer,
    `${capital(item.label)} ${that} ${count(got, 'token')}, ${instead}.`,
    {
      details: [accountOf(item.answer)],
      witness: {
        expected: isStated ? due : readingOf(part, against),
        got: readingOf(part, item),
        ...(bound !== 'exactly' && { bound }),
      },
    },
  );
}

function accountOf({ cachedTokens = 0, computedTokens = 0, drafts, acceptedDrafts = 0 }: Answer): string {
  const drafted = drafts ? `, and accepted ${acceptedDrafts} of ${count(drafts, 'drafted token')}` : '';
  return `Of its prompt it reused ${count(cachedTokens, 'token')} and computed ${computedTokens}${drafted}.`;
}

// Whether an answer says what it said when it was pinned. It sees no token and no probability.
import type { Difference } from '../../core/finding.js';
import type { Answer } from '../../core/history.js';
import { ENDINGS, joined } from '../../core/parts.js';
import type { Pin, Said } from '../../core/pin.js';
import type { Check, CheckOf } from '../../core/plan.js';
import { masked } from '../../core/secrets.js';
import type { Standing } from '../../core/survey.js';
import { failed, inconclusive, passed, type Verdict, withEachFinding, worstOf } from '../../core/verdict.js';
import { count, shorten } from '../../core/wording.js';
import { textOf } from '../../core/written-json.js';
import { type Case, itemsOf } from '../checker.js';
import { differenceOf, measure } from '../difference.js';
import { shouldBe } from '../witness.js';
import { saidOf, textKeyOf, wordsHashOf } from './said.js';
import type { Tally } from './tally.js';

export function checkPinned({ subjects }: Case, { said }: CheckOf<'pinned'>): Verdict {
  const changed = subjects.find(({ answers }) => changeBetween(said, answers.map(saidOf)));
  if (!changed) return passed('It says what is pinned.');
  const [item] = itemsOf([changed]);
  const [only, another] = said;
  const text = answerOf(only!).text;
  const showsInText = item && !another && !only!.calls && !only!.vector && !only!.unmasked && item.answer.text !== text;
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
): { standing: Pick<Standing, 'pinned' | 'change'>; verdict: Verdict; check?: Check } {
  const uncompared = { standing: { pinned: 'not compared' as const }, verdict };
  if (!tally.answered || tally.unseeded) return uncompared;
  if (!pin || pin.unpinned !== undefined) {
    const unpinned = inconclusive('Its text holds, but no answer is pinned for it. Pin the answers of this check.');
    return { ...uncompared, verdict: worstOf([verdict, unpinned]) };
  }
  const { answers, launch } = tally.first!.observed;
  const { thought, content, calls, vector, ending, unmasked } = pin;
  const said = pin.choices ?? [{ thought, content, calls, vector, ending, unmasked }];
  const change = changeBetween(said, answers.map(saidOf));
  // On a server that has seen other requests, which of its texts comes first is chance.
  if (!change || (launch.shared && tally.texts.has(textKeyOf(said)))) return { standing: { pinned: 'same' }, verdict };
  if (launch.shared && !tally.holds && !edited && sameSetUp) return uncompared;
  const check = verdict.status === 'failed' ? undefined : ({ type: 'pinned', said } as const);
  return { standing: { pinned: 'changed', change }, verdict, check };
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

function changeBetween(pinned: readonly Said[], now: readonly Said[]): Difference | undefined {
  for (let index = 0; index < Math.max(pinned.length, now.length); index++) {
    const [was, is] = [pinned[index] ?? {}, now[index] ?? {}];
    const between = (a: Said, b: Said): Difference =>
      differenceOf({ label: 'pinned', answer: answerOf(a) }, { label: 'now', answer: answerOf(b) });
    const isSame = was.unmasked ? was.unmasked === wordsHashOf(is) : measure(answerOf(was), answerOf(is)).sameText;
    if (!isSame) return between(was, masked(is));
    if (was.ending && is.ending && was.ending !== is.ending) return between(endingAsText(was), endingAsText(is));
  }
  return undefined;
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

// Whether two chat replies with the same parts give the same account of themselves: their ending and their usage.
import type { Cause } from '../core/cause.js';
import type { Observed } from '../core/history.js';
import { ENDINGS } from '../core/parts.js';
import type { Strictness } from '../core/plan.js';
import { failed, type Verdict } from '../core/verdict.js';
import type { Reading } from '../core/witness.js';
import { capital, count } from '../core/wording.js';
import type { Pair } from './pairs.js';
import { hasOtherPrompt } from './parts.js';
import { shouldAgree } from './witness.js';

export function unlikeAccount(pair: Pair, by: Strictness): Verdict | undefined {
  const { expected, actual } = pair;
  const [a, b] = [expected.answer, actual.answer];
  if (!a.parts || !b.parts) return undefined;
  const fault = (cause: Cause, problem: string, part: Reading['part']): Verdict =>
    failed(
      cause === 'other-prompt' ? 'setting' : 'delivery',
      cause,
      `${capital(actual.label)} ${problem} (${expected.label}).`,
      {
        witness: shouldAgree(part, expected, actual),
      },
    );
  // Requests that differ may well reach one text by other tokens, and a check by text lets them.
  const twins = by !== 'text' || expected.observed.asked.essence === actual.observed.asked.essence;
  const [was, is] = [a.parts.ending, b.parts.ending];
  if (was && is && was !== is && (twins || a.generated === b.generated)) {
    const part = was === 'limit' || is === 'limit' ? 'endings at the limit' : 'endings with calls';
    return fault('finish', `says that it ended ${ENDINGS[is]}, and not ${ENDINGS[was]}`, part);
  }
  if (!twins) return undefined;
  if (hasOtherPrompt(pair))
    return fault(
      'other-prompt',
      `has a prompt of ${count(b.promptTokens!, 'token')}, against ${a.promptTokens}`,
      'prompt tokens',
    );
  const counted = a.generated !== undefined && b.generated !== undefined;
  return counted && a.generated !== b.generated && [expected, actual].every(({ observed }) => isFreeOfDrift(observed))
    ? fault(
        'token-count',
        `reports ${count(b.generated!, 'token')} for the same parts, against ${a.generated}`,
        'reported tokens',
      )
    : undefined;
}

/** Drift may tip the choice between two spellings of one text. */
function isFreeOfDrift({ wave, launch }: Observed): boolean {
  return !launch.shared && (wave?.start ?? 'serial') === 'serial';
}

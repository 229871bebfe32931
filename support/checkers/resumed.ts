// Whether a stream that is read again is the stream that was sent. It sees only as far as the first client read.
import type { Observed } from '../core/history.js';
import { combined, failed, inconclusive, passed, type Verdict } from '../core/verdict.js';
import { capital, shorten } from '../core/wording.js';
import type { Case } from './checker.js';

export function checkResumed({ subjects, sent }: Case): Verdict {
  const resumed = subjects.filter(({ asked }) => asked.kept?.from !== undefined);
  if (resumed.length === 0) return inconclusive('No request read a stream again.');
  return combined(resumed.map((again) => compare(again, sent.slice(0, sent.indexOf(again)))));
}

function compare(again: Observed, earlier: Observed[]): Verdict {
  const { name, from = 0 } = again.asked.kept!;
  const first = earlier.findLast(({ asked }) => asked.kept?.name === name && asked.kept.from === undefined);
  const due = Buffer.from(first?.reply.body ?? '')
    .subarray(from)
    .toString();
  if (!first || due === '') return inconclusive(`No stream named "${name}" had come as far as byte ${from}.`);
  const got = again.reply.body;
  // A client that left may have stopped inside a character.
  if (first.reply.cut ? got.startsWith(due.replace(/\uFFFD+$/, '')) : got === due)
    return passed(`${capital(again.label)} is the stream of ${first.label}, from byte ${from} on.`);
  let place = 0;
  while (place < due.length && due[place] === got[place]) place++;
  const [expected, actual] = [due, got].map((text) => JSON.stringify(shorten(text.slice(place), 60)));
  return failed(
    'delivery',
    'other-stream',
    `${capital(again.label)} is not the stream of ${first.label} from byte ${from} on.`,
    {
      details: [`After ${place} characters it goes on with ${actual}, and not ${expected}.`],
    },
  );
}

// Whether requests that wait for a slot get it in their turn. It sees only waves whose order the gate fixed.
import type { Observed } from '../core/history.js';
import type { CheckOf } from '../core/plan.js';
import { failed, inconclusive, passed, type Verdict } from '../core/verdict.js';
import { capital, count } from '../core/wording.js';
import type { Case } from './checker.js';

export function checkOrder({ subjects, all }: Case, { overtakers }: CheckOf<'order'>): Verdict {
  // A request that follows a reply, or is held back for a later step, has no place in the queue that the gate filled.
  const queued = subjects.filter(({ request, turn }) => turn !== undefined && !isLate(request));
  if (queued.length === 0)
    return inconclusive('Nothing shows the order of service. That takes requests that start together, and the gate.');
  for (const waiting of queued) {
    const ahead = cameAfter(waiting, all).filter(({ turn = Infinity }) => turn < waiting.turn!);
    if (ahead.length <= overtakers) continue;
    const summary = `${capital(waiting.label)} was overtaken by ${count(ahead.length, 'request')} that came after it.`;
    return failed('work', 'overtaken', summary, { spans: waiting.wave?.spans });
  }
  if (!queued.some(({ turn, launch }) => turn! >= (launch.slots ?? Infinity)))
    return inconclusive('No request had to wait for a slot. Send more at once than there are slots.');
  return passed(
    `No request that waited was overtaken${overtakers > 0 ? ` more than ${count(overtakers, 'time')}` : ''}.`,
  );
}

function cameAfter(waiting: Observed, all: Observed[]): Observed[] {
  const wave = all.filter((observed) => observed.wave === waiting.wave);
  return wave.filter(({ request }, place) => place > wave.indexOf(waiting) || isLate(request));
}

function isLate({ follows, arrivesAt }: Observed['request']): boolean {
  return follows === true || arrivesAt !== undefined;
}

// How one scenario's answers differ between two runs. Of the probabilities, it sees only a few.
import { differenceOf, measure } from '../checkers/difference.js';
import { answerOf } from '../checkers/traces.js';
import type { Remark } from '../core/comparison.js';
import type { Result } from '../core/run.js';
import type { Trace } from '../core/trace.js';
import { capital, count, figure } from '../core/wording.js';

/** Speaks of the first answer whose text changed, or else of the first that changed at all. */
export function describeChange(before: Result, after: Result): Omit<Remark, 'id'> {
  const [old = [], now = []] = [before.traces, after.traces];
  const twins = new Map(old.map((trace) => [trace.label, trace]));
  const changed = now.flatMap((head) => {
    const base = twins.get(head.label);
    return base && (base.hash !== head.hash || base.account !== head.account) ? [{ base, head }] : [];
  });
  const { base, head } = changed.find((pair) => pair.base.text !== pair.head.text) ?? changed[0] ?? {};
  if (!base || !head) {
    const what = before.outputHash === after.outputHash ? "A reply's ending or usage" : 'A token or a probability';
    return { reason: `${what} differs from the base.` };
  }
  const others = changed.length > 1 ? ` In all, ${changed.length} of ${count(now.length, 'answer')} changed.` : '';
  const difference = differenceOf({ label: 'base', answer: answerOf(base) }, { label: 'head', answer: answerOf(head) });
  return {
    reason: `${capital(head.label)} differs from the base: ${how(base, head)}.${others}`,
    requests: changed.map((pair) => pair.head.label),
    difference,
  };
}

function how(base: Trace, head: Trace): string {
  if (base.hash === head.hash) return `it has ${head.account}, against ${base.account}`;
  const [a, b] = [answerOf(base), answerOf(head)];
  const { position, gaps, largest } = measure(a, b);
  if (b.vector) return largest > 0 ? `its values moved by ${figure(largest)} of their size` : 'its later values moved';
  const first = gaps.findIndex((gap) => gap > 0);
  const moved = first >= 0 && `its logprobs from token ${first}, by up to ${figure(largest)}`;
  const unit = a.steps.length > 0 && b.steps.length > 0 ? 'token' : 'word';
  if (position !== undefined) return `its text at ${unit} ${position}${moved ? `, and ${moved}` : ''}`;
  return `the text is the same, but not ${moved || "its other candidates' logprobs, its token ids or its parts"}`;
}

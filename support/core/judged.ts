// The one rule for what a check judges.
import type { Action, Check, Request } from './plan.js';

/** Checks of the server itself. They leave the requests so far to the next comparison. */
export type ServerCheck = Extract<Check, { type: 'server' | 'slots' }>;
export type AnswerCheck = Exclude<Check, ServerCheck | { type: 'beams' }>;

export function isServerCheck(check: Check): check is ServerCheck {
  return check.type === 'server' || check.type === 'slots';
}

/** Checks do not judge neighbours and setup requests. */
export function isSubject({ role }: Request): boolean {
  return role === undefined;
}

/**
 * The indexes of the waves, or the beam searches, that a check at `end` judges. They reach back from the last one to
 * the comparison before it, so comparisons in a row judge the same.
 */
export function judgedAt(actions: readonly Action[], end: number, kind: 'send' | 'beams' = 'send'): number[] {
  const judged: number[] = [];
  for (let index = end - 1; index >= 0; index--) {
    const action = actions[index]!;
    if (action.do === kind) judged.push(index);
    const compares =
      action.do === 'check' && (kind === 'send' ? !isServerCheck(action.check) : action.check.type === 'beams');
    if (compares && judged.length > 0) break;
  }
  return judged.reverse();
}

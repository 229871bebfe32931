// Whether an answer depends on what other requests hold. With their tokens swapped and every batch in the same shape,
// the arithmetic is the same, so the answer must be the same bit for bit. It cannot see a fault that is the same for
// any content, such as a lost cell or a wrong position.
import { hashOf } from '../../core/hash.js';
import type { CheckOf } from '../../core/plan.js';
import { combined, inconclusive, unsupported, type Verdict, withEachFinding } from '../../core/verdict.js';
import { count } from '../../core/wording.js';
import type { Case, Checker } from '../checker.js';
import { Cast, labelOf, type Victim } from './cast.js';
import { timingIn } from './shape.js';
import { Trial } from './trial.js';

export function* checkDecoys(given: Case, { optional }: CheckOf<'decoys'>): Checker {
  const { decoyRequests: requests } = given.backend;
  const leftOut = (reason: string, verdict = inconclusive): Verdict =>
    optional
      ? { status: 'passed', caveat: `The check for leaks between requests was left out, since ${reason}.` }
      : verdict(`Decoys cannot be used: ${reason}.`);
  if (!requests) return leftOut('the server was already running', unsupported);
  const timing = timingIn(given.sent);
  if (timing !== undefined) return leftOut(timing);
  if (new Set(given.sent.map(({ server }) => hashOf(server.model))).size > 1)
    return leftOut('the plan has several models');

  const verdicts: Verdict[] = [];
  const leaks: Record<string, number> = {};
  for (const victim of victimsOf(given)) {
    const cast = yield* Cast.around(victim, given.sent, requests);
    const unread = cast ? cast.unread[0] : victim.observed;
    if (unread) verdicts.push(leftOut(`the tokens of ${unread.label} cannot be had`));
    if (!cast?.swapsAnything) continue;
    const verdict = yield* new Trial(victim, cast, given).judge(Object.keys(leaks).length === 0);
    if (verdict.status === 'failed' && verdict.finding.decoys)
      leaks[labelOf(victim)] = verdict.finding.difference!.largest;
    verdicts.push(verdict);
  }
  if (verdicts.length === 0) return leftOut('no answer came after or beside anything that could be swapped');
  const held = verdicts.filter((verdict) => verdict.status === 'passed' && verdict.evidence).length;
  const caveat = verdicts.flatMap((verdict) => (verdict.status === 'passed' && verdict.caveat) || [])[0];
  const evidence = held > 0 ? `${count(held, 'answer')} kept every bit with decoys for the other requests.` : undefined;
  const verdict = combined([{ status: 'passed', evidence, caveat }, ...verdicts]);
  return Object.keys(leaks).length > 0 ? withEachFinding(verdict, { leaks }) : verdict;
}

/** An answer can depend on other requests only if some ran beside it or before it. */
function victimsOf({ subjects }: Case): Victim[] {
  return subjects.flatMap((observed): Victim[] => {
    const { answers, asked, earlier, wave } = observed;
    const exposed = earlier > 0 || wave?.start === 'gate';
    if (asked.output === 'vectors' && answers.length > 1) return answers.map((_, input) => ({ observed, input }));
    return exposed && answers.length > 0 ? [{ observed }] : [];
  });
}

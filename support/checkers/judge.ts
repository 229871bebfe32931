import type { AnswerCheck } from '../core/judged.js';
import type { Strictness } from '../core/plan.js';
import { combined, inconclusive, isLeftOut, passed, type Verdict } from '../core/verdict.js';
import { checkAgreement } from './agreement.js';
import { arrangementVerdicts } from './arrangement.js';
import { checkBehaviour } from './behaviour/as-recorded.js';
import type { Case, Checker } from './checker.js';
import { checkDecoys } from './decoys/decoys.js';
import { refusalVerdict, replyFault, routingFault } from './delivery.js';
import { checkDivergence } from './divergence.js';
import { checkDraws } from './draws.js';
import { checkEffect } from './effect.js';
import { checkEvidence, checkWorkingCache } from './evidence.js';
import { checkCalls, checkComplete, checkEnding, checkLength, checkRefused, checkText } from './expectation.js';
import { checkOrder } from './order.js';
import { WITH_SAME, withAlone, withFirst } from './pairs.js';
import { checkPrefill } from './prefill.js';
import { checkRecorded } from './reference-tokens.js';
import { checkPinned } from './own-requests/pinned.js';
import { checkResumed } from './resumed.js';
import { survivalFault } from './survival.js';
import { checkWork } from './work.js';

/** No check holds unless the server lived, the replies are whole, and the requests ran as arranged. */
export function* judge(check: AnswerCheck, given: Case): Checker<Verdict[]> {
  // In a comparison with recorded replies, the head may refuse or break a reply that the base refused or broke too.
  if (check.type === 'behaviour') return [survivalFault(given.all) ?? checkBehaviour(given, check)];
  const fault = survivalFault(given.all) ?? (yield* deliveryVerdict(check, given));
  if (fault) return [fault];
  if (given.subjects.length === 0) return [inconclusive('No request was sent for this check to judge.')];
  const verdict = yield* verdictOf(check, given);
  return isLeftOut(verdict) ? [verdict] : [verdict, ...arrangementVerdicts(given)];
}

function* deliveryVerdict(check: AnswerCheck, { all, subjects }: Case): Checker<Verdict | undefined> {
  const verdicts: Verdict[] = [];
  for (const observed of all) {
    if (observed.request.role === 'neighbour' || (check.type === 'refused' && subjects.includes(observed))) continue;
    const verdict =
      (yield* refusalVerdict(observed, check.type === 'whole')) ?? replyFault(observed) ?? routingFault(observed, all);
    // What follows an unsupported request fails for that reason alone.
    if (verdict?.status === 'unsupported' && verdicts.length === 0) return verdict;
    if (verdict) verdicts.push(verdict);
  }
  return verdicts.length > 0 ? combined(verdicts) : undefined;
}

function* verdictOf(check: Exclude<AnswerCheck, { type: 'behaviour' }>, given: Case): Checker {
  switch (check.type) {
    case 'equal':
      return yield* checkAgreement(
        given,
        check.among ? WITH_SAME[check.among] : withFirst,
        strictnessFor(given, check.by),
      );
    case 'alone': {
      const verdict = yield* checkAgreement(given, withAlone(check), strictnessFor(given, check.by));
      return check.blame ? blamedOnSetting(verdict) : verdict;
    }
    case 'decoys':
      return yield* checkDecoys(given, check);
    case 'different':
      return yield* checkDivergence(given, check);
    case 'draws':
      return yield* checkDraws(given, check);
    case 'matters':
      return yield* checkEffect(given, check);
    case 'evidence':
      return check.of === 'working cache'
        ? yield* checkWorkingCache(given)
        : checkEvidence(given, check.of, check.each);
    case 'work':
      return yield* checkWork(given, check);
    case 'order':
      return checkOrder(given, check);
    case 'prefill':
      return yield* checkPrefill(given, check);
    case 'complete':
      return checkComplete(given, check);
    case 'length':
      return checkLength(given, check);
    case 'text':
      return checkText(given, check);
    case 'calls':
      return checkCalls(given, check);
    case 'ending':
      return checkEnding(given, check);
    case 'pinned':
      return checkPinned(given, check);
    case 'resumed':
      return checkResumed(given);
    case 'recorded':
      return yield* checkRecorded(given, check);
    case 'whole':
      return passed('Every reply is whole.');
    case 'refused':
      return checkRefused(given);
  }
}

/** A scenario that sets a micro-batch of 1 asks whether that setting is exact. Where it was not applied, drift is no finding. */
function strictnessFor({ subjects, backend }: Case, by: Strictness): Strictness {
  return !backend.can.configure && subjects.some(({ server }) => server.microBatch === 1) ? 'close' : by;
}

/** Where only a setting's spelling differs between two fresh servers, any real difference is the setting's. */
function blamedOnSetting(verdict: Verdict): Verdict {
  if (verdict.status !== 'failed' || verdict.finding.kind === 'drift' || !verdict.finding.difference) return verdict;
  const details = [
    ...verdict.finding.details.slice(0, 1),
    'The two ways of setting it should agree: one had no effect, or the wrong one.',
  ];
  return { ...verdict, finding: { ...verdict.finding, kind: 'setting', cause: 'wrong-effect', details } };
}

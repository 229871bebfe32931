// What became of one scenario between the base and the head.
import { measure } from '../checkers/difference.js';
import { isBareDeath, mayBeChance } from '../checkers/survival.js';
import { DRIFT_FACTOR, DRIFT_FLOOR, LEAK_FACTOR } from '../checkers/thresholds.js';
import { answerOf } from '../checkers/traces.js';
import type { Finding } from '../core/finding.js';
import { type Result, TIMING, type Trials } from '../core/run.js';
import { findingsOf, hasCrash, isFatal, rankOf } from '../core/verdict.js';
import { count, figure } from '../core/wording.js';

/** A death by one of these signals came from outside the server. */
const KILLS = ['SIGKILL', 'SIGTERM'];
/** If a scenario belongs in several of these lists, it goes into the first. */
const LISTS = ['regressions', 'undecided', 'warnings', 'fixes'] as const;

export interface Ruling {
  list: (typeof LISTS)[number];
  reason: string;
}

/** One scenario on both builds. */
export interface Results {
  before: Result;
  after: Result;
  /** The CPU, the devices and the variables are the same, and so the arithmetic should be. */
  sameMachine: boolean;
  /** The last words that the base died with, in any scenario. */
  oldDeaths?: ReadonlySet<string>;
}

export function rule(results: Results): Ruling | undefined {
  const { before, after } = results;
  if (after.finding) return ruleOnFindings(results);
  if (after.status === 'passed') return before.finding ? improvement(results, before.finding) : undefined;
  if (!wasTested(before)) return undefined;
  if (after.missing)
    return { list: 'warnings', reason: `Not compared, since the head does not have ${after.missing}.` };
  const was = before.finding ? `failed with ${before.finding.kind}` : 'passed';
  if (after.status === 'error') return { list: 'regressions', reason: `It ${was}, and now ends in an error.` };
  const reason = `It ${was}, and is now ${after.status}`;
  if (before.finding) return { list: 'warnings', reason: `${reason}, which is no fix.` };
  if (after.status === 'inconclusive' && after.start === 'race') {
    return { list: 'undecided', reason: `${reason}; the head raced, and that may be why.` };
  }
  return { list: 'regressions', reason: `${reason}, so it tests nothing.` };
}

export function wasTested({ status, finding }: Result): boolean {
  return status === 'passed' || finding !== null;
}

function ruleOnFindings(results: Results): Ruling | undefined {
  const { before, after } = results;
  const rulings = findingsOf(after).map((finding) => ruleOnFinding(results, finding));
  if (before.ranToEnd && after.unjudged && after.unjudged.status !== before.unjudged?.status) {
    rulings.push({
      list: 'undecided',
      reason: `Behind its finding, a check gave no verdict: ${after.unjudged.reason}`,
    });
  }
  for (const old of after.ranToEnd && !after.unjudged ? findingsOf(before) : []) {
    if (!findingsOf(after).some((finding) => isAtOnePlace(before, old, finding)))
      rulings.push(improvement(results, old));
  }
  return LISTS.flatMap((list) => rulings.filter((ruling) => ruling?.list === list))[0];
}

function ruleOnFinding(results: Results, finding: Finding): Ruling | undefined {
  const { before, after, sameMachine } = results;
  const olds = findingsOf(before);
  const here = olds.filter((old) => isAtOnePlace(before, old, finding));
  const twin = here.find(({ kind, cause }) => kind === finding.kind && cause === finding.cause);
  const byChance = finding.kind === 'crash' && (mayBeChance(before) || mayBeChance(after));
  if (byChance && before.status !== 'unsupported') return ruleOnChanceCrash(results, here, finding);
  if (twin) return finding.kind === 'drift' ? ruleOnDrift(results, twin, finding) : ruleOnLeak(results, twin, finding);
  // An old fault hides whatever else its check would have found, and everything after the point where it stopped the
  // scenario.
  const unreached = !before.ranToEnd && olds.every(({ action = 0 }) => action < (finding.action ?? Infinity));
  const old = here[0] ?? (unreached ? olds[0] : undefined);
  if (old && rankOf(finding) <= rankOf(old)) {
    const [was, now] = [old, finding].map(({ kind, cause }) => (kind === cause ? kind : `${kind} (${cause})`));
    return { list: 'undecided', reason: `It failed with ${was}, and now with ${now}. That is no fix, and may be new.` };
  }
  const was = olds[0] ? `failed with ${olds[0].kind}` : before.status === 'passed' ? 'passed' : `was ${before.status}`;
  const reason = `It ${was}, and now fails with ${finding.kind}${olds[0] && !old ? ' at another check' : ''}`;
  if (finding.kind === 'drift' && !sameMachine) {
    return { list: 'warnings', reason: `${reason}, which the other machine may explain.` };
  }
  if (finding.kind === 'drift' && driftedAsMuch(before, finding)) {
    return { list: 'warnings', reason: `${reason}. The base drifts about as much, and kept its text by luck.` };
  }
  const racedSteadily = before.start === 'race' && after.start === 'race' && !isOccasional(after);
  // Whether a race drifts is luck on every build. Anything worse must be looked at, though it may be old.
  if (finding.kind === 'drift' && hasRaced(results) && !racedSteadily) {
    return { list: 'warnings', reason: `${reason}, which the race may explain.` };
  }
  if (before.start === 'race' && !racedSteadily) {
    return { list: 'undecided', reason: `${reason}; the base raced, and may have missed it by chance.` };
  }
  return { list: 'regressions', reason: `${reason}.` };
}

/** A kill from outside or the state of the heap may strike either build, so only their rates tell them apart. */
function ruleOnChanceCrash(results: Results, here: Finding[], finding: Finding): Ruling | undefined {
  const { before, after, oldDeaths } = results;
  const [base, head] = [deathsOf(before), deathsOf(after)];
  const reason = `The head died in ${head.failed} of ${count(head.total, 'trial')}, and the base in ${base.failed} of ${base.total}`;
  const old = here.find(({ kind }) => kind === 'crash');
  const isAlike = old && (old.cause === finding.cause || [old, finding].every(isBareDeath));
  const isOneOff = base.failed === 1 && base.total > 1;
  if (isAlike && (base.failed > 1 || (base.total === 1 && !KILLS.includes(old.cause)))) return undefined;
  // Where timing decides, the base may well miss in five trials a fault that it shows elsewhere.
  if (after.tags.includes(TIMING) && isOccasional(after) && oldDeaths?.has(finding.cause))
    return { list: 'warnings', reason: `${reason}. The base dies with the same last words in other scenarios.` };
  if (base.total < head.total)
    return { list: 'undecided', reason: `${reason}. That may be chance, since the base has not had as many.` };
  const isNew = (base.failed === 0 && head.failed > 1) || (isOneOff && head.failed === head.total);
  return isNew
    ? { list: 'regressions', reason: `${reason}.` }
    : { list: 'undecided', reason: `${reason}, which may be chance.` };
}

export function lastWordsIn(results: readonly Result[]): Set<string> {
  const crashes = results.flatMap(findingsOf).filter((finding) => finding.kind === 'crash' && !isBareDeath(finding));
  return new Set(crashes.map(({ cause }) => cause));
}

function deathsOf(result: Result): Trials {
  const { failed = 1, total = 1 } = result.trials ?? {};
  return { failed: hasCrash(result) ? failed : 0, total };
}

/** Whether the base must have more trials before the head's crash can be called new. */
export function needsMoreTrials(before: Result, after: Result): boolean {
  const isShared = hasCrash(before) && before.finding?.cause === after.finding?.cause;
  return hasCrash(after) && !isShared && deathsOf(before).total < deathsOf(after).total;
}

/** A death is noticed by the wave that causes it, or by the next action. Early runs kept one finding for all checks. */
function isAtOnePlace({ ranToEnd }: Result, old: Finding, finding: Finding): boolean {
  const apart = Math.abs((old.action ?? Infinity) - (finding.action ?? Infinity));
  return ranToEnd === undefined || old.action === finding.action || (isFatal(old) && isFatal(finding) && apart === 1);
}

function ruleOnDrift(results: Results, { difference: old }: Finding, { difference: now }: Finding): Ruling | undefined {
  if (old === undefined || now === undefined) return undefined;
  // Nothing is measured past the token where two texts part, so the head is held only to as many as the base showed.
  const shared =
    old.gaps.length > 0 && old.gaps.length < now.gaps.length ? now.gaps.slice(0, old.gaps.length) : [now.largest];
  const from = old.largest;
  const to = shared.reduce((largest, gap) => Math.max(largest, gap));
  if (to <= DRIFT_FACTOR * Math.max(from, DRIFT_FLOOR)) return undefined;
  const reason = `It drifts by ${figure(to)}, up from ${figure(from)}`;
  if (!results.sameMachine) return { list: 'warnings', reason: `${reason}, which the other machine may explain.` };
  if (hasRaced(results)) return { list: 'warnings', reason: `${reason}, which the race may explain.` };
  return { list: 'regressions', reason: `${reason}.` };
}

/** A check of text passes on drift that happens to flip no token. The traces show it, where both answers are the plan's. */
function driftedAsMuch({ traces = [] }: Result, { difference }: Finding): boolean {
  if (difference?.position === undefined) return false;
  const [a, b] = [difference.expected, difference.actual].map(({ label }) =>
    traces.find((each) => each.label === label),
  );
  const drift = a && b ? measure(answerOf(a), answerOf(b)).largest : 0;
  return drift > 0 && difference.largest <= DRIFT_FACTOR * drift;
}

function ruleOnLeak(results: Results, old: Finding, now: Finding): Ruling | undefined {
  if (!old.difference || !now.difference || (now.kind !== 'state' && !now.leaks)) return undefined;
  const { largest, tolerance = 0 } = old.difference;
  const sizes =
    old.leaks && now.leaks
      ? Object.entries(now.leaks).map(([label, to]) => ({ label, from: old.leaks![label] ?? 0, to }))
      : [{ label: now.difference.actual.label, from: largest, to: now.difference.largest }];
  const grown = sizes.find(({ from, to }) => to > LEAK_FACTOR * Math.max(from, tolerance));
  if (!grown) return undefined;
  const reason = `It is off by ${figure(grown.to)} in ${grown.label}, ${grown.from ? `up from ${figure(grown.from)}` : 'which was right'}`;
  return hasRaced(results)
    ? { list: 'undecided', reason: `${reason}, which the race may explain.` }
    : { list: 'regressions', reason: `${reason}.` };
}

/** A fault that came and went, or that depends on the machine, is not shown to be fixed by its absence. */
function improvement({ before, after, sameMachine }: Results, { kind }: Finding): Ruling | undefined {
  if (kind === 'drift' && !sameMachine) return undefined;
  const reason = `It failed with ${kind}, and ${after.finding ? 'that check ' : ''}now passes.`;
  const isByChance = isOccasional(before) && (before.start === 'race' || mayBeChance(before));
  if (!isByChance) return { list: 'fixes', reason };
  const trials = before.start === 'race' ? 'races' : 'trials';
  return { list: 'warnings', reason: `${reason} The base failed only in some ${trials}, so that may be chance.` };
}

export function hasRaced({ before, after }: Results): boolean {
  return before.start === 'race' || after.start === 'race';
}

/** It did not fail in most of several trials, so another run of the same build could well miss it. */
function isOccasional({ trials }: Result): boolean {
  return trials === undefined || trials.total < 2 || trials.failed * 2 <= trials.total;
}

import { sortBehaviour } from '../checkers/behaviour/behaviour.js';
import { differsByChance } from '../checkers/behaviour/twins.js';
import type { Comparison, Remark } from '../core/comparison.js';
import { SetupError } from '../core/errors.js';
import { hashOf } from '../core/hash.js';
import { type Result, type Run, SOAK, TIMING } from '../core/run.js';
import { findingsOf } from '../core/verdict.js';
import { count } from '../core/wording.js';
import { type ResultPair, sortPairs } from './changed-behaviour.js';
import { describeChange } from './changed-output.js';
import { machineOf, unlikeBuilds } from './machine.js';
import { hasRaced, lastWordsIn, type Results, rule, type Ruling, wasTested } from './rulings.js';

const MAX_NAMED = 5;
const UNSORTED: Ruling = {
  list: 'undecided',
  reason:
    'Its output changed, and the saved base holds too little to tell arithmetic from behaviour. Run the base again.',
};

/** What a change of output does to the verdict. */
export type Mode = Partial<Pick<Comparison, 'sameOutput' | 'acceptChanges'>>;

/** What the head does worse, better or otherwise than the base. A known finding counts as any other. */
export function compareRuns(
  base: Run,
  head: Run,
  { sameOutput = false, acceptChanges = false }: Mode = {},
): Comparison {
  // A comparison that was stopped early needs the base only as far as the head got.
  requireUsableBase({ ...base, partial: base.partial && !head.partial }, head.shard);
  const otherMachine = machineDifferenceOf(base, head);
  const bases = new Map(base.scenarios.map((result) => [result.id, result]));
  const oldDeaths = lastWordsIn(base.scenarios);
  const found: Record<Ruling['list'], Remark[]> = { regressions: [], fixes: [], undecided: [], warnings: [] };
  const changedOutput: Remark[] = [];
  const pairs: ResultPair[] = [];
  let compared = 0;

  for (const after of head.scenarios) {
    const { id } = after;
    const before = bases.get(id);
    const mismatch = mismatchOf(before, after);
    let ruling: Ruling | undefined;
    if (before === undefined || mismatch !== undefined) ruling = ruleAlone(after, mismatch ?? '', sameOutput);
    else {
      const results = { before, after, sameMachine: otherMachine === undefined, oldDeaths };
      ruling = rule(results);
      const tested = wasTested(before) && wasTested(after);
      compared += Number(tested);
      const gap = tested || [before, after].some(isInconclusive) ? outputGapOf(results) : undefined;
      const hasChanged = tested && hasChangedOutput(results);
      if (hasChanged) changedOutput.push({ id, ...describeChange(before, after) });
      else if (sameOutput && gap !== undefined && !isBlocking(ruling)) ruling = gap;
      if (mayBehaveAlike(results, ruling)) {
        if (before.replies) pairs.push({ base: before, head: after });
        else if (hasChanged && !acceptChanges && !sameOutput) ruling = UNSORTED;
      }
    }
    if (ruling) found[ruling.list].push({ id, reason: ruling.reason });
  }

  const { regressions, undecided } = found;
  const sorted = sortPairs(pairs);
  const fixes = [...found.fixes, ...sorted.fixes];
  const warnings = [...warningsOf(base, head, otherMachine), ...gather(found.warnings)];
  const builds = { base: base.server, head: head.server };
  return {
    format: 1,
    ...builds,
    sameOutput,
    acceptChanges,
    compared,
    regressions,
    ...sorted,
    fixes,
    changedOutput,
    undecided,
    warnings,
  };
}

/** The ids of the scenarios that fail a comparison. */
export function failuresIn(comparison: Comparison): string[] {
  const { regressions, changedBehaviour, changedOutput, sameOutput, acceptChanges } = comparison;
  const failures = [...regressions, ...(acceptChanges ? [] : changedBehaviour), ...(sameOutput ? changedOutput : [])];
  return [...new Set(failures.map(({ id }) => id))];
}

/** Whether one scenario may fail a comparison. Only the two runs can say that it does. */
export function looksWorse(before: Result, after: Result, { sameOutput, acceptChanges }: Mode): boolean {
  if (rule({ before, after, sameMachine: true })?.list === 'regressions') return true;
  if (sameOutput && !hasSameOutput(before, after)) return true;
  return !acceptChanges && sortBehaviour({ base: before, head: after }).change !== undefined;
}

/** A fault that came or went changes the replies, and is reported as what it is. */
function mayBehaveAlike({ before, sameMachine }: Results, ruling: Ruling | undefined): boolean {
  const wasWrong = findingsOf(before).some(({ kind }) => kind !== 'drift');
  return sameMachine && !isBlocking(ruling) && !(ruling && wasWrong);
}

/** A base with holes in it would leave scenarios unjudged. One shard will do only for the same shard of the head. */
export function requireUsableBase({ partial, shard }: Run, headShard?: { index: number; total: number }): void {
  if (partial) {
    throw new SetupError('--base: that run was cut short, so it lacks scenarios. Run the base again, to its end.');
  }
  if (shard && shard.total > 1 && (shard.index !== headShard?.index || shard.total !== headShard.total)) {
    throw new SetupError(
      `--base: that run is only shard ${shard.index} of ${shard.total}. Merge the shards with "lockstep report" first.`,
    );
  }
}

/** Why the base's result says nothing about the head's, if it does not. */
function mismatchOf(before: Result | undefined, after: Result): string | undefined {
  if (before === undefined) return 'the base did not run it';
  if (before.sourceHash !== after.sourceHash) return 'the base ran other steps or server flags under this name';
  // A scenario that ended early lists fewer models, which is no difference in the test.
  if (!hasModelsOf(before, after) && !hasModelsOf(after, before)) return 'the base ran it on another model';
  if (before.status === 'error' && after.status !== 'error') return 'it ended in an error on the base';
  return undefined;
}

function hasModelsOf(whole: Result, part: Result): boolean {
  return part.models.every((model) => whole.models.some(({ fingerprint }) => fingerprint === model.fingerprint));
}

/** With nothing to hold it against, a fault can be called neither new nor old. */
function ruleAlone(after: Result, mismatch: string, sameOutput: boolean): Ruling {
  if (after.finding) {
    return { list: 'undecided', reason: `It fails with ${after.finding.kind}, which may be old: ${mismatch}.` };
  }
  const isOpen = after.status === 'inconclusive' || (sameOutput && after.status === 'passed');
  return { list: isOpen ? 'undecided' : 'warnings', reason: `Not compared, as ${mismatch}.` };
}

function hasChangedOutput(results: Results): boolean {
  const { before, after, sameMachine } = results;
  // Raced replies are not hashed, but a race still decides which other requests were sent.
  const tookOnePath = before.start === after.start && !before.finding && !after.finding;
  const isFixed = sameMachine && (tookOnePath || !hasRaced(results));
  return !hasSameOutput(before, after) && isFixed && !differsByChance({ base: before, head: after });
}

/** Why the two outputs are not shown to be the same, if they are not. */
function outputGapOf(results: Results): Ruling | undefined {
  const { before, after } = results;
  const undecided = (reason: string): Ruling => ({ list: 'undecided', reason });
  if (hasRaced(results)) return undecided('It raced, so its replies were not compared.');
  if (!hasSameOutput(before, after) && results.sameMachine && differsByChance({ base: before, head: after })) {
    const reason = 'Replies after an interrupted one depend on timing, and were not compared bit for bit.';
    return after.tags.includes(SOAK) ? { list: 'warnings', reason } : undecided(reason);
  }
  if (!hasSameOutput(before, after))
    return undecided(
      `Its output differs, but ${results.sameMachine ? 'it was inconclusive' : 'the base ran on another machine'}.`,
    );
  if (before.leftOut?.hash === after.leftOut?.hash) return undefined;
  if (after.tags.includes(TIMING))
    return {
      list: 'warnings',
      reason: 'It is tagged @timing, so the answers that depend on timing were not compared.',
    };
  const replies = count(Math.max(before.leftOut?.replies ?? 0, after.leftOut?.replies ?? 0), 'answer');
  if ([before, after].every((result) => findingsOf(result).some(({ kind }) => kind === 'sampler')))
    return { list: 'warnings', reason: 'An old fault in the sampler makes its sampled answers unfit to compare.' };
  return undecided(
    `${replies} could not be compared, since a cancellation, a crash or a missing seed leaves them to chance.`,
  );
}

/** What besides the build could move the arithmetic. */
function machineDifferenceOf(base: Run, head: Run): string | undefined {
  if (base.machine.fingerprint !== head.machine.fingerprint)
    return `on another CPU or device (${machineOf(base.machine)}; the head on ${machineOf(head.machine)})`;
  const [old, now] = [base.server.variables, head.server.variables];
  if (!old || !now || hashOf(old) === hashOf(now)) return undefined;
  const changed = Object.keys({ ...old, ...now }).filter((name) => old[name] !== now[name]);
  return `with another value of ${changed.join(', ')}`;
}

function warningsOf(base: Run, head: Run, otherMachine: string | undefined): string[] {
  const ids = new Set(head.scenarios.map(({ id }) => id));
  const missing = base.scenarios.filter(({ id }) => !ids.has(id));
  const raced = head.scenarios.filter(({ start }) => start === 'race');
  const lossesOf = ({ scenarios }: Run): string[] => [...new Set(scenarios.flatMap(({ gateLoss }) => gateLoss ?? []))];
  const baseLosses = lossesOf(base).filter((loss) => !lossesOf(head).includes(loss));
  return [
    otherMachine !== undefined &&
      `The base ran ${otherMachine}, so comparing drift and output would be unsound. ` +
        'Only the other kinds of finding were compared. Run both builds on one machine, in one environment.',
    ...[unlikeBuilds(base.server, head.server) ?? []].flat(),
    base.lockstep !== head.lockstep &&
      `The base was run by Lockstep ${base.lockstep} and the head by ${head.lockstep}, whose checks may differ.`,
    // A head that was stopped early says so itself.
    missing.length > 0 &&
      !head.partial &&
      `The head did not run ${count(missing.length, 'scenario')} of the base: ${namesOf(missing)}.`,
    ...baseLosses.map((loss) => `On the base, the order of concurrent requests could not be fixed, since ${loss}.`),
    raced.length > 0 && `Raced replies are not compared: ${namesOf(raced)}.`,
  ].filter((warning) => warning !== false);
}

/** One warning for each reason, however many scenarios share it. */
function gather(remarks: readonly Remark[]): string[] {
  const reasons = new Set(remarks.map(({ reason }) => reason));
  return [...reasons].map((shared) => `${namesOf(remarks.filter(({ reason }) => reason === shared))}: ${shared}`);
}

function namesOf(scenarios: readonly { id: string }[]): string {
  const named = scenarios.slice(0, MAX_NAMED).map(({ id }) => id);
  return named.join(', ') + (scenarios.length > MAX_NAMED ? ` and ${scenarios.length - MAX_NAMED} more` : '');
}

function isInconclusive({ status }: Result): boolean {
  return status === 'inconclusive';
}

function isBlocking(ruling: Ruling | undefined): boolean {
  return ruling?.list === 'regressions' || ruling?.list === 'undecided';
}

export type Hashes = { outputHash: string; accountHash?: string | undefined };

/** Of two results. One that was stored with no hash of its accounts is compared without it. */
export function hasSameOutput(a: Hashes, b: Hashes): boolean {
  return a.outputHash === b.outputHash && (!a.accountHash || !b.accountHash || a.accountHash === b.accountHash);
}

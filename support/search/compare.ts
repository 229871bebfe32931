import type { Change, Comparison } from '../core/comparison.js';
import { SetupError } from '../core/errors.js';
import type { Finding } from '../core/finding.js';
import type { Result, Run } from '../core/run.js';
import { KINDS } from '../core/verdict.js';
import { count, figure } from '../core/wording.js';

/** Ordinary batching drift on one model spans a factor of ten, so only more than that is a change. */
const DRIFT_FACTOR = 10;
/** Below this, a logprob difference is a few units in the last place of an f32, and ratios mean nothing. */
const DRIFT_FLOOR = 1e-6;
const MAX_NAMED = 5;

interface Ruling {
  list: 'regressions' | 'fixes' | 'undecided' | 'warnings';
  reason: string;
}

/**
 * What the head does worse, better or otherwise than the base. A known finding counts as any other.
 * It cannot see a new fault in a scenario that an old and worse one already ends.
 */
export function compareRuns(base: Run, head: Run, { sameOutput = false }: { sameOutput?: boolean } = {}): Comparison {
  requireUsableBase(base, head.shard);
  const sameCpu = base.machine.fingerprint === head.machine.fingerprint;
  const bases = new Map(base.scenarios.map((result) => [result.id, result]));
  const found: Record<Ruling['list'], Change[]> = { regressions: [], fixes: [], undecided: [], warnings: [] };
  const changedOutput: Change[] = [];
  let compared = 0;

  for (const after of head.scenarios) {
    const { id } = after;
    const before = bases.get(id);
    const mismatch = mismatchOf(before, after);
    let ruling: Ruling | undefined;
    if (before === undefined || mismatch !== undefined) ruling = ruleAlone(after, mismatch ?? '', sameOutput);
    else {
      ruling = rule(before, after, sameCpu);
      if (wasTested(before) && wasTested(after)) {
        compared += 1;
        const obstacle = outputObstacleOf(before, after, sameCpu);
        if (before.outputHash !== after.outputHash && obstacle === undefined) {
          changedOutput.push({ id, reason: 'A token or a probability differs from the base.' });
        } else if (before.outputHash !== after.outputHash && sameOutput && !sameCpu && !isBlocking(ruling)) {
          ruling = { list: 'undecided', reason: `Its output differs, but ${obstacle}.` };
        }
      }
    }
    if (ruling) found[ruling.list].push({ id, reason: ruling.reason });
  }

  const { regressions, fixes, undecided } = found;
  const warnings = [...warningsOf(base, head), ...gather(found.warnings)];
  const builds = { base: base.server, head: head.server };
  return { format: 1, ...builds, sameOutput, compared, regressions, fixes, changedOutput, undecided, warnings };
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

function rule(before: Result, after: Result, sameCpu: boolean): Ruling | undefined {
  if (after.finding) return ruleOnFinding(before, after, after.finding, sameCpu);
  if (after.status === 'passed') {
    return before.finding
      ? improvement(before, `It failed with ${before.finding.kind}, and now passes.`, sameCpu)
      : undefined;
  }
  if (!wasTested(before)) return undefined;
  const was = before.finding ? `failed with ${before.finding.kind}` : 'passed';
  if (after.status === 'error') return { list: 'regressions', reason: `It ${was}, and now ends in an error.` };
  const reason = `It ${was}, and is now ${after.status}`;
  if (before.finding) return { list: 'warnings', reason: `${reason}, which is no fix.` };
  if (after.status === 'inconclusive' && before.start === 'race' && after.start === 'race') {
    return { list: 'undecided', reason: `${reason}; both runs raced, so that may be chance.` };
  }
  return { list: 'regressions', reason: `${reason}, so it tests nothing.` };
}

function ruleOnFinding(before: Result, after: Result, finding: Finding, sameCpu: boolean): Ruling | undefined {
  const old = before.finding;
  const worsening = KINDS.indexOf(finding.kind) - (old ? KINDS.indexOf(old.kind) : -1);
  if (old && worsening < 0)
    return improvement(before, `It failed with ${old.kind}, and now only with ${finding.kind}.`, sameCpu);
  if (old && worsening === 0) {
    if (finding.kind === 'drift') return ruleOnDrift(before, after, sameCpu);
    if (old.cause === finding.cause) return undefined;
    return {
      list: 'warnings',
      reason: `It still fails with ${old.kind}, but as "${finding.cause}", not "${old.cause}".`,
    };
  }
  const was = old ? `failed with ${old.kind}` : before.status === 'passed' ? 'passed' : `was ${before.status}`;
  const reason = `It ${was}, and now fails with ${finding.kind}`;
  if (finding.kind === 'drift' && !sameCpu) {
    return { list: 'warnings', reason: `${reason}, which the other CPU may explain.` };
  }
  const racedSteadily = before.start === 'race' && after.start === 'race' && !isOccasional(after);
  // Whether a race drifts is luck on every build. Anything worse must be looked at, though it may be old.
  if (finding.kind === 'drift' && hasRaced(before, after) && !racedSteadily) {
    return { list: 'warnings', reason: `${reason}, which the race may explain.` };
  }
  if (before.start === 'race' && !racedSteadily) {
    return { list: 'undecided', reason: `${reason}; the base raced, and may have missed it by chance.` };
  }
  return { list: 'regressions', reason: `${reason}.` };
}

function ruleOnDrift(before: Result, after: Result, sameCpu: boolean): Ruling | undefined {
  const old = before.finding?.difference;
  const now = after.finding?.difference;
  if (old === undefined || now === undefined) return undefined;
  // Nothing is measured past the token where two texts part, so the head is held only to as many as the base showed.
  const shared =
    old.gaps.length > 0 && old.gaps.length < now.gaps.length ? now.gaps.slice(0, old.gaps.length) : [now.largest];
  const from = old.largest;
  const to = shared.reduce((largest, gap) => Math.max(largest, gap));
  if (to <= DRIFT_FACTOR * Math.max(from, DRIFT_FLOOR)) return undefined;
  const reason = `It drifts by ${figure(to)}, up from ${figure(from)}`;
  if (!sameCpu) return { list: 'warnings', reason: `${reason}, which the other CPU may explain.` };
  if (hasRaced(before, after)) return { list: 'warnings', reason: `${reason}, which the race may explain.` };
  return { list: 'regressions', reason: `${reason}.` };
}

/** A fault that came and went, or that hangs on the CPU, is not shown to be fixed by its absence. */
function improvement(before: Result, reason: string, sameCpu: boolean): Ruling | undefined {
  if (before.finding?.kind === 'drift' && !sameCpu) return undefined;
  if (before.start !== 'race' || !isOccasional(before)) return { list: 'fixes', reason };
  return { list: 'warnings', reason: `${reason} The base failed only in some races, so that may be chance.` };
}

/** Why unequal hashes would not show that the build changed the output. */
function outputObstacleOf(before: Result, after: Result, sameCpu: boolean): string | undefined {
  if (!sameCpu) return 'the base ran on another CPU';
  // Raced replies are not hashed, but a race still decides which other requests were sent.
  const tookOnePath = before.start === after.start && !before.finding && !after.finding;
  return hasRaced(before, after) && !tookOnePath ? 'it raced' : undefined;
}

function warningsOf(base: Run, head: Run): string[] {
  const ids = new Set(head.scenarios.map(({ id }) => id));
  const missing = base.scenarios.filter(({ id }) => !ids.has(id));
  const raced = head.scenarios.filter(({ start }) => start === 'race');
  return [
    base.machine.fingerprint !== head.machine.fingerprint &&
      `The base ran on another CPU (${base.machine.cpu}; the head on ${head.machine.cpu}), so comparing drift and ` +
        'output would be unsound. Only the other kinds of finding were compared. Run both builds on one machine.',
    base.lockstep !== head.lockstep &&
      `The base was run by Lockstep ${base.lockstep} and the head by ${head.lockstep}, whose checks may differ.`,
    missing.length > 0 && `The head did not run ${count(missing.length, 'scenario')} of the base: ${namesOf(missing)}.`,
    raced.length > 0 && `Raced replies are not compared: ${namesOf(raced)}.`,
  ].filter((warning) => warning !== false);
}

/** One warning for each reason, however many scenarios share it. */
function gather(changes: readonly Change[]): string[] {
  const reasons = new Set(changes.map(({ reason }) => reason));
  return [...reasons].map((shared) => `${namesOf(changes.filter(({ reason }) => reason === shared))}: ${shared}`);
}

function namesOf(scenarios: readonly { id: string }[]): string {
  const named = scenarios.slice(0, MAX_NAMED).map(({ id }) => id);
  return named.join(', ') + (scenarios.length > MAX_NAMED ? ` and ${scenarios.length - MAX_NAMED} more` : '');
}

function wasTested({ status }: Result): boolean {
  return status === 'passed' || status === 'failed' || status === 'known';
}

function isBlocking(ruling: Ruling | undefined): boolean {
  return ruling?.list === 'regressions' || ruling?.list === 'undecided';
}

function hasRaced(...results: Result[]): boolean {
  return results.some(({ start }) => start === 'race');
}

/** It did not fail in most of several trials, so another run of the same build could well miss it. */
function isOccasional({ trials }: Result): boolean {
  return trials === undefined || trials.total < 2 || trials.failed * 2 <= trials.total;
}

import { SetupError } from '../core/errors.js';
import { hashOf } from '../core/hash.js';
import type { Machine, Result, Run } from '../core/run.js';
import { fixedEntries } from './known.js';
import { machineOf, variablesOf } from './machine.js';

/**
 * The one run that the shards make up. A set that could pass with scenarios untested is refused.
 * `names` are what errors call the runs. A single run that was not sharded comes back as it is.
 */
export function mergeRuns(runs: readonly Run[], names: readonly string[] = []): Run {
  const [first] = runs;
  if (first === undefined) throw new SetupError('there is no run to report on; name at least one run folder.');
  if (runs.length === 1 && (first.shard?.total ?? 1) === 1) return first;
  requireWholeSet(runs, first, (run) => names[runs.indexOf(run)] ?? `run ${runs.indexOf(run) + 1}`);

  const shards = runs.toSorted((a, b) => (a.shard?.index ?? 0) - (b.shard?.index ?? 0));
  const scenarios = shards.flatMap((run) => run.scenarios).sort(byPlace);
  const machines = [...new Map(shards.map(({ machine }) => [machine.fingerprint, machine])).values()];
  const notes = distinct(shards.flatMap((run) => run.notes));
  if (machines.length > 1)
    notes.push('The shards ran on different CPUs or devices, so drift and output hashes are not of one machine.');
  const { shard: _shard, ...common } = shards[0] ?? first;
  return {
    ...common,
    startedAt: shards.map((run) => run.startedAt).sort()[0] ?? first.startedAt,
    durationMs: Math.max(...shards.map((run) => run.durationMs)),
    machine: machines.length > 1 ? mixtureOf(machines) : first.machine,
    notes,
    known: distinct(shards.flatMap((run) => run.known)),
    fixed: fixedEntries(distinct(shards.flatMap((run) => run.fixed)), scenarios),
    scenarios,
  };
}

function requireWholeSet(runs: readonly Run[], first: Run, nameOf: (run: Run) => string): void {
  const shards = new Map<number, Run>();
  const ids = new Set<string>();
  for (const run of runs) {
    const fault = faultOf(run, first, nameOf(first));
    if (fault !== undefined) throw new SetupError(`${nameOf(run)}: ${fault}`);
    const index = run.shard?.index ?? 1;
    if (shards.has(index)) {
      throw new SetupError(`${nameOf(run)}: shard ${index} is given twice. Give each shard once.`);
    }
    shards.set(index, run);
    for (const { id } of run.scenarios) {
      if (ids.has(id)) throw new SetupError(`${nameOf(run)}: another shard holds ${id} too. Run the shards again.`);
      ids.add(id);
    }
  }
  const total = first.shard?.total ?? 1;
  if (shards.size === total) return;
  const indexes = Array.from({ length: Math.min(total, shards.size + 10) }, (_, index) => index + 1);
  const missing = indexes.filter((index) => !shards.has(index));
  const list = missing.join(', ') + (missing.length < total - shards.size ? ', …' : '');
  const subject = missing.length === 1 ? `shard ${list} of ${total} is` : `shards ${list} of ${total} are`;
  throw new SetupError(`${subject} missing, and a part cannot answer for the whole. Give the folder of every shard.`);
}

function faultOf({ shard, partial, server, lockstep }: Run, first: Run, firstName: string): string | undefined {
  if (shard === undefined) return 'it is a whole run and not a shard. Report on it alone, or run with --shard I/N.';
  if (shard.index > shard.total) return `there is no shard ${shard.index} of ${shard.total}. Run that shard again.`;
  if (partial) return `shard ${shard.index} was cut short. Run it again, to its end.`;
  if (server.fingerprint !== first.server.fingerprint) {
    return `it tested another build (${server.name}) than ${firstName} (${first.server.name}). Give every shard the same binary.`;
  }
  if (hashOf(server.variables ?? {}) !== hashOf(first.server.variables ?? {})) {
    const [ours, theirs] = [server, first.server].map((each) => variablesOf(each).join(' ') || 'no variable');
    return `it was run with ${ours}, and ${firstName} with ${theirs}. Give every shard the same variables.`;
  }
  if (lockstep !== first.lockstep) {
    return `it was run by Lockstep ${lockstep}, and ${firstName} by ${first.lockstep}. Use one version for every shard.`;
  }
  if (shard.total !== first.shard?.total) {
    return `it is one of ${shard.total} shards, and ${firstName} one of ${first.shard?.total}. Use one N in --shard I/N.`;
  }
  if (shard.selectionHash !== first.shard.selectionHash) {
    return `it divides another selection of scenarios than ${firstName}, or ran them otherwise. Give every shard the same features, model and options.`;
  }
  return undefined;
}

/** A machine that equals no real one, so that a comparison with this run distrusts its arithmetic. */
function mixtureOf(machines: readonly Machine[]): Machine {
  return {
    cpu: distinct(machines.map(machineOf)).join(' + '),
    fingerprint: hashOf(machines.map(({ fingerprint }) => fingerprint)),
    platform: distinct(machines.map(({ platform }) => platform)).join(' + '),
  };
}

export function byPlace(a: Result, b: Result): number {
  if (a.file !== b.file) return a.file < b.file ? -1 : 1;
  return a.line - b.line;
}

function distinct<Item>(items: readonly Item[]): Item[] {
  return [...new Map(items.map((item) => [hashOf(item), item])).values()];
}

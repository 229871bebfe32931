import { mkdir, open, rm } from 'node:fs/promises';
import { join } from 'node:path';

import type { Target } from '../backends/target.js';
import { explainWriteFailure, writeAtomically } from '../cache/atomic.js';
import type { Bundle } from '../core/bundle.js';
import { SetupError } from '../core/errors.js';
import { hashOf } from '../core/hash.js';
import type { History } from '../core/history.js';
import { VERSION } from '../core/package.js';
import type { Plan } from '../core/plan.js';
import type { KnownEntry, Machine, Result, Run } from '../core/run.js';
import { entriesNaming, fixedEntries } from '../runs/known.js';
import { byPlace } from '../runs/merge.js';
import { thisMachine, withDevices } from './machine.js';
import { redact, secretsIn } from './secrets.js';

export interface RunSettings {
  command: string;
  known?: readonly KnownEntry[];
  keepAll?: boolean;
  shard?: Run['shard'];
  /** Where the servers ran, if that is not here. */
  machine?: Machine;
}

type Origin = Pick<Target, 'info' | 'secrets' | 'devices'>;

/** Collects a run's results, and writes each bundle as its scenario ends, so that no history stays in memory. */
export class RunFolder {
  readonly notes: string[] = [];
  private results: Result[] = [];
  private readonly startedAt = new Date();
  private readonly cpu = thisMachine();

  /** Fails at once if the folder cannot be written, and not after the work. */
  static async open(path: string, target: Origin, settings: RunSettings): Promise<RunFolder> {
    await prepareFolder(path);
    return new RunFolder(path, target, settings);
  }

  private constructor(
    readonly path: string,
    private readonly target: Origin,
    private readonly settings: RunSettings,
  ) {}

  private get machine(): Machine {
    return this.settings.machine ?? withDevices(this.cpu, this.target.devices);
  }

  /** Returns the result as it is stored: with its bundle's path, and with no secret in it. */
  async add(result: Result, plan: Plan, history: History): Promise<Result> {
    const secrets = [...this.target.secrets, ...secretsIn(plan)];
    const stored = redact(result, secrets);
    if (result.finding !== null || this.settings.keepAll) {
      const bundle = this.bundleOf(result, plan, history);
      // Named for all that decides its content, so that two runs in one folder never swap each other's evidence.
      const content = [result.id, result.sourceHash, result.models, bundle.server.fingerprint, result.finding?.cause];
      const stamp = hashOf(content).slice(0, 8);
      stored.bundle = bundle.result.bundle = `bundles/${fileNameOf(stored.id)}-${stamp}.json`;
      await writeAtomically(join(this.path, stored.bundle), `${JSON.stringify(bundle)}\n`);
    }
    this.results.push(stored);
    return stored;
  }

  get size(): number {
    return this.results.length;
  }

  /** For scenarios that are to be run again. */
  forget(ids: ReadonlySet<string>): void {
    this.results = this.results.filter(({ id }) => !ids.has(id));
  }

  bundleOf(result: Result, plan: Plan, history: History): Bundle {
    const { machine, target } = this;
    const bundle: Bundle = {
      format: 1,
      lockstep: VERSION,
      server: target.info,
      machine,
      result: { ...result },
      plan,
      history,
    };
    return redact(bundle, [...target.secrets, ...secretsIn(plan)]);
  }

  /** The run so far. Scenarios are in the order of their files and lines, whichever ended first. */
  run(partial: boolean): Run {
    const scenarios = this.results.toSorted(byPlace);
    const losses = new Set(scenarios.flatMap(({ gateLoss }) => gateLoss ?? []));
    const known = entriesNaming(this.settings.known ?? [], scenarios);
    return {
      format: 1,
      lockstep: VERSION,
      command: this.settings.command,
      startedAt: this.startedAt.toISOString(),
      durationMs: Date.now() - this.startedAt.getTime(),
      partial,
      shard: this.settings.shard,
      server: this.target.info,
      machine: this.machine,
      notes: [...[...losses].map((loss) => `Waves raced without the starting gate, since ${loss}.`), ...this.notes],
      known,
      fixed: fixedEntries(known, scenarios),
      scenarios,
    };
  }
}

function fileNameOf(id: string): string {
  const plain = id.replaceAll(/[^\w.]+/g, '-').replaceAll(/^[-.]+|[-.]+$/g, '');
  return plain.slice(0, 100) || 'scenario';
}

export async function prepareFolder(path: string): Promise<void> {
  const probe = join(path, `.lockstep-${process.pid}.tmp`);
  try {
    await mkdir(path, { recursive: true });
    await (await open(probe, 'w')).close();
    await rm(probe, { force: true });
  } catch (error) {
    const explained = explainWriteFailure(path, error);
    throw explained instanceof SetupError
      ? explained
      : new SetupError(`${path}: cannot be used as a folder. Choose another with --out.`);
  }
}

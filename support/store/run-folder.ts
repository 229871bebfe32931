import { join } from 'node:path';

import type { Target } from '../backends/target.js';
import type { Bundle } from '../core/bundle.js';
import { hashOf } from '../core/hash.js';
import type { History } from '../core/history.js';
import { VERSION } from '../core/package.js';
import type { Plan } from '../core/plan.js';
import type { KnownEntry, Machine, Result, Run } from '../core/run.js';
import { BUNDLE_ID_LENGTH } from '../core/run-files.js';
import { masked } from '../core/secrets.js';
import { findingsOf } from '../core/verdict.js';
import { bugsIn } from '../runs/catalogue.js';
import { entriesNaming, fixedEntries, withKnown } from '../runs/known.js';
import { byPlace } from '../runs/merge.js';
import { crashResult } from '../runs/side-results.js';
import { thisMachine, withDevices } from './machine.js';
import { asLine, prepareFolder, writeOutput } from './output.js';
import { REPORT_FILES } from './reports.js';

const NAME_BYTES = 100;

export interface RunSettings {
  command: string;
  known?: readonly KnownEntry[];
  keepAll?: boolean;
  shard?: Run['shard'];
  /** Where the servers ran, if that is not here. */
  machine?: Machine;
  /** What it will write beside the bundles, if that is not the usual reports. */
  files?: readonly string[];
}

type TestedServer = Pick<Target, 'info' | 'deaths' | 'devices' | 'advice'>;

/** Collects a run's results, and writes each bundle as its scenario ends, so that no history stays in memory. */
export class RunFolder {
  readonly notes: string[] = [];
  private results: Result[] = [];
  private readonly crashes: Result[] = [];
  private readonly startedAt = new Date();
  private readonly cpu = thisMachine();

  /** Fails at once if the folder cannot be written, and not after the work. */
  static async open(path: string, target: TestedServer, settings: RunSettings): Promise<RunFolder> {
    await prepareFolder(path, settings.files ?? REPORT_FILES);
    return new RunFolder(path, target, settings);
  }

  private constructor(
    readonly path: string,
    private readonly target: TestedServer,
    private readonly settings: RunSettings,
  ) {}

  get machine(): Machine {
    return this.settings.machine ?? withDevices(this.cpu, this.target.devices);
  }

  /** Returns the result with its bundle's path. */
  async add(result: Result, plan: Plan, history: History): Promise<Result> {
    const stored = this.named(result);
    this.target.deaths?.report(findingsOf(result));
    if (result.finding !== null || this.settings.keepAll) stored.bundle = await this.writeBundle(result, plan, history);
    this.results.push(stored);
    return stored;
  }

  /** Returns its path in the folder. */
  async writeBundle(result: Result, plan: Plan, history: History): Promise<string> {
    const bundle = this.bundleOf(result, plan, history);
    // Named for all that decides its content, so that two runs in one folder never swap each other's evidence.
    const content = [result.id, result.sourceHash, result.models, bundle.server.fingerprint, result.finding?.cause];
    bundle.result.bundle = `bundles/${fileNameOf(masked(result.id))}-${hashOf(content).slice(0, BUNDLE_ID_LENGTH)}.json`;
    await writeOutput(join(this.path, bundle.result.bundle), bundle, asLine);
    return bundle.result.bundle;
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
    return { format: 1, lockstep: VERSION, server: target.info, machine, result: this.named(result), plan, history };
  }

  /**
   * The run so far, in the order of its files and lines. Ask for it only while no scenario is under way, since a death
   * that no result has reported by then becomes a result of its own.
   */
  run(partial: boolean): Run {
    const crashes = this.target.deaths?.unreported ?? [];
    this.target.deaths?.report(crashes);
    const { known: listed = [], shard } = this.settings;
    this.crashes.push(...crashes.map((finding) => withKnown(crashResult(finding, shard), listed)));
    const scenarios = [...this.results.toSorted(byPlace), ...this.crashes];
    const losses = new Set(scenarios.flatMap(({ gateLoss }) => gateLoss ?? []));
    const known = entriesNaming(listed, scenarios);
    return {
      format: 1,
      lockstep: VERSION,
      command: this.settings.command,
      startedAt: this.startedAt.toISOString(),
      durationMs: Date.now() - this.startedAt.getTime(),
      partial,
      shard,
      server: this.target.info,
      machine: this.machine,
      notes: [
        ...[...losses].map((loss) => `The order of concurrent requests could not be fixed, since ${loss}.`),
        ...this.notes,
      ],
      known,
      fixed: fixedEntries(known, scenarios),
      scenarios,
    };
  }

  /** With what is already known of its findings. */
  private named(result: Result): Result {
    const { info, advice } = this.target;
    const bugs = bugsIn(result, info);
    const notes = advice && result.finding ? [...result.notes, advice] : result.notes;
    return { ...result, notes, bugs: bugs.length > 0 ? bugs : undefined };
  }
}

function fileNameOf(id: string): string {
  const words = id.normalize('NFC').replaceAll(/[^\p{L}\p{M}\p{N}\p{Emoji_Presentation}_.]+/gu, '-');
  const plain = words.replaceAll(/^[-.]+|[-.]+$/g, '');
  // A file system counts bytes.
  return plain.slice(0, new TextEncoder().encodeInto(plain, new Uint8Array(NAME_BYTES)).read) || 'scenario';
}

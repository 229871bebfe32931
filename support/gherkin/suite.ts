import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

import type { Pickle } from '@cucumber/messages';

import { makePrivateFolder, removePrivateFolder } from '../backends/shared/folder.js';
import { explainWriteFailure } from '../cache/atomic.js';
import { SetupError } from '../core/errors.js';
import { hashOf, sha256 } from '../core/hash.js';
import type { Plan } from '../core/plan.js';
import type { Run, Scenario } from '../core/run.js';
import { inJobs, type Jobs } from '../engine/jobs.js';
import { type AllHooks, runInCucumber } from './cucumber-run.js';
import { DryRun } from './dry-run.js';
import { type Lines, textOf } from './excerpt.js';
import { readFeatureFiles } from './feature-files.js';
import { type Library, loadLibrary } from './library.js';
import { type CheckedFeature, preflight } from './preflight.js';
import type { FoundScenario } from './scenarios.js';
import { type Filters, select } from './selection.js';
import { type Session, sessions } from './session.js';

export interface SuiteOptions extends Filters {
  /** Files, folders or `FILE:LINE`. With none, the shipped features. */
  features: string[];
  steps: string[];
  cwd: string;
}

interface Source {
  /** Of the whole file. */
  lines: string[];
  excerpt: Lines[];
  /** Kept only for a user's own scenario. */
  pickle: Pickle | undefined;
}

let sessionCount = 0;

/** Checked and selected scenarios, ready to run against any number of servers. */
export class Suite {
  static async load(options: SuiteOptions): Promise<Suite> {
    const [files, library] = await Promise.all([
      readFeatureFiles(options.features, options.cwd),
      loadLibrary(options.steps, options.cwd),
    ]);
    const features = await preflight(files, library);
    const all = features.flatMap((feature) => feature.scenarios);
    const { scenarios, shard } = await select(all, options);
    return new Suite(features, library, scenarios, shard);
  }

  readonly scenarios: Scenario[];
  /** The ids of the features' other scenarios. */
  readonly unselected: string[];
  /** Of the features' texts, in any order. */
  readonly textsHash: string;
  private readonly sources = new Map<string, Source>();

  private constructor(
    features: CheckedFeature[],
    private readonly library: Library,
    selected: FoundScenario[],
    readonly shard: Run['shard'],
  ) {
    const files = new Map(features.map(({ file, text, excerpts }) => [file, { lines: text.split('\n'), excerpts }]));
    for (const { id, file, line, shipped, pickle } of selected) {
      const { lines, excerpts } = files.get(file)!;
      this.sources.set(id, { lines, excerpt: excerpts.get(line)!, pickle: shipped ? undefined : pickle });
    }
    this.scenarios = selected.map(({ pickle: _pickle, ...scenario }) => scenario);
    this.textsHash = hashOf(features.map(({ text }) => sha256(text)).sort());
    this.unselected = features.flatMap(({ ids }) => ids.filter((id) => !this.sources.has(id)));
  }

  /** A feature that holds this scenario and no other. */
  textOf({ id }: Scenario): string {
    const { lines, excerpt } = this.sources.get(id)!;
    return textOf(lines, excerpt);
  }

  /** What a user's scenario would do, if all its steps are ours. */
  async planOf({ id }: Scenario): Promise<Plan | undefined> {
    const { pickle } = this.sources.get(id)!;
    return pickle && new DryRun(this.library).planOf(pickle);
  }

  /**
   * Each scenario is a Cucumber run of its own in this process, so the next free job takes the next scenario. Cucumber's
   * parallel mode starts a process for each job, which costs more than most scenarios do and could share no references.
   */
  async run(session: Session, jobs: Jobs, scenarios: readonly Scenario[] = this.scenarios): Promise<void> {
    const { library } = this;
    const parameters = { session: sessionCount++ };
    const running = new Map<string, Scenario>();
    let failure: unknown;
    const onEnd: Session['onEnd'] = async (result, ...rest) => {
      for (const [file, { id }] of running) if (id === result.id) running.delete(file);
      await session.onEnd?.(result, ...rest).catch((error: unknown) => (failure ??= error));
    };
    const cwd = await makePrivateFolder();
    const runOne = async ([index, scenario]: [number, Scenario]): Promise<void> => {
      if (failure !== undefined || session.context.signal.aborted || session.hasSeenEnough?.()) return;
      const file = `${index}.feature`;
      running.set(file, scenario);
      writeCopy(join(cwd, file), this.textOf(scenario));
      const said = await runInCucumber({ library, cwd, work: { file }, parameters });
      if (running.has(file) && !session.context.signal.aborted)
        failure ??= new SetupError(`${scenario.id} did not run. A hook in a step file may have failed:\n${said}`);
    };
    const runHooks = async (hooks: AllHooks): Promise<void> => {
      if (library[hooks].length > 0) await runInCucumber({ library, cwd, work: { hooks }, parameters });
    };
    sessions.set(parameters.session, { ...session, onEnd, locate: (uri) => running.get(uri) });
    // Each of Cucumber's runs listens for uncaught exceptions while a step is running.
    process.setMaxListeners(process.getMaxListeners() + jobs.most);
    try {
      await runHooks('beforeTestRunHookDefinitions');
      await inJobs([...scenarios.entries()], jobs, runOne);
      await runHooks('afterTestRunHookDefinitions');
      if (failure !== undefined) throw failure;
    } finally {
      process.setMaxListeners(process.getMaxListeners() - jobs.most);
      sessions.delete(parameters.session);
      await removePrivateFolder(cwd);
    }
  }
}

/** Cucumber reads files for itself, so it is given a clean copy. */
function writeCopy(path: string, text: string): void {
  try {
    writeFileSync(path, text);
  } catch (error) {
    throw explainWriteFailure(path, error);
  }
}

import { SetupError } from '../core/errors.js';
import { hashOf, sha256 } from '../core/hash.js';
import type { Plan } from '../core/plan.js';
import type { Run, Scenario } from '../core/run.js';
import { inJobs, type Jobs } from '../engine/jobs.js';
import { runInCucumber } from './cucumber-run.js';
import { DryRun } from './dry-run.js';
import { readFeatureFiles } from './feature-files.js';
import { type Library, loadLibrary } from './library.js';
import { type CheckedFeature, preflight } from './preflight.js';
import { type FoundScenario, writtenSteps } from './scenarios.js';
import { type Filters, select } from './selection.js';
import { assignment, type Session } from './session.js';

export interface SuiteOptions extends Filters {
  /** Files, folders or `FILE:LINE`. With none, the shipped features. */
  features: string[];
  steps: string[];
  cwd: string;
}

/** Checked and selected scenarios, ready to run against any number of servers. */
export class Suite {
  static async load(options: SuiteOptions): Promise<Suite> {
    const [files, library] = await Promise.all([
      readFeatureFiles(options.features, options.cwd),
      loadLibrary(options.steps, options.cwd),
    ]);
    const features = await preflight(files, library);
    const all = features.flatMap((feature) => feature.scenarios);
    const named = features.flatMap(({ lines, scenarios }) => (lines.length > 0 ? scenarios : []));
    const { scenarios, shard } = select(all, options, new Set(named));
    return new Suite(features, library, scenarios, shard);
  }

  readonly scenarios: Scenario[];
  /** The ids of the features' other scenarios. */
  readonly unselected: string[];
  /** Of the features' texts, in any order. */
  readonly textsHash: string;
  private readonly found: Map<string, FoundScenario>;
  private readonly dryRun: DryRun;

  private constructor(
    features: CheckedFeature[],
    private readonly library: Library,
    selected: FoundScenario[],
    readonly shard: Run['shard'],
  ) {
    this.dryRun = new DryRun(library.stepDefinitions);
    this.found = new Map(selected.map((scenario) => [scenario.id, scenario]));
    this.scenarios = selected.map(({ document: _document, pickle: _pickle, ...scenario }) => scenario);
    this.textsHash = hashOf(features.map(({ text }) => sha256(text)).sort());
    this.unselected = features.flatMap(({ ids }) => ids.filter((id) => !this.found.has(id)));
  }

  stepsOf({ id }: Scenario): unknown {
    return writtenSteps(this.found.get(id)!.pickle);
  }

  /** What a scenario would do, if all its steps are ours. */
  planOf({ id }: Scenario): Promise<Plan | undefined> {
    return this.dryRun.planOf(this.found.get(id)!.pickle);
  }

  /**
   * Each scenario is a Cucumber run of its own in this process, so the next free job takes the next scenario. Cucumber's
   * parallel mode starts a process for each job, which costs more than most scenarios do and could share no references.
   */
  async run(session: Session, jobs: Jobs, scenarios: readonly Scenario[] = this.scenarios): Promise<void> {
    const { library } = this;
    const ended = new Set<string>();
    let failure: unknown;
    const onEnd: Session['onEnd'] = async (result, ...rest) => {
      ended.add(result.id);
      await session.onEnd?.(result, ...rest).catch((error: unknown) => (failure ??= error));
    };
    const runOne = async (scenario: Scenario): Promise<void> => {
      if (failure !== undefined || session.context.signal.aborted || session.hasSeenEnough?.()) return;
      const work = this.found.get(scenario.id)!;
      // Cucumber would describe every definition, and try it on every step, anew for each scenario.
      const own = { ...library, stepDefinitions: this.dryRun.definitionsFor(work.pickle) };
      const said = await assignment.run({ session: { ...session, onEnd }, scenario }, runInCucumber, own, work);
      if (!ended.has(scenario.id) && !session.context.signal.aborted)
        failure ??= new SetupError(`${scenario.id} did not run. A hook in a step file may have failed:\n${said}`);
    };
    // Each of Cucumber's runs listens for uncaught exceptions while a step is running.
    process.setMaxListeners(process.getMaxListeners() + jobs.most);
    try {
      await runInCucumber(library, 'beforeTestRunHookDefinitions');
      await inJobs(scenarios, jobs, runOne);
      await runInCucumber(library, 'afterTestRunHookDefinitions');
      if (failure !== undefined) throw failure;
    } finally {
      process.setMaxListeners(process.getMaxListeners() - jobs.most);
    }
  }
}

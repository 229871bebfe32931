import type { Target } from '../backends/target.js';
import { messageOf, SetupError } from '../core/errors.js';
import { shortHashOf } from '../core/hash.js';
import type { History } from '../core/history.js';
import { LIMITS } from '../core/limits.js';
import type { Action, Plan } from '../core/plan.js';
import type { KnownEntry, Result, Run, Scenario } from '../core/run.js';
import type { Jobs } from '../engine/jobs.js';
import { runPlan } from '../engine/plan-run.js';
import { RunContext } from '../engine/run-context.js';
import type { Session } from '../gherkin/session.js';
import { Suite } from '../gherkin/suite.js';
import { generated } from '../model/catalogue.js';
import type { Overrides } from '../plan/builder.js';
import { writeReports } from '../store/reports.js';
import { RunFolder } from '../store/run-folder.js';
import { readText } from '../store/text-file.js';
import type { Console } from './console.js';
import { coverageNotes } from './coverage.js';
import type { ServerOptions, SuiteFlags } from './options.js';
import { jobsFor, modelOption } from './target.js';

export function loadSuite(console: Console, features: string[], flags: SuiteFlags, comparing = false): Promise<Suite> {
  const { tags, name, steps, shard, quick } = flags;
  return Suite.load({ features, tags, names: name, steps, shard, quick, comparing, cwd: console.surroundings.cwd });
}

export function overridesOf(console: Console, options: ServerOptions): Overrides {
  const { flags, tolerance, timeout: timeoutSeconds } = options;
  return { model: modelOption(console, options), flags, tolerance, timeoutSeconds };
}

export interface SuiteSetup {
  suite: Suite;
  target: Target;
  command: string;
  known: readonly KnownEntry[];
  isSettled?: Session['isSettled'];
  /** Called as each scenario ends. */
  onResult: (result: Result, plan: Plan, history: History) => void | Promise<void>;
}

/** A suite on one server, with bundles into `options.out`. Its scenarios may be run in several batches. */
export class SuiteRun {
  readonly context: RunContext;
  private viable: Promise<void> | undefined;
  private busyMs = 0;

  static async open(console: Console, options: ServerOptions & SuiteFlags, setup: SuiteSetup): Promise<SuiteRun> {
    const { suite, target, command, known } = setup;
    const { keepAll } = options;
    const shard = suite.shard && { ...suite.shard, selectionHash: await shardHashOf(console, options, setup) };
    const folder = await RunFolder.open(options.out, target, { command, known, keepAll, shard });
    console.catchSignals();
    // Whatever ends this process, the folder must not show an earlier run's verdict as this one's.
    const [jobs] = await Promise.all([
      jobsFor(target, options),
      writeReports(options.out, folder.run(true)),
      console.showProgress(),
    ]);
    return new SuiteRun(console, options, setup, folder, jobs);
  }

  private constructor(
    private readonly console: Console,
    private readonly options: ServerOptions & SuiteFlags,
    private readonly setup: SuiteSetup,
    readonly folder: RunFolder,
    private readonly jobs: Jobs,
  ) {
    this.context = new RunContext(setup.target, console.signal);
  }

  /**
   * After a signal it returns early. A fault of the set-up that no scenario could survive stops the run, and is thrown
   * once the partial reports are written.
   */
  async run(scenarios: readonly Scenario[], hasSeenEnough?: () => boolean, leastTrials = 1): Promise<void> {
    const { console, context, folder, options } = this;
    const { suite, known, isSettled, onResult } = this.setup;
    if (scenarios.length === 0 || console.signal.aborted) return;
    const overrides = overridesOf(console, options);
    const running = new Set<string>();
    const showProgress = (): void =>
      console.progress(`${folder.size}/${suite.scenarios.length} ${[...running].join('  ')}`);
    const onStart: Session['onStart'] = ({ id }) => {
      running.add(id);
      showProgress();
    };
    const onEnd: Session['onEnd'] = async (result, plan, { history, startFailed }) => {
      try {
        const stored = await folder.add(result, plan, history);
        if (startFailed) await (this.viable ??= confirmStarts(context, overrides));
        running.delete(result.id);
        await onResult(stored, plan, history);
        showProgress();
      } catch (error) {
        console.abort(error);
      }
    };
    const session = {
      context,
      overrides,
      known,
      repeat: Math.max(options.repeat, leastTrials),
      onStart,
      onEnd,
      hasSeenEnough,
      isSettled,
    };
    const startedMs = Date.now();
    await suite.run(session, this.jobs, scenarios);
    this.busyMs += Date.now() - startedMs;
    console.progress('');
    if (!console.signal.aborted || console.signalExitCode !== undefined) return;
    const reason: unknown = console.signal.reason;
    folder.notes.push(`The run was stopped: ${messageOf(reason)}`);
    await writeReports(options.out, folder.run(true));
    throw reason;
  }

  /** The run so far. It is partial until every scenario has ended. */
  async record(): Promise<Run> {
    const { suite, target } = this.setup;
    const run = this.folder.run(this.folder.size < suite.scenarios.length);
    // Only the shipped features claim to cover a server's flags.
    const claims = suite.scenarios.some(({ shipped }) => shipped) && !this.console.signal.aborted;
    return { ...run, durationMs: this.busyMs, notes: [...run.notes, ...(claims ? await coverageNotes(target) : [])] };
  }
}

/** Shards that were run on other features, models or settings are not parts of one run. Paths may differ between machines. */
async function shardHashOf(
  console: Console,
  options: ServerOptions & SuiteFlags,
  { suite, target, known }: SuiteSetup,
): Promise<string> {
  const { flags, tolerance, repeat, steps } = options;
  const given = modelOption(console, options);
  const model = target.modelOf({ model: given ?? generated('default'), flags: [] }, flags);
  const isChosen = model.kind !== 'generated' || !target.info.launched;
  const models = isChosen && (await target.describe(model)).fingerprint;
  const stepFiles = await Promise.all(steps.map((path) => readText(path, LIMITS.storedBytes)));
  return shortHashOf([suite.shard?.selectionHash, suite.textsHash, stepFiles, flags, tolerance, repeat, models, known]);
}

/** If the server cannot start even in the plainest configuration, every other scenario would fail the same way. */
async function confirmStarts(context: RunContext, overrides: Overrides): Promise<void> {
  const { model = generated('default'), flags, timeoutSeconds } = overrides;
  const actions: Action[] = [{ do: 'launch', server: { model, flags: [] } }];
  const { verdict } = await runPlan({ flags, timeoutSeconds, actions }, context);
  if (verdict.status === 'error') throw new SetupError(verdict.reason);
}

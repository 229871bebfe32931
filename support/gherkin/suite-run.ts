import { setMaxListeners } from 'node:events';

import { coverageNotes } from '../backends/llama/coverage.js';
import { Launcher } from '../backends/llama/launcher.js';
import type { Target } from '../backends/target.js';
import { messageOf, SetupError } from '../core/errors.js';
import type { History } from '../core/history.js';
import type { Action, Plan } from '../core/plan.js';
import type { Result, Run, Scenario } from '../core/run.js';
import type { Jobs } from '../engine/jobs.js';
import { runPlan } from '../engine/plan-run.js';
import { RunContext } from '../engine/run-context.js';
import { generated } from '../model/catalogue.js';
import type { Overrides } from '../plan/builder.js';
import { writeReports } from '../store/reports.js';
import type { RunFolder } from '../store/run-folder.js';
import type { Session } from './session.js';
import type { Suite } from './suite.js';

export interface SuiteProgress {
  done: number;
  total: number;
  /** The time so far, divided by the scenarios that ended in it. Undefined until one has. */
  msEach: number | undefined;
  /** The ids of the scenarios that are under way. */
  running: string[];
}

export interface SuiteSetup extends Pick<Session, 'overrides' | 'known' | 'repeat' | 'isSettled'> {
  suite: Suite;
  target: Target;
  folder: RunFolder;
  jobs: Jobs;
  signal: AbortSignal;
  /** Called as each scenario ends. */
  onResult: (result: Result, plan: Plan, history: History) => void | Promise<void>;
  /** Called as each scenario starts and ends, and with nothing once a batch is over. */
  onProgress: (progress?: SuiteProgress) => void;
}

/** A suite on one server, with its bundles written into a run folder. Its scenarios may be run in several batches. */
export class SuiteRun {
  readonly context: RunContext;
  readonly folder: RunFolder;
  /** Fires at a fault that no scenario could survive. */
  private readonly fault = new AbortController();
  private viable: Promise<void> | undefined;
  private busyMs = 0;
  private ended = 0;

  constructor(private readonly setup: SuiteSetup) {
    const { target, folder, signal } = setup;
    this.context = new RunContext(target, AbortSignal.any([signal, this.fault.signal]));
    setMaxListeners(0, this.context.signal);
    this.folder = folder;
  }

  /**
   * After the signal it returns early. A fault that no scenario could survive stops the run, and is thrown once the
   * partial reports are written.
   */
  async run(scenarios: readonly Scenario[], hasSeenEnough?: () => boolean, leastTrials = 1): Promise<void> {
    const { context, folder, fault } = this;
    const { suite, jobs, signal, overrides, known, isSettled, onResult, onProgress } = this.setup;
    if (scenarios.length === 0 || signal.aborted) return;
    const startedMs = Date.now();
    const running = new Set<string>();
    const showProgress = (): void => {
      const msEach = this.ended === 0 ? undefined : (this.busyMs + Date.now() - startedMs) / this.ended;
      onProgress({ done: folder.size, total: suite.scenarios.length, msEach, running: [...running] });
    };
    const onStart: Session['onStart'] = ({ id }) => {
      running.add(id);
      showProgress();
    };
    const onEnd: Session['onEnd'] = async (result, plan, { history, startFailed }) => {
      try {
        const stored = await folder.add(result, plan, history);
        if (startFailed) await (this.viable ??= confirmStarts(context, overrides));
        running.delete(result.id);
        this.ended++;
        await onResult(stored, plan, history);
        showProgress();
      } catch (error) {
        fault.abort(error);
      }
    };
    const repeat = Math.max(this.setup.repeat, leastTrials);
    await suite.run({ context, overrides, known, repeat, onStart, onEnd, hasSeenEnough, isSettled }, jobs, scenarios);
    this.busyMs += Date.now() - startedMs;
    onProgress();
    if (!fault.signal.aborted || signal.aborted) return;
    const reason: unknown = fault.signal.reason;
    folder.notes.push(`The run was stopped: ${messageOf(reason)}`);
    await writeReports(folder.path, folder.run(true));
    throw reason;
  }

  /** The run so far. It is partial until every scenario has ended. */
  async record(): Promise<Run> {
    const { suite, target } = this.setup;
    const run = this.folder.run(this.folder.size < suite.scenarios.length);
    // Only the shipped features claim to cover a server's flags.
    const claims = suite.scenarios.some(({ shipped }) => shipped) && !this.context.signal.aborted;
    const notes = claims && target instanceof Launcher ? coverageNotes(await target.probes.help()) : [];
    return { ...run, durationMs: this.busyMs, notes: [...run.notes, ...notes] };
  }
}

/** If the server cannot start even in the plainest configuration, every other scenario would fail the same way. */
async function confirmStarts(context: RunContext, overrides: Overrides): Promise<void> {
  const { model = generated('default'), flags, timeoutSeconds } = overrides;
  const actions: Action[] = [{ do: 'launch', server: { model, flags: [] } }];
  const { verdict } = await runPlan({ flags, timeoutSeconds, actions }, context);
  if (verdict.status === 'error') throw new SetupError(verdict.reason);
}

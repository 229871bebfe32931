import type { Target } from '../backends/target.js';
import { messageOf, SetupError } from '../core/errors.js';
import { hashOf } from '../core/hash.js';
import type { Action } from '../core/plan.js';
import type { KnownEntry, Result, Run } from '../core/run.js';
import { runPlan } from '../engine/plan-run.js';
import { RunContext } from '../engine/run-context.js';
import type { Session } from '../gherkin/session.js';
import { Suite } from '../gherkin/suite.js';
import { generated, type Overrides } from '../plan/builder.js';
import { writeReports } from '../store/reports.js';
import { RunFolder } from '../store/run-folder.js';
import { redact } from '../store/secrets.js';
import type { Console } from './console.js';
import { coverageNotes } from './coverage.js';
import type { ServerOptions, SuiteFlags } from './options.js';
import { defaultJobs, modelOption } from './target.js';

export function loadSuite(console: Console, features: string[], flags: SuiteFlags): Promise<Suite> {
  const { tags, name, steps, shard } = flags;
  return Suite.load({ features, tags, names: name, steps, shard, cwd: console.surroundings.cwd });
}

export interface SuiteRun {
  suite: Suite;
  target: Target;
  command: string;
  known: readonly KnownEntry[];
  /** Called as each scenario ends. */
  onResult: (result: Result) => void;
}

/**
 * Runs a suite on one server, with bundles into `options.out`. After a signal the run that it returns is partial.
 * A fault of the set-up that no scenario could survive stops the run, and is thrown once the partial reports are written.
 */
export async function runSuite(
  console: Console,
  options: ServerOptions & SuiteFlags,
  { suite, target, command, known, onResult }: SuiteRun,
): Promise<Run> {
  const { flags, tolerance, timeout: timeoutSeconds, keepAll } = options;
  // Shards that were run with other settings are not parts of one run.
  const selection = [suite.shard?.selectionHash, flags, tolerance, options.model === undefined, known];
  const shard = suite.shard && { ...suite.shard, selectionHash: hashOf(selection).slice(0, 16) };
  const folder = await RunFolder.open(options.out, target, { command, known, keepAll, shard });
  console.catchSignals();
  // Whatever ends this process, the folder must not show an earlier run's verdict as this one's.
  await Promise.all([writeReports(options.out, folder.run(true)), console.showProgress()]);

  const context = new RunContext(target, console.signal);
  const overrides = { model: modelOption(console, options), flags, tolerance, timeoutSeconds };
  const running = new Set<string>();
  let ended = 0;
  let viable: Promise<void> | undefined;
  const showProgress = (): void => console.progress(`${ended}/${suite.scenarios.length} ${[...running].join('  ')}`);
  const jobs = options.jobs ?? defaultJobs(target, options.model);
  const onStart: Session['onStart'] = ({ id }) => {
    running.add(id);
    showProgress();
  };
  const onEnd: Session['onEnd'] = async (result, plan, { history, startFailed }) => {
    try {
      const stored = await folder.add(result, plan, history);
      if (startFailed) await (viable ??= confirmStarts(context, overrides));
      running.delete(result.id);
      ended++;
      onResult(stored);
      showProgress();
    } catch (error) {
      console.abort(error);
    }
  };
  await suite.run({ context, overrides, known, repeat: options.repeat, onStart, onEnd }, jobs);
  console.progress('');
  // Only the shipped features claim to cover a server's flags.
  if (suite.scenarios.some(({ shipped }) => shipped) && !console.signal.aborted)
    folder.notes.push(...(await coverageNotes(target)));
  if (!console.signal.aborted || console.signalExitCode !== undefined)
    return folder.run(ended < suite.scenarios.length);
  const reason: unknown = console.signal.reason;
  folder.notes.push(`The run was stopped: ${redact(messageOf(reason), target.secrets)}`);
  await writeReports(options.out, folder.run(true));
  throw reason;
}

/** If the server cannot start even in the plainest configuration, every other scenario would fail the same way. */
async function confirmStarts(context: RunContext, overrides: Overrides): Promise<void> {
  const { model = generated('default'), flags, timeoutSeconds } = overrides;
  const actions: Action[] = [{ do: 'launch', server: { model, flags: [] } }];
  const { verdict } = await runPlan({ flags, timeoutSeconds, actions }, context);
  if (verdict.status === 'error') throw new SetupError(redact(verdict.reason, context.target.secrets));
}

import type { Target } from '../backends/target.js';
import { messageOf, SetupError } from '../core/errors.js';
import { hashOf } from '../core/hash.js';
import type { KnownEntry, Result, Run } from '../core/run.js';
import { runPlan } from '../engine/plan-run.js';
import { RunContext } from '../engine/run-context.js';
import { Suite } from '../gherkin/suite.js';
import { generated, type Overrides } from '../plan/builder.js';
import { writeReports } from '../store/reports.js';
import { RunFolder } from '../store/run-folder.js';
import { redact } from '../store/secrets.js';
import type { Console } from './console.js';
import type { ServerOptions, SuiteFlags } from './options.js';
import { defaultJobs, modelOption } from './target.js';

export function loadSuite(
  console: Console,
  features: string[],
  { tags, name, steps, shard }: SuiteFlags,
): Promise<Suite> {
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
  const folder = await RunFolder.open(options.out, target, {
    command,
    known,
    keepAll: options.keepAll,
    // Shards that were run with other settings are not parts of one run.
    shard: suite.shard && {
      ...suite.shard,
      selectionHash: hashOf([
        suite.shard.selectionHash,
        options.flags,
        options.tolerance,
        options.model === undefined,
        known,
      ]).slice(0, 16),
    },
  });
  console.catchSignals();
  // Whatever ends this process, the folder must not show an earlier run's verdict as this one's.
  await Promise.all([writeReports(options.out, folder.run(true)), console.showProgress()]);

  const context = new RunContext(target, console.signal);
  const overrides = {
    model: modelOption(console, options),
    flags: options.flags,
    tolerance: options.tolerance,
    timeoutSeconds: options.timeout,
  };
  const running = new Set<string>();
  let ended = 0;
  let viable: Promise<void> | undefined;
  const showProgress = (): void => console.progress(`${ended}/${suite.scenarios.length} ${[...running].join('  ')}`);
  const jobs = options.jobs ?? defaultJobs(target, options.model);
  await suite.run(
    {
      context,
      overrides,
      known,
      repeat: options.repeat,
      onStart: ({ id }) => {
        running.add(id);
        showProgress();
      },
      onEnd: async (result, plan, { history, startFailed }) => {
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
      },
    },
    jobs,
  );
  console.progress('');
  if (!console.signal.aborted || console.signalExitCode !== undefined)
    return folder.run(ended < suite.scenarios.length);
  const reason: unknown = console.signal.reason;
  folder.notes.push(`The run was stopped: ${redact(messageOf(reason), target.secrets)}`);
  await writeReports(options.out, folder.run(true));
  throw reason;
}

/** If the server cannot start even in the plainest configuration, every other scenario would fail the same way. */
async function confirmStarts(
  context: RunContext,
  { model = generated('default'), flags, timeoutSeconds }: Overrides,
): Promise<void> {
  const { verdict } = await runPlan(
    { flags, timeoutSeconds, actions: [{ do: 'launch', server: { model, flags: [] } }] },
    context,
  );
  if (verdict.status === 'error') throw new SetupError(redact(verdict.reason, context.target.secrets));
}

import { recurrence } from '../checkers/recurrence.js';
import type { Bundle } from '../core/bundle.js';
import type { Result, Run } from '../core/run.js';
import { runPlan } from '../engine/plan-run.js';
import { resultOf } from '../engine/result.js';
import { RunContext } from '../engine/run-context.js';
import { renderResult } from '../report/terminal.js';
import { hasSameOutput } from '../runs/compare.js';
import { machineOf, variablesOf } from '../runs/machine.js';
import { asRecorded } from '../runs/replayed.js';
import { isSideResult } from '../runs/side-results.js';
import { RunFolder } from '../store/run-folder.js';
import { openBundle, repeatsOf, sourceHashWith } from './bundle-input.js';
import { conclude } from './conclude.js';
import type { Console } from './console.js';
import type { ServerOptions } from './options.js';
import { folderBeside } from './stale-reports.js';
import { openTarget } from './target.js';

interface ReplayOptions extends ServerOptions {
  repeat?: number;
  keepAll?: boolean;
  gitBisect?: boolean;
}

const GIT_BISECT_CODES = { absent: 0, present: 1, unknown: 125 };

export async function replay(console: Console, path: string, given: ReplayOptions): Promise<number> {
  const options = { ...given, out: await folderBeside(path, given.out, 'replay') };
  const { bundle, plan } = await openBundle(console, path, options);
  const target = await openTarget(console, options);
  const folder = await RunFolder.open(options.out, target, { command: 'replay', keepAll: options.keepAll });
  console.catchSignals();
  const repeat = options.repeat ?? repeatsOf(bundle.result);
  const start = performance.now();
  const ran = await runPlan(plan, new RunContext(target, console.signal), repeat).catch((error: unknown) => {
    if (!console.signal.aborted) throw error;
  });
  if (!ran) return conclude(console, options.out, folder.run(true));

  const recorded = bundle.result;
  const outcome = asRecorded(ran, recorded);
  const sourceHash = sourceHashWith(recorded, options);
  const replayed = resultOf(recorded, outcome, { sourceHash, durationMs: performance.now() - start });
  const result = await folder.add(replayed, plan, outcome.history);
  const found = recurrence(recorded.finding, outcome.verdict, outcome.unjudged);
  folder.notes.push(...departures(bundle, folder.run(false), result), ...accountOf(recorded, result, found));
  console.print(renderResult(result, { folder: options.out, server: target.info, colour: console.colour }));
  const code = await conclude(console, options.out, folder.run(false));
  const diedElsewhere = folder.run(false).scenarios.some(isSideResult);
  return options.gitBisect ? GIT_BISECT_CODES[found === 'absent' && diedElsewhere ? 'unknown' : found] : code;
}

function departures(bundle: Bundle, { server, machine }: Run, { models }: Result): string[] {
  const names = (list: Result['models']): string => list.map(({ name }) => name).join(', ');
  const prints = (list: Result['models']): string => list.map(({ fingerprint }) => fingerprint).join();
  const sameDevices = String(machine.devices ?? []) === String(bundle.machine.devices ?? []);
  return [
    server.fingerprint !== bundle.server.fingerprint &&
      `The server binary differs from the one that was recorded (${bundle.server.name}).`,
    prints(models) !== prints(bundle.result.models) &&
      `The model differs from the recorded one, ${names(bundle.result.models)}.`,
    machine.fingerprint !== bundle.machine.fingerprint &&
      `The ${sameDevices ? 'CPU' : 'device'} differs from the recorded one, ${machineOf(bundle.machine)}; drift may too.`,
    String(variablesOf(server)) !== String(variablesOf(bundle.server.variables ? bundle.server : server)) &&
      `The variables differ from the recorded ones, ${variablesOf(bundle.server).join(' ') || 'which were none'}.`,
  ].filter((note) => note !== false);
}

function accountOf(recorded: Result, result: Result, found: ReturnType<typeof recurrence>): string[] {
  const output = hasSameOutput(result, recorded) ? 'with the same output, bit for bit' : 'though not bit for bit';
  if (!recorded.finding) return result.status === 'passed' ? [`It passes as recorded, ${output}.`] : [];
  const fate = { present: `showed again, ${output}`, absent: 'did not show', unknown: 'could not be tried' }[found];
  return [`The recorded finding ${fate}.`];
}

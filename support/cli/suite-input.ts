// From the options of `run` and `compare` to a suite that is ready to run.
import { shortHashOf } from '../core/hash.js';
import { LIMITS } from '../core/limits.js';
import { type SuiteProgress, SuiteRun, type SuiteSetup } from '../gherkin/suite-run.js';
import { Suite } from '../gherkin/suite.js';
import { generated } from '../model/catalogue.js';
import type { Overrides } from '../plan/builder.js';
import { writeReports } from '../store/reports.js';
import { RunFolder } from '../store/run-folder.js';
import { readText } from '../store/text-file.js';
import type { Console } from './console.js';
import { Meter, timeLeft } from './meter.js';
import type { ServerOptions, SuiteFlags } from './options.js';
import { jobsFor, modelOption } from './target.js';

interface SuiteJob extends Pick<SuiteSetup, 'suite' | 'target' | 'known' | 'isSettled' | 'onResult'> {
  command: string;
  /** In a comparison: which build this is, and how many scenarios the other has yet to run. */
  side?: { role: string; leftOnOther: () => number };
}

export function loadSuite(console: Console, features: string[], flags: SuiteFlags, comparing = false): Promise<Suite> {
  const { tags, name, steps, shard, quick } = flags;
  return Suite.load({ features, tags, names: name, steps, shard, quick, comparing, cwd: console.surroundings.cwd });
}

export function overridesOf(console: Console, options: ServerOptions): Overrides {
  const { flags, tolerance, timeout: timeoutSeconds } = options;
  return { model: modelOption(console, options), flags, tolerance, timeoutSeconds };
}

export async function openSuiteRun(
  console: Console,
  options: ServerOptions & SuiteFlags,
  job: SuiteJob,
): Promise<SuiteRun> {
  const { suite, target, command, known, side } = job;
  const { out, keepAll, repeat } = options;
  const shard = suite.shard && { ...suite.shard, selectionHash: await shardHashOf(console, options, job) };
  const folder = await RunFolder.open(out, target, { command, known, keepAll, shard });
  console.catchSignals();
  // Whatever ends this process, the folder must not show an earlier run's verdict as this one's.
  const [jobs] = await Promise.all([
    jobsFor(target, options),
    writeReports(out, folder.run(true)),
    console.showProgress(),
  ]);
  const meter = new Meter(console);
  const onProgress: SuiteSetup['onProgress'] = (progress) =>
    progress ? meter.show(progressText(progress, side), progress.running.join('  ')) : console.progress('');
  const overrides = overridesOf(console, options);
  return new SuiteRun({ ...job, folder, jobs, overrides, repeat, signal: console.signal, onProgress });
}

/** The time is for both builds of a comparison, on the guess that they are equally fast. */
export function progressText({ done, total, msEach }: SuiteProgress, side?: SuiteJob['side']): string {
  const left = total - done + (side?.leftOnOther() ?? 0);
  const estimate =
    msEach === undefined || left === 0 ? '' : `; about ${timeLeft(msEach * left)}${side ? ' in all' : ''}`;
  return `${done}/${total} scenarios${side ? ` on the ${side.role}` : ''}${estimate}`;
}

/** Shards that were run on other features, models or settings are not parts of one run. Paths may differ between machines. */
async function shardHashOf(
  console: Console,
  options: ServerOptions & SuiteFlags,
  { suite, target, known }: SuiteJob,
): Promise<string> {
  const { flags, tolerance, repeat, steps } = options;
  const given = modelOption(console, options);
  const model = target.modelOf({ model: given ?? generated('default'), flags: [] }, flags);
  const isChosen = model.kind !== 'generated' || !target.info.launched;
  const models = isChosen && (await target.describe(model)).fingerprint;
  const stepFiles = await Promise.all(steps.map((path) => readText(path, LIMITS.storedBytes)));
  return shortHashOf([suite.shard?.selectionHash, suite.textsHash, stepFiles, flags, tolerance, repeat, models, known]);
}

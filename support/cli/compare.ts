import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';

import { Launcher } from '../backends/llama/launcher.js';
import { sharedLibrary } from '../backends/llama/libraries.js';
import type { Target } from '../backends/target.js';
import { SetupError } from '../core/errors.js';
import type { Run } from '../core/run.js';
import { count } from '../core/wording.js';
import { printable } from '../report/text.js';
import { compareRuns, requireUsableBase } from '../runs/compare.js';
import { BASE_FOLDER, copyBundles, isSameFolder, removeReports, writeReports } from '../store/reports.js';
import { prepareFolder } from '../store/run-folder.js';
import { conclude } from './conclude.js';
import type { Console } from './console.js';
import type { ServerOptions, SuiteFlags } from './options.js';
import { loadSuite, runSuite } from './run-suite.js';
import { openLauncher } from './target.js';

interface CompareOptions extends Omit<ServerOptions, 'server'>, SuiteFlags {
  base: string;
  head: string;
  sameOutput?: boolean;
}

interface SavedRun {
  saved: Run;
  folder: string;
}

export async function compare(console: Console, features: string[], options: CompareOptions): Promise<number> {
  // Everything that can be refused is, before the first scenario runs.
  const suite = await loadSuite(console, features, options);
  const source = (await readSavedBase(options)) ?? (await openLauncher(console, { ...options, server: options.base }));
  const headTarget = await openLauncher(console, { ...options, server: options.head });
  if (!('saved' in source)) refuseSharedCode(source, headTarget);
  await prepareFolder(options.out);
  await removeReports(options.out);

  // Scenarios are not printed as they end: until both runs are in, a finding may be an old one.
  const runOn = (role: string, target: Target, out: string, command: string): Promise<Run> => {
    console.print(
      printable(`Running ${count(suite.scenarios.length, 'scenario')} on the ${role}, ${target.info.name}`),
    );
    return runSuite(console, { ...options, out }, { suite, target, command, known: [], onResult: () => {} });
  };
  const baseOut = join(options.out, BASE_FOLDER);
  if ('saved' in source) console.print(printable(`The base is the saved run ${options.base}`));
  const base =
    'saved' in source
      ? await copyBundles(source.saved, () => source.folder, baseOut)
      : await runOn('base', source, baseOut, 'run');
  await writeReports(baseOut, base);
  if (console.signal.aborted) {
    console.warn('Stopped before the head was run, so nothing was compared.');
    return 3;
  }
  const head = await runOn('head', headTarget, options.out, 'compare');
  return conclude(console, options.out, head, { base, comparison: compareRuns(base, head, options) });
}

function refuseSharedCode(base: Launcher, head: Launcher): void {
  const library = sharedLibrary(base.libraries, head.libraries);
  if (library === undefined) return;
  throw new SetupError(
    `--base: ${base.info.name} and ${head.info.name} both load ${library}, so one build would be compared with itself. ` +
      "Give each a folder of its own, with that build's libraries in it.",
  );
}

/** Gives nothing if `--base` names a server. */
async function readSavedBase({ base, out, shard }: CompareOptions): Promise<SavedRun | undefined> {
  const file = base.endsWith('.json') ? base : join(base, 'run.json');
  if (file !== base && !existsSync(file)) return undefined;
  const saved = await (await import('../store/read.js')).readRun(file);
  requireUsableBase(saved, shard);
  const folder = dirname(file);
  // The next comparison would otherwise take this head for its base, and pass.
  if (join(folder, 'run.json') === join(file) && (await isSameFolder(folder, out))) {
    throw new SetupError(
      `--base: the results would overwrite the saved run in ${folder}. Give another folder with --out.`,
    );
  }
  return { saved, folder };
}

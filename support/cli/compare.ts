import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';

import type { Launcher } from '../backends/llama/launcher.js';
import { sharedLibrary } from '../backends/llama/libraries.js';
import { SetupError } from '../core/errors.js';
import { type Run, SOAK } from '../core/run.js';
import { printable } from '../report/text.js';
import { failuresIn, type Mode, requireUsableBase } from '../runs/compare.js';
import { NOTHING_SHOWN } from '../runs/exit-code.js';
import { readFailures, writeFailures } from '../store/kept-results.js';
import { prepareFolder, retire } from '../store/output.js';
import { BASE_FOLDER, copyBundles, isSameFolder, REPORT_FILES, writeReports } from '../store/reports.js';
import { type Base, type ComparedRuns, runBoth } from '../compare/batches.js';
import type { Caller } from '../compare/caller.js';
import { ComparedBuild, type Role } from '../compare/compared-build.js';
import { conclude } from './conclude.js';
import type { Console } from './console.js';
import { list } from './list.js';
import type { ServerOptions, SuiteFlags } from './options.js';
import { loadSuite, openSuiteRun, overridesOf } from './suite-input.js';
import { openLauncher } from './target.js';

interface CompareOptions extends Omit<ServerOptions, 'server'>, SuiteFlags, Mode {
  base: string;
  head: string;
  failFast?: boolean;
  freshBase?: boolean;
}

interface SavedRun {
  saved: Run;
  folder: string;
}

export async function compare(console: Console, features: string[], options: CompareOptions): Promise<number> {
  if (options.list) return list(console, features, options, true);
  // All the input is checked before the first scenario runs.
  const saved = await readSavedBase(options);
  // A base that `run` saved has no soaks, and by themselves they show nothing.
  const soaks = saved?.saved.scenarios.some(({ tags }) => tags.includes(SOAK)) ?? true;
  const suite = await loadSuite(console, features, options, soaks);
  const source = saved ?? (await openLauncher(console, { ...options, server: options.base }));
  const launcher = await openLauncher(console, { ...options, server: options.head });
  if (!('saved' in source)) {
    refuseSharedCode(source, launcher);
    launcher.earlierHelp = await source.probes.help();
  }
  await prepareFolder(options.out, REPORT_FILES);
  await retire(options.out, REPORT_FILES);

  const caller = { signal: console.signal, say: (line: string) => console.print(printable(line)) };
  const builds: Partial<Record<Role, ComparedBuild>> = {};
  const baseOut = join(options.out, BASE_FOLDER);
  const open = async (role: Role, target: Launcher, bases?: Base['results']): Promise<ComparedBuild> => {
    const [other, out, command] =
      role === 'base' ? (['head', baseOut, 'run'] as const) : (['base', options.out, 'compare'] as const);
    const leftOnOther = (): number => (saved ? 0 : suite.scenarios.length - (builds[other]?.results.size ?? 0));
    const job = { suite, target, command, known: [], side: { role, leftOnOther } };
    return (builds[role] = await ComparedBuild.open(caller, {
      role,
      suite,
      launcher: target,
      bases,
      surroundings: console.surroundings,
      settings: settingsOf(console, options),
      openRun: (hooks) => openSuiteRun(console, { ...options, out }, { ...job, ...hooks }),
    }));
  };
  const base = await openBase(caller, { ...options, out: baseOut }, source, open);
  const openHead = (): Promise<ComparedBuild> => open('head', launcher, base.results);
  const failedBefore = await readFailures(console.surroundings);
  let judged: ComparedRuns | undefined;
  try {
    judged = await runBoth(caller, options, { base, openHead, scenarios: suite.scenarios, failedBefore });
  } finally {
    await writeReports(baseOut, await base.record());
  }
  if (!judged) {
    console.warn('Stopped before the head was run, so nothing was compared.');
    return NOTHING_SHOWN;
  }
  const { head, against } = judged;
  const ran = new Set(head.scenarios.map(({ id }) => id));
  const failures = [...failuresIn(against.comparison), ...failedBefore.filter((id) => !ran.has(id))];
  if (failures.length + failedBefore.length > 0) await writeFailures(console.surroundings, failures);
  if (head.partial && !console.signal.aborted) head.notes.push('--fail-fast stopped it at the first failure.');
  if (!soaks && features.length === 0)
    against.comparison.warnings.push(
      'The saved base has no soaks, so none was run. A comparison saves its base with them.',
    );
  return conclude(console, options.out, head, { against });
}

/** Undefined with a step file, which may do anything. */
function settingsOf(console: Console, options: CompareOptions): object | undefined {
  const { steps, repeat, cleanExit } = options;
  return steps.length > 0 ? undefined : { ...overridesOf(console, options), repeat, cleanExit };
}

async function openBase(
  caller: Caller,
  options: CompareOptions,
  source: SavedRun | Launcher,
  open: (role: Role, launcher: Launcher) => Promise<ComparedBuild>,
): Promise<Base> {
  if ('saved' in source) {
    caller.say(`The base is the saved run ${options.base}`);
    const run = await copyBundles(source.saved, () => source.folder, options.out);
    const results = new Map(run.scenarios.map((result) => [result.id, result]));
    return { results, run: async () => {}, renew: async () => false, record: async () => run };
  }
  await retire(options.out, REPORT_FILES);
  const base = await open('base', source);
  // A kept result has a history only if it has a finding.
  if (!options.freshBase && !options.keepAll) await base.recall();
  return base;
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

import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';

import { comparisonSchema } from '../core/comparison.js';
import { SetupError } from '../core/errors.js';
import type { Run } from '../core/run.js';
import { DEFAULT_OUT } from '../core/run-files.js';
import { problemsOf, rowsOf } from '../report/row.js';
import { renderResult } from '../report/terminal.js';
import { compareRuns, type Mode } from '../runs/compare.js';
import { mergeRuns } from '../runs/merge.js';
import { isSideResult } from '../runs/side-results.js';
import { readJsonFile } from '../store/json-file.js';
import { prepareFolder } from '../store/output.js';
import { readRun } from '../store/read.js';
import { BASE_FOLDER, copyBundles, isSameFolder, REPORT_FILES, writeReports } from '../store/reports.js';
import { conclude } from './conclude.js';
import type { Console } from './console.js';

interface GivenRun {
  /** As the user gave it. */
  path: string;
  folder: string;
  run: Run;
}

export async function report(
  console: Console,
  paths: string[],
  options: { out?: string; flags: string[] },
): Promise<number> {
  if (options.flags.length > 0) {
    throw new SetupError('report starts no server, so it takes no flags after --. Leave them out.');
  }
  const sources = await readSources(paths);
  const out = options.out ?? defaultFolderOf(sources);
  const merged = merge(sources);
  await refuseOverwriting(sources, out);
  await prepareFolder(out, REPORT_FILES);
  const mode = await modeOf(sources);
  if (mode === undefined) {
    const run = await gather(merged, sources, out);
    const context = { folder: out, server: run.server, colour: console.colour };
    for (const { result } of problemsOf(rowsOf(run)))
      if (run.command === 'check' || !isSideResult(result)) console.print(renderResult(result, context));
    return conclude(console, out, run);
  }

  // These came from `compare`. Judged by themselves, the heads would be red for old faults.
  const bases = await readSources(sources.map(({ folder }) => join(folder, BASE_FOLDER)));
  // Every shard holds a copy of a saved base, which is a whole run already.
  const isCopy = bases.every(({ run }) => !run.shard && run.startedAt === bases[0]?.run.startedAt);
  const base = await gather(merge(isCopy ? bases.slice(0, 1) : bases), bases, join(out, BASE_FOLDER));
  await writeReports(join(out, BASE_FOLDER), base);
  const head = await gather(merged, sources, out);
  return conclude(console, out, head, { against: { base, comparison: compareRuns(base, head, mode) } });
}

async function readSources(paths: readonly string[]): Promise<GivenRun[]> {
  const sources: GivenRun[] = [];
  for (const path of paths) {
    const run = await readRun(path);
    sources.push({ path, run, folder: statSync(path).isDirectory() ? path : dirname(path) });
  }
  return sources;
}

/** One run is rendered again where it lies. */
function defaultFolderOf([first, ...others]: readonly GivenRun[]): string {
  return first && isRunFolder(first) && others.length === 0 ? first.folder : DEFAULT_OUT;
}

function isRunFolder({ path, folder }: GivenRun): boolean {
  return path === folder || basename(path) === 'run.json';
}

async function refuseOverwriting(sources: readonly GivenRun[], out: string): Promise<void> {
  if (sources.length < 2) return;
  for (const { path, folder } of sources.filter(isRunFolder)) {
    if (await isSameFolder(folder, out)) {
      throw new SetupError(`${path}: the merged run would overwrite this shard. Give another folder with --out.`);
    }
  }
}

/** How the comparisons were asked to judge; nothing if these are plain runs. */
async function modeOf(sources: readonly GivenRun[]): Promise<Mode | undefined> {
  const modes: (Mode | undefined)[] = [];
  for (const { path, folder, run } of sources) {
    const file = join(folder, 'compare.json');
    const isComparison = run.command === 'compare' && existsSync(file);
    const read = isComparison ? await readJsonFile(file, 'a comparison', comparisonSchema) : undefined;
    modes.push(read && { sameOutput: read.sameOutput, acceptChanges: read.acceptChanges });
    if (!isDeepStrictEqual(modes.at(-1), modes[0])) {
      throw new SetupError(
        `${path}: it and ${sources[0]?.path} differ in their command, in --same-output or in --accept-changes. Run every shard the same way.`,
      );
    }
  }
  return modes[0];
}

function merge(sources: readonly GivenRun[]): Run {
  return mergeRuns(
    sources.map(({ run }) => run),
    sources.map(({ path }) => path),
  );
}

function gather(merged: Run, sources: readonly GivenRun[], out: string): Promise<Run> {
  const folders = new Map(
    sources.flatMap(({ folder, run }) => run.scenarios.map((result) => [result, folder] as const)),
  );
  return copyBundles(merged, (result) => folders.get(result) ?? out, out);
}

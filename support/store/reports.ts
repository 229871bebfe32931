import { copyFile, lstat, realpath } from 'node:fs/promises';
import { join } from 'node:path';

import { publishAtomically } from '../cache/atomic.js';
import { SetupError } from '../core/errors.js';
import type { Result, Run } from '../core/run.js';
import { count } from '../core/wording.js';
import type { Against } from '../report/context.js';
import { renderHtml } from '../report/html/page.js';
import { renderJunit } from '../report/junit.js';
import { renderMarkdown } from '../report/markdown.js';
import { retire, writeOutput } from './output.js';

const RENDERERS = { 'junit.xml': renderJunit, 'summary.md': renderMarkdown, 'report.html': renderHtml };

/** Where a comparison keeps the base's run, inside its own folder. */
export const BASE_FOLDER = 'base';

export const REPORT_FILES = ['run.json', 'compare.json', 'check.json', ...Object.keys(RENDERERS)];

/** Writes a run's record and its reports. With a comparison, `run` is the head, and is judged by what got worse. */
export async function writeReports(folder: string, run: Run, against?: Against): Promise<void> {
  // The records go first: from them, the others can be rendered again.
  await retire(folder, ['compare.json']);
  await writeOutput(join(folder, 'run.json'), run);
  if (against) await writeOutput(join(folder, 'compare.json'), against.comparison);
  for (const [name, render] of Object.entries(RENDERERS))
    await writeOutput(join(folder, name), { run, against }, (shown) => render(shown.run, shown.against, folder));
}

/** Brings a run's bundles into `folder`, and gives the run without its mention of any that are gone. */
export async function copyBundles(run: Run, sourceOf: (result: Result) => string, folder: string): Promise<Run> {
  const scenarios: Result[] = [];
  let lost = 0;
  for (const result of run.scenarios) {
    const isKept = result.bundle === null || (await copyBundle(result.bundle, sourceOf(result), folder));
    if (!isKept) lost += 1;
    scenarios.push(isKept ? result : { ...result, bundle: null });
  }
  const notes =
    lost > 0 ? [`${count(lost, 'bundle')} could not be found beside run.json, and cannot be replayed.`] : [];
  return { ...run, scenarios, notes: [...run.notes, ...notes] };
}

export async function isSameFolder(first: string, second: string): Promise<boolean> {
  const [a, b] = await Promise.all([first, second].map((path) => realpath(path).catch(() => undefined)));
  return a !== undefined && a === b;
}

/** A run may be a stranger's artefact, so neither a path nor a link in it may lead out of its folder. */
async function copyBundle(bundle: string, source: string, folder: string): Promise<boolean> {
  if (!/^bundles\/[\w.-]+\.json$/.test(bundle)) {
    throw new SetupError(
      `${source}: its run names the bundle ${bundle}, which is not a file in bundles/. Run it again.`,
    );
  }
  const [parent, file] = await Promise.all(
    ['bundles', bundle].map((path) => lstat(join(source, path)).catch(() => undefined)),
  );
  if (!parent?.isDirectory() || !file?.isFile()) return false;
  if (await isSameFolder(source, folder)) return true;
  await publishAtomically(join(folder, bundle), (temporary) => copyFile(join(source, bundle), temporary));
  return true;
}

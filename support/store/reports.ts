import { join } from 'node:path';

import { writeAtomically } from '../cache/atomic.js';
import type { Run } from '../core/run.js';
import type { Against } from '../report/context.js';
import { renderHtml } from '../report/html/page.js';
import { renderJunit } from '../report/junit.js';
import { renderMarkdown } from '../report/markdown.js';

/** Writes a run's record and its reports. With a comparison, `run` is the head, and is judged by what got worse. */
export async function writeReports(folder: string, run: Run, options: { comparison?: Against } = {}): Promise<void> {
  // The record goes first: from it, the others can be rendered again.
  await writeAtomically(join(folder, 'run.json'), `${JSON.stringify(run, undefined, 2)}\n`);
  await writeAtomically(join(folder, 'junit.xml'), renderJunit(run, options.comparison));
  await writeAtomically(join(folder, 'summary.md'), renderMarkdown(run, options.comparison));
  await writeAtomically(join(folder, 'report.html'), renderHtml(run, options.comparison));
}

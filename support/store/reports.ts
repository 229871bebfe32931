import { join } from 'node:path';

import { writeAtomically } from '../cache/atomic.js';
import type { Run } from '../core/run.js';
import type { Against } from '../report/context.js';
import { renderJunit } from '../report/junit.js';

/** Writes a run's record and its reports. With a comparison, `run` is the head, and is judged by what got worse. */
export async function writeReports(folder: string, run: Run, options: { comparison?: Against } = {}): Promise<void> {
  // The record goes first: from it, the others can be rendered again.
  await writeAtomically(join(folder, 'run.json'), `${JSON.stringify(run, undefined, 2)}\n`);
  await writeAtomically(join(folder, 'junit.xml'), renderJunit(run, options.comparison));
}

import { exitCodeOf } from '../core/exit-code.js';
import type { Run } from '../core/run.js';
import { renderVerdict } from '../report/terminal.js';
import { writeReports } from '../store/reports.js';
import type { Console } from './console.js';

/** Writes a run's reports, prints its verdict, and returns its exit code. */
export async function conclude(console: Console, folder: string, run: Run): Promise<number> {
  await writeReports(folder, run);
  console.print(renderVerdict(run, { folder, colour: console.colour }));
  return exitCodeOf(run);
}

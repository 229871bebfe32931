import type { Run } from '../core/run.js';
import type { Against } from '../report/context.js';
import { renderComparison, renderResult, renderVerdict } from '../report/terminal.js';
import { comparisonExitCodeOf, exitCodeOf } from '../runs/exit-code.js';
import { isSideResult } from '../runs/side-results.js';
import { writeReports } from '../store/reports.js';
import type { Console } from './console.js';
import { tellGithub } from './github.js';

/** Writes a run's reports, prints its verdict, and returns its exit code. `against` makes it the head of a comparison. */
export async function conclude(
  console: Console,
  folder: string,
  run: Run,
  { against, verbose }: { against?: Against; verbose?: boolean } = {},
): Promise<number> {
  await writeReports(folder, run, against);
  await tellGithub(console, folder, run, against);
  const context = { folder, colour: console.colour, verbose };
  // Results of the run as a whole have not been printed yet. A check and a comparison print them in their own tables.
  const unshown = against || run.command === 'check' ? [] : run.scenarios.filter(isSideResult);
  for (const result of unshown) console.print(renderResult(result, context));
  console.print(
    against ? renderComparison(against.comparison, against.base, run, context) : renderVerdict(run, context),
  );
  return against ? comparisonExitCodeOf(against.comparison, run) : exitCodeOf(run);
}

// The console's account of `check`.
import type { Run } from '../core/run.js';
import { shorten } from '../core/wording.js';
import type { ReportContext } from './context.js';
import { requestsIn, TABLE_KEY, tableOf } from './requests.js';
import { MARKS, problemsOf, rowOf } from './row.js';
import { paint, renderResult } from './terminal.js';
import { columns, printable } from './text.js';

const MOST_ROWS = 50;
const MOST_ACCOUNTS = 20;

/** Each problem in full, and then the table. Of a long file, the rows that need attention. */
export function renderRequests(run: Run, context: ReportContext): string {
  const all = requestsIn(run);
  const urgency = ({ status }: (typeof all)[number]): number => (status === 'failed' ? 0 : status === 'passed' ? 2 : 1);
  const kept = new Set(all.toSorted((a, b) => urgency(a) - urgency(b)).slice(0, MOST_ROWS));
  const shown = all.filter((result) => kept.has(result));
  const [heading, ...lines] = columns(tableOf(shown, all).map((cells) => cells.map((cell) => shorten(cell, 48))));
  const table = [
    `  ${heading}`,
    ...shown.map((result, place) => {
      const { tone } = rowOf(result);
      return `${paint(MARKS[tone], tone, context)} ${printable(lines[place]!)}`;
    }),
    ...(all.length > shown.length ? [`  … and ${all.length - shown.length} more, in report.html and check.json`] : []),
    ...TABLE_KEY.map((line) => `  ${line}`),
  ];
  // That a check was cut short is said once, in its verdict.
  const problems = problemsOf(run.scenarios.map(rowOf)).filter(
    ({ result }) => !run.partial || result.status !== 'inconclusive',
  );
  const accounts = problems
    .slice(0, MOST_ACCOUNTS)
    .map(({ result }) => renderResult(result, { ...context, server: run.server }));
  const rest =
    problems.length > MOST_ACCOUNTS ? [`… and ${problems.length - MOST_ACCOUNTS} more, in full in report.html`] : [];
  return [...accounts, ...rest, table.join('\n'), ''].join('\n\n').replace(/\n$/, '');
}

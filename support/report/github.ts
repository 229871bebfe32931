import type { Result, Run } from '../core/run.js';
import { shorten } from '../core/wording.js';
import { accountOf } from './account.js';
import type { Against, ReportContext } from './context.js';
import { headlineOf } from './headline.js';
import { isChange, LABELS, problemsOf, type ReportRow, rowsOf, wordFor } from './row.js';
import { printable } from './text.js';

/** GitHub shows ten annotations of each level for a step, and drops the rest in silence. */
const MAX_PER_LEVEL = 10;
const MAX_MESSAGE_LENGTH = 4_000;

/** Gives a scenario's file as a path from the repository's root, or nothing if it is not in the repository. */
export type Locate = (result: Result) => string | undefined;

/** Workflow commands, one a line, for all that fails the command. Empty when nothing does. */
export function renderAnnotations(run: Run, against: Against | undefined, folder: string, locate: Locate): string {
  const problems = problemsOf(rowsOf(run, against));
  const { tone, title } = headlineOf(run, against?.comparison);
  if (problems.length === 0) return tone === 'good' ? '' : command('warning', { title: 'Lockstep' }, [title]);
  const errors = problems.filter((row) => row.tone === 'bad' || row.category === 'error');
  const warnings = problems.filter((row) => !errors.includes(row));
  const context = { folder, server: run.server };
  return [...annotate('error', errors, context, locate), ...annotate('warning', warnings, context, locate)].join('\n');
}

function annotate(level: string, rows: readonly ReportRow[], context: ReportContext, locate: Locate): string[] {
  const shown = rows.length > MAX_PER_LEVEL ? rows.slice(0, MAX_PER_LEVEL - 1) : rows;
  const lines = shown.map(({ result, category, changes }) => {
    const file = locate(result);
    const place: Record<string, string> = file === undefined ? {} : { file, line: String(result.line) };
    const title = shorten(`${isChange({ category }) ? LABELS[category] : wordFor(result)}: ${result.id}`, 200);
    return command(level, { ...place, title }, [...changes, ...accountOf(result, context)]);
  });
  const rest = rows.length - shown.length;
  return rest === 0
    ? lines
    : [...lines, command(level, { title: 'Lockstep' }, [`${rest} more are in the job summary.`])];
}

function command(level: string, properties: Record<string, string>, lines: readonly string[]): string {
  const pairs = Object.entries(properties).map(([name, value]) => `${name}=${encode(printable(value), /[%:,]/g)}`);
  const message = shorten(lines.map(printable).join('\n'), MAX_MESSAGE_LENGTH);
  return `::${level} ${pairs.join(',')}::${encode(message, /[%\n]/g)}`;
}

function encode(text: string, special: RegExp): string {
  return text.replace(special, (character) => encodeURIComponent(character));
}

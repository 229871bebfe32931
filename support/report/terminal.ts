import type { Change, Comparison } from '../core/comparison.js';
import type { Result, Run } from '../core/run.js';
import { shorten } from '../core/wording.js';
import { accountOf } from './account.js';
import type { ReportContext } from './context.js';
import { type Entry, MARKS, entriesOf, entryOf, problemsOf, wordFor } from './entry.js';
import { type Tone, caveatsOf, comparisonTallyOf, headlineOf, startsOf, tallyOf } from './headline.js';
import { duration, printable } from './text.js';

const COLOURS: Record<Tone, number> = { good: 32, bad: 31, unsure: 33, old: 35, quiet: 2 };
const WORD_COLUMN = 76;
const MAX_LISTED = 20;

/** One scenario as it ends: a line if all is well, and otherwise the whole account. There is no final newline. */
export function renderResult(result: Result, context: ReportContext): string {
  const entry = entryOf(result);
  if (entry.tone === 'bad' || entry.tone === 'unsure') return renderProblem(entry, context);
  if (result.status === 'passed') return titleOf(entry, '', context);
  const word = result.status === 'known' ? `known ${wordFor(result)}` : `unsupported: ${result.reason ?? ''}`;
  return titleOf(entry, shorten(word, 160), context);
}

/** The closing lines of a run. */
export function renderVerdict(run: Run, context: ReportContext): string {
  return closingOf(run, undefined, [`${tallyOf(run)} in ${duration(run.durationMs)}.`], context);
}

/** Each regression in full, the other differences a line each, and then the verdict. */
export function renderComparison(comparison: Comparison, base: Run, head: Run, context: ReportContext): string {
  const problems = problemsOf(entriesOf(head, { comparison, base }));
  const tallies = [`${comparisonTallyOf(comparison)}.`, `Base: ${tallyOf(base)}. Head: ${tallyOf(head)}.`];
  return [
    ...problems
      .filter(({ standing }) => standing !== 'changed')
      .map((entry) => renderProblem(entry, { ...context, server: head.server })),
    renderChanges('Fixed', comparison.fixes, ({ id, reason }) => `${id}: ${reason}`),
    renderChanges('Changed output', comparison.changedOutput, ({ id }) => id),
    closingOf(head, comparison, tallies, context),
  ]
    .filter((block) => block !== '')
    .join('\n\n');
}

function renderProblem(entry: Entry, context: ReportContext): string {
  const lines = [...entry.changes.map(printable), ...accountOf(entry.result, context)];
  return [titleOf(entry, wordFor(entry.result), context), ...lines.map((line) => `  ${line}`)].join('\n');
}

function renderChanges(title: string, changes: readonly Change[], describe: (change: Change) => string): string {
  if (changes.length === 0) return '';
  const lines = changes.slice(0, MAX_LISTED).map((change) => printable(`  ${describe(change)}`));
  const rest = changes.length > MAX_LISTED ? [`  … and ${changes.length - MAX_LISTED} more in compare.json`] : [];
  return [`${title}:`, ...lines, ...rest].join('\n');
}

function closingOf(run: Run, comparison: Comparison | undefined, tallies: string[], context: ReportContext): string {
  const { tone, title, subject } = headlineOf(run, comparison);
  const lines = [
    ...tallies,
    startsOf(run),
    ...caveatsOf(run, comparison),
    `Reports: ${context.folder.replace(/\/+$/, '')}/report.html, beside summary.md, junit.xml and run.json`,
  ].filter((line) => line !== undefined);
  const verdict = paint(printable(`${MARKS[tone]} ${title} (${subject})`), tone, context);
  return [verdict, ...lines.map((line) => `  ${printable(line)}`)].join('\n');
}

function titleOf({ result, tone }: Entry, word: string, context: ReportContext): string {
  const mark = paint(MARKS[tone], tone, context);
  const id = printable(result.id);
  return word === '' ? `${mark} ${id}` : `${mark} ${id.padEnd(WORD_COLUMN)} ${paint(printable(word), tone, context)}`;
}

function paint(text: string, tone: Tone, { colour }: ReportContext): string {
  return colour ? `\x1b[${COLOURS[tone]}m${text}\x1b[0m` : text;
}

import type { Comparison, Remark } from '../core/comparison.js';
import type { Finding } from '../core/finding.js';
import type { Result, Run } from '../core/run.js';
import { shorten } from '../core/wording.js';
import { nameOf } from '../runs/catalogue.js';
import { crashResult } from '../runs/side-results.js';
import { accountOf, commandsOf, excerptOf } from './account.js';
import { bugTallyOf } from './bugs.js';
import { type ChangeEntry, changeEntriesOf, HOW_TO_ACCEPT } from './changes.js';
import type { ReportContext } from './context.js';
import { caveatsOf, comparisonTallyOf, driftChangedText, fixedOf, headlineOf, racesOf, tallyOf } from './headline.js';
import {
  isChange,
  LABELS,
  MARKS,
  needsAttention,
  problemsOf,
  type ReportRow,
  rowOf,
  rowsOf,
  summaryOf,
  type Tone,
  wordFor,
} from './row.js';
import { duration, padded, printable } from './text.js';

const COLOURS: Record<Tone, number> = { good: 32, bad: 31, unsure: 33, old: 35, quiet: 2 };
const WORD_COLUMN = 76;
const MAX_LISTED = 20;
const MAX_FIXED = 3;

/** One scenario as it ends: a line if all is well, and otherwise the whole account. There is no final newline. */
export function renderResult(result: Result, context: ReportContext): string {
  const row = rowOf(result);
  if (needsAttention(row)) return renderProblem(row, context);
  if (result.status === 'passed') return titleOf(row, shorten(result.caveats?.join(' ') ?? '', 160), context);
  const bug = result.bugs ? `: ${nameOf(result.bugs[0]!)}` : '';
  const known = `known ${wordFor(result)}${driftChangedText(result) ? ', which changed the text' : ''}${bug}`;
  const word = result.status === 'known' ? known : `unsupported: ${result.reason ?? ''}`;
  return titleOf(row, shorten(word, 200), context);
}

/** A death that belongs to no scenario. */
export function renderCrash(finding: Finding, context: ReportContext): string {
  return renderResult(crashResult(finding, undefined), context);
}

/** The scenarios of one feature, in a line. It begins as their ids do. */
export function renderFeature(rows: readonly ReportRow[], context: ReportContext): string {
  const { id, feature } = rows[0]!.result;
  const { tone, tally } = summaryOf(rows);
  return lineOf(tone, shorten(`${id.split('/')[0]}: ${feature}`, WORD_COLUMN - 1), tally, context);
}

/** The closing lines of a run. */
export function renderVerdict(run: Run, context: ReportContext): string {
  return closingOf(run, undefined, [...bugTallyOf(run), `${tallyOf(run)} in ${duration(run.durationMs)}.`], context);
}

/** Each regression in full, the other differences a line each, and then the verdict. */
export function renderComparison(comparison: Comparison, base: Run, head: Run, context: ReportContext): string {
  const problems = problemsOf(rowsOf(head, { comparison, base }));
  const tallies = [`${comparisonTallyOf(comparison)}.`, `Base: ${tallyOf(base)}. Head: ${tallyOf(head)}.`];
  if (comparison.changedBehaviour.length > 0 && !comparison.acceptChanges) tallies.push(HOW_TO_ACCEPT);
  return [
    ...problems.filter((row) => !isChange(row)).map((row) => renderProblem(row, { ...context, server: head.server })),
    ...changeEntriesOf(comparison, head).map((entry) =>
      renderEntry(entry, comparison, { ...context, server: head.server }),
    ),
    renderChanges('Fixed', comparison.fixes),
    renderChanges('Less work', comparison.lessWork),
    renderChanges('Changed output', comparison.sameOutput ? comparison.changedOutput : []),
    closingOf(head, comparison, tallies, context),
  ]
    .filter((block) => block !== '')
    .join('\n\n');
}

function renderProblem(row: ReportRow, context: ReportContext): string {
  const lines = [...row.changes.map(printable), ...accountOf(row.result, context)];
  return [titleOf(row, wordFor(row.result), context), ...lines.map((line) => `  ${line}`)].join('\n');
}

function renderEntry(entry: ChangeEntry, { acceptChanges }: Comparison, context: ReportContext): string {
  const { title, result, remarks, steps, reason, difference } = entry;
  const lines = [
    `${result.id}${steps.length > 0 ? ', at its smallest:' : ''}`,
    ...steps.map((line) => `    ${line}`),
    reason,
    ...excerptOf(difference).map((line) => `    ${line}`),
    ...remarks,
    ...(steps.length > 0 ? commandsOf(result, context) : []),
  ];
  const heading = lineOf(acceptChanges ? 'old' : 'bad', title, LABELS.behaviour, context);
  return [heading, ...lines.map((line) => `  ${printable(line)}`)].join('\n');
}

function renderChanges(title: string, changes: readonly Remark[]): string {
  if (changes.length === 0) return '';
  const lines = changes
    .slice(0, MAX_LISTED)
    .flatMap(({ id, reason, difference }) => [
      `${id}: ${reason}`,
      ...excerptOf(difference).map((line) => `    ${line}`),
    ])
    .map((line) => printable(`  ${line}`));
  const rest = changes.length > MAX_LISTED ? [`  … and ${changes.length - MAX_LISTED} more in compare.json`] : [];
  return [`${title}:`, ...lines, ...rest].join('\n');
}

function closingOf(run: Run, comparison: Comparison | undefined, tallies: string[], context: ReportContext): string {
  const { tone, title, subject } = headlineOf(run, comparison);
  const fixed = fixedOf(run).map((entry) => `Fixed: ${entry}`);
  const isLong = fixed.length > MAX_FIXED && !context.verbose;
  const lines = [
    ...tallies,
    racesOf(run),
    ...caveatsOf(run, comparison),
    ...(isLong ? [`Fixed: ${fixed.length} known findings no longer occur. The reports list them.`] : fixed),
    `Reports: ${context.folder.replace(/\/+$/, '')}/report.html, beside summary.md, junit.xml and run.json`,
  ].filter((line) => line !== undefined);
  const verdict = paint(printable(`${MARKS[tone]} ${title} (${subject})`), tone, context);
  return [verdict, ...lines.map((line) => `  ${printable(line)}`)].join('\n');
}

function titleOf({ result, tone }: ReportRow, word: string, context: ReportContext): string {
  return lineOf(tone, result.id, word, context);
}

function lineOf(tone: Tone, subject: string, word: string, context: ReportContext): string {
  const start = `${paint(MARKS[tone], tone, context)} `;
  if (word === '') return start + printable(subject);
  return `${start}${padded(printable(subject), WORD_COLUMN)} ${paint(printable(word), tone, context)}`;
}

export function paint(text: string, tone: Tone, { colour }: ReportContext): string {
  return colour ? `\x1b[${COLOURS[tone]}m${text}\x1b[0m` : text;
}

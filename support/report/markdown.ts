import type { Remark } from '../core/comparison.js';
import type { Difference } from '../core/finding.js';
import type { Run } from '../core/run.js';
import { count, shorten } from '../core/wording.js';
import { nameOf } from '../runs/catalogue.js';
import { machineOf } from '../runs/machine.js';
import { commandsOf, excerptOf, lastWordsOf, placeOf, sentencesOf } from './account.js';
import { bugsOf, bugTallyOf, type MetBug } from './bugs.js';
import { type ChangeEntry, changeEntriesOf, HOW_TO_ACCEPT } from './changes.js';
import type { Against, ReportContext } from './context.js';
import {
  caveatsOf,
  comparisonTallyOf,
  fixedOf,
  headlineOf,
  LEADING_CAVEATS,
  limitsOf,
  racesOf,
  tallyOf,
} from './headline.js';
import { clip, code, fence } from './markdown-code.js';
import { requestsIn, TABLE_KEY, tableOf } from './requests.js';
import { isChange, LABELS, problemsOf, type ReportRow, rowsOf, type Tone, wordFor } from './row.js';
import { duration } from './text.js';

/** GitHub's limit for a comment. We count bytes, which are never fewer than its characters. */
const MAX_BYTES = 65_536;
/** The limits on lists and lines leave a good part of the room to the findings. */
const MAX_LIST_BYTES = 6_000;
const MAX_BUG_LIST_BYTES = 18_000;
const MAX_SENTENCES = 12;

const EMOJI: Record<Tone, string> = { good: '✅', bad: '❌', unsure: '⚠️', old: '➖', quiet: '➖' };

/**
 * For a pull request comment or a job summary: the verdict, each problem in full while there is room, then the rest.
 * That of a comparison holds only what needs a decision.
 */
export function renderMarkdown(run: Run, against?: Against, folder = '.'): string {
  const rows = rowsOf(run, against);
  const context = { folder, server: run.server };
  const problems = problemsOf(rows).filter((row) => !isChange(row));
  const changes = against ? changeEntriesOf(against.comparison, run) : [];
  const caveats = (against ? limitsOf(run, against.comparison) : caveatsOf(run)).map(prose);
  const later = problems.length + changes.length > 0 ? caveats.splice(LEADING_CAVEATS) : [];
  const opening = [...openingOf(run, against, caveats), ...requestTableOf(run)];
  const closing = [
    ...section('More notes', later, true),
    ...(against ? listsOfComparison(against) : listsOf(run, rows)),
  ];
  const room = MAX_BYTES - bytesOf([...opening, ...closing]) - MAX_LIST_BYTES - 200;
  const blocks = [
    ...problems.map((row) => ({
      text: renderProblem(row, context),
      line: `${code(row.result.id)} ${wordFor(row.result)}`,
    })),
    ...changes.map((entry) => ({ text: renderEntry(entry, against!, context), line: prose(entry.title) })),
  ];
  const shown = fitting(
    blocks.map(({ text }) => text),
    room,
  );
  const rest = blocks.slice(shown.length).map(({ line }) => line);
  const overflow = rest.length > 0 ? [`### ${rest.length} more, in full in report.html`, listOf(rest)] : [];
  return `${[...opening, ...shown, ...overflow, ...closing].join('\n\n')}\n`;
}

function openingOf(run: Run, against: Against | undefined, caveats: readonly string[]): string[] {
  const { tone, title } = headlineOf(run, against?.comparison);
  const tally = against
    ? `${code(against.base.server.name)} → ${code(run.server.name)}. ${comparisonTallyOf(against.comparison)}.`
    : `${code(run.server.name)}: ${tallyOf(run)}.`;
  const bugs = against ? [] : bugTallyOf(run).slice(-MAX_SENTENCES).map(prose);
  return [
    `## ${EMOJI[tone]} Lockstep: ${title}`,
    ...bugs,
    tally,
    ...(caveats.length > 0 ? [listOf(caveats, '> - ')] : []),
  ];
}

function requestTableOf(run: Run): string[] {
  const all = requestsIn(run);
  if (all.length === 0) return [];
  const [heading, ...rows] = tableOf(all, all).map((cells) => `| ${cells.map(cell).join(' | ')} |`);
  const shown = fitting(rows, MAX_LIST_BYTES);
  const rest = rows.length > shown.length ? [`… and ${rows.length - shown.length} more`] : [];
  return [
    [heading, heading!.replaceAll(/[^|]+/g, ' --- '), ...shown].join('\n'),
    ...rest,
    `<sub>${TABLE_KEY.join(' ')}</sub>`,
  ];
}

/** A bar ends a cell even inside a code span. */
function cell(text: string): string {
  return prose(text.replaceAll('|', '¦'));
}

function renderProblem({ result, category, tone, changes }: ReportRow, context: ReportContext): string {
  const { finding } = result;
  const label = finding && category !== 'failed' ? `${LABELS[category]}, ${finding.kind}` : wordFor(result);
  const sentences = [...sentencesOf(result), ...result.notes].filter((sentence) => sentence.trim() !== '');
  return [
    `### ${EMOJI[tone]} ${code(result.id)} (${label})`,
    [changes[0] && `**${prose(changes[0])}**`, prose(result.name), `· ${code(placeOf(result))}`].join(' ').trim(),
    listOf(sentences.slice(0, MAX_SENTENCES).map(prose)),
    diffOf(finding?.difference),
    diffOf(result.request?.change),
    fence('text', lastWordsOf(finding).map(clip)),
    fence('sh', commandsOf(result, context)),
  ]
    .filter((block) => block !== '')
    .join('\n\n');
}

function renderEntry(entry: ChangeEntry, { comparison }: Against, context: ReportContext): string {
  const { title, result, remarks, steps, reason, difference } = entry;
  return [
    `### ${EMOJI[comparison.acceptChanges ? 'old' : 'bad']} ${prose(title)}`,
    `${code(result.id)}${steps.length > 0 ? ', at its smallest:' : ''}`,
    fence('gherkin', steps),
    `**${prose(reason)}**`,
    diffOf(difference),
    listOf(remarks.map(prose)),
    fence('sh', steps.length > 0 ? commandsOf(result, context) : []),
  ]
    .filter((block) => block !== '')
    .join('\n\n');
}

function diffOf(difference: Difference | undefined): string {
  return fence(
    'diff',
    excerptOf(difference).map((line, side) => `${'-+'[side]} ${line}`),
  );
}

function listsOf(run: Run, rows: readonly ReportRow[]): string[] {
  const having = (wanted: ReportRow['category']): string[] =>
    rows
      .filter(({ result, category, tone }) => category === wanted && tone !== 'unsure' && !result.bugs)
      .map(({ result }) => {
        const { id, finding, reason, status } = result;
        const why = status === 'known' || !finding ? (reason ?? '') : finding.summary;
        return `${code(id)} ${finding ? `${finding.kind}: ` : ''}${prose(shorten(why, 160))}`;
      });
  return [
    ...section('Bugs', bugsOf(run).map(describeBug), false, MAX_BUG_LIST_BYTES),
    ...section('Known', having('known')),
    ...section('Unsupported', having('unsupported')),
    ...section('Fixed, and still on the known list', fixedOf(run).map(prose)),
    footerOf(run),
  ];
}

function describeBug({ bug, ids }: MetBug): string {
  const rest = ids.length > 1 ? ` and ${ids.length - 1} more` : '';
  return `${prose(nameOf(bug))}\n  - ${code(ids[0]!)}${rest}`;
}

function listsOfComparison({ comparison }: Against): string[] {
  const { fixes, changedOutput, changedBehaviour, sameOutput, acceptChanges } = comparison;
  const describe = ({ id, reason }: Remark): string => `${code(id)} ${prose(reason)}`;
  return [
    ...(changedBehaviour.length > 0 && !acceptChanges ? [prose(HOW_TO_ACCEPT)] : []),
    ...section('Changed output', sameOutput ? changedOutput.map(describe) : [], true),
    ...section('Fixed', fixes.map(describe)),
    '<sub>report.html, in the run folder, has every scenario and the old faults.</sub>',
  ];
}

function footerOf(run: Run): string {
  const facts = `${count(run.scenarios.length, run.command === 'check' ? 'request' : 'scenario')} in ${duration(run.durationMs)} on ${prose(machineOf(run.machine))}.`;
  const advice = 'The run folder holds the bundles, and report.html with every detail.';
  return `<sub>${[facts, racesOf(run), advice].filter(Boolean).join(' ')}</sub>`;
}

function section(title: string, items: readonly string[], isOpen = false, maxBytes = MAX_LIST_BYTES): string[] {
  if (items.length === 0) return [];
  return [
    `<details${isOpen ? ' open' : ''}><summary>${title} (${items.length})</summary>`,
    listOf(items, '- ', maxBytes),
    '</details>',
  ];
}

function listOf(items: readonly string[], bullet = '- ', maxBytes = MAX_LIST_BYTES): string {
  const lines = items.map((item) => bullet + item);
  const shown = fitting(lines, maxBytes);
  return [
    ...shown,
    ...(shown.length < lines.length ? [`${bullet}… and ${lines.length - shown.length} more`] : []),
  ].join('\n');
}

/** As many whole blocks as fit: a cut inside one could leave a fence open. */
function fitting(blocks: readonly string[], maxBytes: number): string[] {
  let used = 0;
  return blocks.filter((block) => (used += bytesOf([block])) <= maxBytes);
}

function bytesOf(blocks: readonly string[]): number {
  return blocks.reduce((sum, block) => sum + Buffer.byteLength(block) + 2, 0);
}

/**
 * Text as text. GitHub finds mentions, issue numbers, addresses and emoji names after it has undone escapes,
 * so a word that could be one goes in a code span, where it does not look.
 */
function prose(text: string): string {
  return clip(text.trim())
    .split(/( +)/)
    .map((word) =>
      /@|#\d|:\/\/|www\.|:\w+:|\$|GH-\d/i.test(word) ? code(word) : word.replace(/[\\`*_[\]<>&~|#!]/g, '\\$&'),
    )
    .join('')
    .replace(/^(\d*)([-+=.)])/, '$1\\$2');
}

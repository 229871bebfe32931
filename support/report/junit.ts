import type { Run } from '../core/run.js';
import { shorten } from '../core/wording.js';
import { accountOf, openingOf, sentencesOf } from './account.js';
import type { Against, ReportContext } from './context.js';
import { headlineOf } from './headline.js';
import { groupsOf, isChange, LABELS, type ReportRow, rowsOf, wordFor } from './row.js';
import { visible } from './text.js';

interface TestCase {
  suite: string;
  name: string;
  durationMs: number;
  outcome?: 'failure' | 'error' | 'skipped';
  type: string;
  message: string;
  lines: string[];
}

/**
 * JUnit has no word for a fault that is expected, or for a test that proved nothing. Neither passed, so both are
 * `skipped`, and the message begins with the true status. In a comparison, only what the change did is a failure.
 */
export function renderJunit(run: Run, against?: Against, folder = '.'): string {
  const cases = rowsOf(run, against).map((row) => caseOf(row, { folder, server: run.server }));
  const { tone, title } = headlineOf(run, against?.comparison);
  // Without this case, a run that was cut short or proved nothing would look green to whoever reads only this file.
  if (run.partial || (tone === 'unsure' && cases.every(({ outcome }) => outcome !== 'error'))) {
    const message = run.partial ? 'The run is partial: it was cut short before every scenario had ended.' : title;
    const name = 'the run reached a verdict';
    cases.push({ suite: 'Lockstep', name, durationMs: 0, outcome: 'error', type: 'inconclusive', message, lines: [] });
  }
  const suites = groupsOf(cases, ({ suite }) => suite).flatMap(suiteOf);
  const totals = attributes({ name: 'Lockstep', ...totalsOf(cases) });
  return ['<?xml version="1.0" encoding="UTF-8"?>', `<testsuites${totals}>`, ...suites, '</testsuites>', ''].join('\n');
}

function caseOf(row: ReportRow, context: ReportContext): TestCase {
  const { result, category, changes } = row;
  const outcome = outcomeOf(row);
  const sentences = [...changes.slice(0, 1), ...sentencesOf(result).slice(0, Math.max(1, openingOf(result).length))];
  if (category === 'known') sentences.unshift(result.reason ?? '');
  return {
    suite: result.feature,
    name: result.id,
    durationMs: result.durationMs,
    outcome,
    type: isChange(row) ? LABELS[category] : wordFor(result),
    message: shorten(`${LABELS[category]}: ${sentences.join(' ')}`, 500),
    lines: [...changes, ...(outcome ? accountOf(result, context) : [...result.evidence, ...result.notes])],
  };
}

function outcomeOf({ category, tone }: ReportRow): TestCase['outcome'] {
  if (tone === 'good') return undefined;
  if (tone === 'bad') return 'failure';
  return category === 'error' ? 'error' : 'skipped';
}

function suiteOf(cases: readonly TestCase[]): string[] {
  const skipped = cases.filter(({ outcome }) => outcome === 'skipped').length;
  const totals = attributes({ name: cases[0]!.suite, ...totalsOf(cases), skipped });
  return [`  <testsuite${totals}>`, ...cases.map(renderCase), '  </testsuite>'];
}

function renderCase({ suite, name, durationMs, outcome, type, message, lines }: TestCase): string {
  const open = `    <testcase${attributes({ classname: suite, name, time: seconds(durationMs) })}>`;
  const text = lines.map(escapeXml).join('\n');
  const output = text === '' ? '' : `<system-out>${text}</system-out>`;
  if (outcome === undefined) return `${open}${output}</testcase>`;
  if (outcome === 'skipped') return `${open}<skipped${attributes({ message })}/>${output}</testcase>`;
  return `${open}<${outcome}${attributes({ type, message })}>${text}</${outcome}></testcase>`;
}

function totalsOf(cases: readonly TestCase[]): Record<string, string | number> {
  return {
    tests: cases.length,
    failures: cases.filter(({ outcome }) => outcome === 'failure').length,
    errors: cases.filter(({ outcome }) => outcome === 'error').length,
    time: seconds(cases.reduce((sum, { durationMs }) => sum + durationMs, 0)),
  };
}

function attributes(values: Record<string, string | number>): string {
  return Object.entries(values)
    .map(([name, value]) => ` ${name}="${escapeXml(String(value))}"`)
    .join('');
}

/** Jenkins and GitLab attach whatever file a `[[ATTACHMENT|path]]` in the output names, so that is broken up too. */
function escapeXml(text: string): string {
  return visible(text)
    .replaceAll('[[ATTACHMENT|', '[[ATTACHMENT\\|')
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function seconds(milliseconds: number): string {
  return (milliseconds / 1000).toFixed(3);
}

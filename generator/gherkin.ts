// Writes outlines as Gherkin.
import type { Json } from '../support/core/json.js';
import { joinWords } from '../support/core/shell.js';
import { textOf } from '../support/core/written-json.js';

export type ExampleRow = Record<string, string | number>;

export interface Outline {
  name: string;
  tags?: string[];
  steps: string[];
  rows: ExampleRow[];
  /** Pairs that are known to fail, each by itself. */
  known?: ExampleRow[];
  exhaustive?: ExampleRow[];
}

export interface Feature {
  tags: string[];
  name: string;
  description: string[];
  background: string[];
  outlines: Outline[];
}

export const DRIFT_ASIDE = 'Then each answer is the same as alone, drift aside';
export const AS_PLAIN = 'Then each answer is the same as on a plain server, drift aside';
export const DECOYS = 'no answer depends on the other requests, where decoys can be used';
export const FORMER_NAMES = 'Given flags may go by their former names';
export const TOOK_PART = 'Then the set-up took part';
export const PREPARES = 'Given it only prepares the server';
export const SUPPORTED = 'Given the server supports it';
export const IN_TURN = 'When the requests are sent one after another';
export const TOGETHER = 'When the requests start together';
export const SEND = 'When the request is sent';

/** `fields` is JSON, or a column that holds it. */
export function tokenPrompt(ranges: string, fields?: string): string[] {
  return [`Given a prompt of the tokens "${ranges}"`, ...(fields ? [`Given it has ${fields}`] : [])];
}

/** It leaves a slot holding just this prompt, and is not judged. */
export function keptPrompt(ranges: string): string[] {
  return [...tokenPrompt(ranges, '{"n_predict": 1}'), PREPARES];
}

export function featureText({ tags, name, description, background, outlines }: Feature): string {
  const lines = [
    '# Written by "npm run generate". To change it, edit fixtures/llama-options.json or generator/.',
    ['@generated', ...tags].join(' '),
    `Feature: ${name}`,
    '',
    ...indented(1, description),
    ...(background.length > 0 ? ['', ...indented(1, ['Background:', ...indented(1, withAnd(background))])] : []),
    ...outlines.flatMap((outline) => indented(1, outlineLines(outline))),
  ];
  return `${lines.join('\n')}\n`;
}

export { jsonLine as json } from '../support/reproduce/json-text.js';

/** An id keeps only letters and digits, and must still tell -1 from 1. */
export function signed(value: Json): string {
  const text = textOf(value).replaceAll(/-(?=\d)/g, 'minus ');
  return /[a-z\d]/i.test(text)
    ? text
    : `empty ${Array.isArray(value) ? `list${value.length > 0 ? ' item' : ''}` : typeof value}`;
}

/** For a step that has them between double quotes. */
export function quoted(flags: string[]): string {
  return joinWords(flags).replaceAll('"', '\\"');
}

function outlineLines({ name, tags = [], steps, rows, known = [], exhaustive = [] }: Outline): string[] {
  const seen = new Set<string>();
  const isNew = (row: ExampleRow): boolean => !seen.has(JSON.stringify(row)) && Boolean(seen.add(JSON.stringify(row)));
  const tables: [string[], ExampleRow[]][] = [
    [['Examples:'], rows.filter(isNew)],
    [['Examples: Known to fail on some builds'], known.filter(isNew)],
    [['@exhaustive', 'Examples:'], exhaustive.filter(isNew)],
  ];
  const examples = tables.flatMap(([heading, body]) =>
    body.length > 0 ? ['', ...heading, ...indented(1, tableLines(body))] : [],
  );
  return examples.length > 0
    ? [
        '',
        ...(tags.length > 0 ? [tags.join(' ')] : []),
        `Scenario Outline: ${name}`,
        ...indented(1, [...withAnd(steps), ...examples]),
      ]
    : [];
}

function tableLines(rows: ExampleRow[]): string[] {
  const columns = Object.keys(rows[0]!);
  const cells = [
    columns,
    ...rows.map((row) => columns.map((name) => String(row[name]).replaceAll(/\\(?!")|\|/g, '\\$&'))),
  ];
  const widths = columns.map((_, column) => Math.max(...cells.map((line) => line[column]!.length)));
  return cells.map((line) => `| ${line.map((cell, column) => cell.padEnd(widths[column]!)).join(' | ')} |`);
}

/** Steps are put together from parts that each begin with their own keyword. */
function withAnd(steps: string[]): string[] {
  const keywordOf = (step = ''): string => step.split(' ')[0]!;
  return steps.map((step, place) =>
    keywordOf(step) === keywordOf(steps[place - 1]) ? step.replace(/^\w+/, 'And') : step,
  );
}

function indented(depth: number, lines: string[]): string[] {
  return lines.map((line) => line && '  '.repeat(depth) + line);
}

import { SetupError } from '../support/core/errors.js';
import { LIMITS } from '../support/core/limits.js';
import { type Beam, type BeamSearch, type CheckOf, SCORINGS } from '../support/core/plan.js';
import { shorten } from '../support/core/wording.js';
import type { DataTable } from '../support/gherkin/authoring.js';
import { isNumber, tidy, unescaped } from './values.js';

const ROWS = [
  'prompt',
  'prompt tokens',
  'width',
  'returned',
  'max tokens',
  'length penalty',
  'early stopping',
  'end tokens',
  'scoring',
];
const STOPPING_MODES = { true: true, false: false, never: 'never' } as const;
const MOST_TOKENS = 4096;
/** Beyond this, a length to that power is too large or too small for a score. */
const MOST_PENALTY = 20;

/** A row that is left out has transformers' default, or else the scenario's. */
export function searchOf(table: DataTable | string, defaults: Pick<BeamSearch, 'maxTokens' | 'cache'>): BeamSearch {
  const rows = new Map<string, string>();
  for (const [first = '', value, ...rest] of rowsOf(table)) {
    const name = tidy(first).toLowerCase();
    if (value === undefined || rest.length > 0)
      throw new SetupError('each row needs two cells, such as | width | 4 |.');
    if (!ROWS.includes(name))
      throw new SetupError(`a beam search has no row "${name}". Use one of: ${ROWS.join(', ')}.`);
    if (rows.has(name)) throw new SetupError(`the row "${name}" stands twice. Remove one.`);
    if (tidy(value) === '') throw new SetupError(`the row "${name}" is empty. Give it a value, or remove it.`);
    rows.set(name, value);
  }
  const read = <Value>(name: string, parse: (cell: string, what: string) => Value): Value | undefined =>
    rows.has(name) ? parse(tidy(rows.get(name)!), `"${name}"`) : undefined;
  if (rows.has('prompt') === rows.has('prompt tokens'))
    throw new SetupError('a beam search needs one prompt. Give either the row "prompt" or the row "prompt tokens".');
  const width = read('width', wholeNumberUpTo(LIMITS.waveRequests));
  if (width === undefined) throw new SetupError('a beam search needs a width. Add a row such as | width | 4 |.');
  const lengthPenalty = read('length penalty', numberOf) ?? 1;
  if (Math.abs(lengthPenalty) > MOST_PENALTY)
    throw new SetupError(
      `"length penalty" is ${lengthPenalty}. Use a number from -${MOST_PENALTY} to ${MOST_PENALTY}.`,
    );
  return {
    prompt: rows.has('prompt') ? unescaped(rows.get('prompt')!) : read('prompt tokens', tokensOf)!,
    width,
    returned: read('returned', wholeNumberUpTo(width, ', the width')) ?? width,
    maxTokens: read('max tokens', wholeNumberUpTo(MOST_TOKENS)) ?? Math.min(defaults.maxTokens, MOST_TOKENS),
    lengthPenalty,
    earlyStopping: STOPPING_MODES[read('early stopping', oneOf(['true', 'false', 'never'])) ?? 'false'],
    scoring: read('scoring', oneOf(SCORINGS)) ?? 'transformers',
    endTokens: read('end tokens', tokensOf),
    cache: defaults.cache,
  };
}

export function beamsOf(table: DataTable | string): Beam[] {
  return columnsOf(table, 'tokens', 'score').map(([tokens, score], row) => ({
    tokens: tokensOf(tokens, `"tokens" of beam ${row + 1}`),
    score: numberOf(score, `"score" of beam ${row + 1}`),
  }));
}

export function recordedTokensOf(table: DataTable | string): CheckOf<'recorded'>['tokens'] {
  return columnsOf(table, 'token', 'logprob').map(([token, logprob], row) => {
    const [id, another] = tokensOf(token, `"token" in row ${row + 1}`);
    if (another !== undefined) throw new SetupError(`row ${row + 1} holds several tokens. Give each a row of its own.`);
    return { id: id!, logprob: numberOf(logprob, `"logprob" in row ${row + 1}`) };
  });
}

function rowsOf(table: DataTable | string): string[][] {
  if (typeof table === 'string')
    throw new SetupError('this step takes a table, and has a doc string. See "lockstep steps".');
  return table.raw();
}

function columnsOf(table: DataTable | string, first: string, second: string): [string, string][] {
  const [header = [], ...rows] = rowsOf(table).map((cells) => cells.map(tidy));
  const [left, right] = [first, second].map((name) => header.findIndex((cell) => cell.toLowerCase() === name));
  if (header.length !== 2 || left === -1 || right === -1)
    throw new SetupError(`the table's first row must name its columns. Write it as | ${first} | ${second} |.`);
  if (rows.length === 0) throw new SetupError('the table has no row under its first, so it expects nothing. Add one.');
  return rows.map((cells) => [cells[left!]!, cells[right!]!]);
}

function tokensOf(cell: string, what: string): number[] {
  const words = cell.replace(/^\[ ?(.*?) ?\]$/, '$1').split(/ ?, ?| /);
  if (words.every((word) => /^\d{1,9}$/.test(word))) return words.map(Number);
  throw mistake(what, cell, 'Give token ids with spaces between them, such as 1 300 301');
}

function numberOf(cell: string, what: string): number {
  if (isNumber(cell) && Number.isFinite(Number(cell))) return Number(cell);
  throw mistake(what, cell, 'Use a number, such as -1.5');
}

function wholeNumberUpTo(most: number, why = ''): (cell: string, what: string) => number {
  return (cell, what) => {
    if (/^\d+$/.test(cell) && Number(cell) >= 1 && Number(cell) <= most) return Number(cell);
    throw mistake(what, cell, `Use a whole number from 1 to ${most}${why}`);
  };
}

function oneOf<const Choice extends string>(choices: readonly Choice[]): (cell: string, what: string) => Choice {
  return (cell, what) => {
    const choice = choices.find((each) => each.toLowerCase() === cell.toLowerCase());
    if (choice === undefined) throw mistake(what, cell, `Use one of: ${choices.join(', ')}`);
    return choice;
  };
}

function mistake(what: string, cell: string, fix: string): SetupError {
  return new SetupError(`${what} cannot be "${shorten(cell, 60)}". ${fix}.`);
}

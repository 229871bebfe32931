// Reads the numbers, texts and JSON that stand in a step or in a table's cell.
import { checkSeed } from '../support/backends/llama/request-defaults.js';
import { SetupError } from '../support/core/errors.js';
import { isObject, type JsonObject } from '../support/core/json.js';
import { parseJsonText } from '../support/core/json-text.js';
import { shorten } from '../support/core/wording.js';

export const NUMBER = /[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?/;
const NUMBER_WORDS = ['zero', 'one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine', 'ten'];
export const BETWEEN_ITEMS = /,? and |, ?/;
const LARGEST = 2 ** 31 - 1;

export function isNumber(text: string): boolean {
  return NUMBER.exec(text)?.[0] === text;
}

export function finiteNumber(text: string): number {
  if (isNumber(text) && Number.isFinite(Number(text))) return Number(text);
  throw new SetupError(`${shorten(text, 60)} cannot stand here. Use an ordinary number, such as 0.8.`);
}

export function wholeNumber(text: string, least: number, most = LARGEST): number {
  const value = isNumber(text) ? Number(text) : NUMBER_WORDS.includes(text) ? NUMBER_WORDS.indexOf(text) : NaN;
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new SetupError(`${shorten(text, 60)} cannot stand here. Use a whole number from ${least} to ${most}.`);
}

export function seedOf(text: string): number {
  if (text === '-1') {
    throw new SetupError(
      'the seed -1 tells the server to pick one at random. Use a whole number from 0 to 4294967294. For requests that should vary, end their step with "with different seeds", or "with no seed".',
    );
  }
  if (!isNumber(text)) return checkSeed(text === 'null' ? null : text.replace(/^"(.*)"$/, '$1'));
  if (!Number.isSafeInteger(Math.trunc(Number(text)))) {
    throw new SetupError(
      `the server would silently change the seed ${text} to a 32-bit integer. Use a whole number from 0 to 4294967294.`,
    );
  }
  return checkSeed(Number(text));
}

export function fieldsOf(text: string): JsonObject {
  const value = parseJsonText(text);
  if (!isObject(value)) throw new SetupError('this must be a JSON object, such as {"prompt": "Hello"}.');
  return value;
}

/** In a prompt or an expected text, these mean what they do in JSON. Any other backslash stands for itself, as in \frac. */
export function unescaped(text: string): string {
  return text.replaceAll(/\\(?:[\\nrt]|u[\da-fA-F]{4})/g, (escape) => JSON.parse(`"${escape}"`) as string);
}

/** Each quoted text of a list, read as Cucumber reads a {string}. */
export function textsOf(list: string): string[] {
  return [...list.matchAll(/"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/g)].map(([quoted]) =>
    quoted.slice(1, -1).replaceAll('\\"', '"').replaceAll("\\'", "'"),
  );
}

/** Text that was pasted from a page may hold odd spaces and a typographic minus. */
export function tidy(cell: string): string {
  return cell
    .replaceAll(/[\u200b\u2060\ufeff]/g, '')
    .replaceAll(/\s+/g, ' ')
    .replaceAll('−', '-')
    .trim();
}

import { defineParameterType } from '@cucumber/cucumber';

import { checkSeed } from '../backends/llama/request-defaults.js';
import { SetupError } from '../core/errors.js';
import { isObject, type JsonObject } from '../core/json.js';
import { parseJsonText } from '../core/json-text.js';
import { LIMITS } from '../core/limits.js';
import type { Variation } from '../core/plan.js';
import { splitWords } from '../core/shell.js';
import { STRICTNESS } from '../reproduce/phrases.js';

const NUMBER = /[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?/;
const LARGEST = 2 ** 31 - 1;

/** Each way to name a reference, with the variation that it stands for. */
const VARIATIONS: [RegExp, (value: string) => Variation][] = [
  [/alone/, () => ({})],
  [/without speculation/, () => ({ server: { speculation: null } })],
  [/without adapters/, () => ({ server: { adapters: null } })],
  [/without the projector/, () => ({ server: { projector: null } })],
  [/without the router/, () => ({ server: { router: null } })],
  [/without the flags/, () => ({ server: { flags: [] } })],
  [/with (\d+) threads?/, (value) => ({ server: { threads: wholeNumber(value, 1) } })],
  [/with (\d+) slots?/, (value) => ({ server: { slots: wholeNumber(value, 1, LIMITS.slots) } })],
  [/with (\d+) KV cache size/, (value) => ({ server: { context: wholeNumber(value, 1) } })],
  [/with a (unified|split) KV cache/, (value) => ({ server: { unifiedKv: value === 'unified' } })],
  [/with only the flags "(.*)"/, (value) => ({ server: { flags: splitWords(value.replaceAll('\\"', '"')) } })],
  [/with (\{.*\})/, (value) => ({ fields: parseFields(value) })],
];

export function defineParameterTypes(): void {
  const define = (name: string, regexp: RegExp, transformer: (text: string) => unknown): void =>
    defineParameterType({ name, regexp, transformer, useForSnippets: false });
  const named = VARIATIONS.map(([{ source }]) => source.replace('(', '(?:')).join('|');
  // These match any number, so that a wrong one gets a message of its own and is never rounded.
  define('count', NUMBER, (text) => wholeNumber(text, 1));
  define('size', NUMBER, (text) => wholeNumber(text, 0));
  define('limit', NUMBER, (text) => wholeNumber(text, -1));
  define('slots', NUMBER, (text) => wholeNumber(text, 1, LIMITS.slots));
  define('number', NUMBER, finiteNumber);
  define('seed', new RegExp(`${NUMBER.source}|"[^"]*"|null`), parseSeed);
  define('numbers', new RegExp(`${NUMBER.source}(?:(?:,? and |, )${NUMBER.source})*`), (text) =>
    text.split(/,? and |, /).map(finiteNumber),
  );
  define('path', /"[^"]+"|\S+/, (text) => text.replace(/^"(.*)"$/, '$1'));
  define('switch', /on|off/, (text) => text === 'on');
  define('fields', /\{.*\}/, parseFields);
  define('list', /\[.*\]/, parseJsonText);
  const strictness = new Map(Object.entries(STRICTNESS).map(([by, words]) => [words, by]));
  define('strictness', new RegExp([...strictness.keys()].join('|')), (text) => strictness.get(text));
  define('variation', new RegExp(`(?:${named})(?:, with \\{.*\\})?`), parseVariation);
}

/** In a prompt or an expected text, these mean what they do in JSON. Any other backslash stands for itself, as in \frac. */
export function unescaped(text: string): string {
  return text.replaceAll(/\\(?:[\\nrt]|u[\da-fA-F]{4})/g, (escape) => JSON.parse(`"${escape}"`) as string);
}

function parseFields(text: string): JsonObject {
  const value = parseJsonText(text);
  if (!isObject(value)) throw new SetupError('this must be a JSON object, such as {"prompt": "Hello"}.');
  return value;
}

function parseSeed(text: string): number {
  if (!/^[-+.\d]/.test(text)) return checkSeed(text === 'null' ? null : text.slice(1, -1));
  if (!Number.isSafeInteger(Math.trunc(Number(text)))) {
    throw new SetupError(
      `the server would silently change the seed ${text} to a 32-bit integer. Use a whole number from 0 to 4294967294.`,
    );
  }
  return checkSeed(Number(text));
}

function parseVariation(text: string): Variation {
  for (const [pattern, variation] of VARIATIONS) {
    const match = new RegExp(`^${pattern.source}(?:, with (?<fields>\\{.*\\}))?$`).exec(text);
    const fields = match?.groups?.fields;
    if (match) return { label: text, ...(fields && { fields: parseFields(fields) }), ...variation(match[1] ?? '') };
  }
  throw new SetupError(`"${text}" names no reference.`);
}

function finiteNumber(text: string): number {
  if (!Number.isFinite(Number(text))) throw new SetupError(`${text} is too large. Use an ordinary number.`);
  return Number(text);
}

function wholeNumber(text: string, least: number, most = LARGEST): number {
  const value = Number(text);
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new SetupError(`${text} cannot stand here. Use a whole number from ${least} to ${most}.`);
}

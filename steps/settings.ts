// Reads a request's settings from words, such as "seeds 1, 2 and 3 at temperature 0", or from a table's cells.
import { optionOf } from '../support/backends/llama/options.js';
import { TOKEN_LIMIT_FIELDS } from '../support/backends/llama/request.js';
import { MisplacedStep, SetupError, UnclearStep } from '../support/core/errors.js';
import type { Json, JsonObject } from '../support/core/json.js';
import { parseJsonText } from '../support/core/json-text.js';
import { LIMITS } from '../support/core/limits.js';
import { shorten } from '../support/core/wording.js';
import type { RequestQueue } from '../support/plan/queue.js';
import { TOKEN_LIMIT } from '../support/plan/settings.js';
import { BETWEEN_ITEMS, fieldsOf, finiteNumber, isNumber, NUMBER, seedOf, wholeNumber } from './values.js';

export interface Settings {
  /** The same for each request. */
  shared: JsonObject;
  /** Another for each request: the values that are listed, or else seeds that no request has had. */
  varied?: { name: string; values?: Json[] };
  /** Fields that were written as JSON, where a null leaves one out. */
  json: JsonObject;
}

const ALIASES: Record<string, string> = {
  seeds: 'seed',
  slot: 'id_slot',
  temp: 'temperature',
  temperatures: 'temperature',
  token_limit: TOKEN_LIMIT,
  token_limits: TOKEN_LIMIT,
  ...Object.fromEntries(TOKEN_LIMIT_FIELDS.map((field) => [field, TOKEN_LIMIT])),
};

const WHOLE = `${NUMBER.source}(?![\\w.]| max tokens)`;
const ITEM = new RegExp(
  `^(?:the |an? )?(?:${[
    '(?<fresh>different seeds?(?: each)?)',
    '(?<seedless>(?:no|without a) seed)',
    'same seed(?! \\S*\\d| of)',
    `(?<limit>${NUMBER.source}) max tokens(?: to predict)?`,
    '(?:same |different |fixed )?(?<name>max tokens|token limits?|(?:top|min) [kp]|[a-z][\\w-]*)(?: of | set to | ?= ?| )(?:' +
      `(?<from>\\d+) to (?<to>\\d+)|(?<numbers>${WHOLE}(?:(?:,? and |, ?)${WHOLE})*)|(?<value>"(?:[^"\\\\]|\\\\.)*"|true|false|null|[-+.\\d]\\S*))`,
    '(?<json>\\{.*\\})',
  ].join('|')})(?:$|,? (?:(?:and )?(?:with|at|on|in)|and) |, | (?=without))`,
);

export function settingsIn(text: string, requests: RequestQueue): Settings {
  const settings: Settings = { shared: {}, json: {} };
  const given = new Set<string>();
  const give = (name: string, values?: Json[]): void => {
    if (given.has(name)) throw new SetupError(`the ${name} is given twice. Remove one.`);
    given.add(name);
    if (values?.length === 1) settings.shared[name] = values[0]!;
    else if (settings.varied) throw new SetupError('only one setting of a step can have several values. Use a table.');
    else settings.varied = { name, ...(values && { values }) };
  };
  for (let rest = text; rest !== '';) {
    const item = ITEM.exec(rest);
    if (!item) {
      throw new UnclearStep(
        `"${shorten(rest, 80)}" is not a setting. Write it like "seed 42", "seeds 1, 2 and 3", "different seeds", "no seed", "temperature 0", "16 max tokens" or {"top_k": 5}.`,
      );
    }
    rest = rest.slice(item[0].length);
    const { fresh, seedless, limit, name: written, from, to, numbers, value, json } = item.groups!;
    if (fresh) give('seed');
    if (limit) give(TOKEN_LIMIT, [valueOf(TOKEN_LIMIT, limit)]);
    if (seedless || json) settings.json = { ...settings.json, ...(json ? fieldsOf(json) : { seed: null }) };
    if (!written) continue;
    const name = settingNamed(written, requests);
    const texts = from ? range(from, to!) : (numbers?.split(BETWEEN_ITEMS) ?? [value!]);
    give(
      name,
      texts.map((each) => valueOf(name, each)),
    );
  }
  return settings;
}

/** The field that these words stand for. */
export function settingNamed(words: string, requests: RequestQueue): string {
  if (requests.vouchedFor.has(words)) return words;
  const field = words.toLowerCase().replaceAll(/[ -]/g, '_');
  if (Object.hasOwn(ALIASES, field)) return ALIASES[field]!;
  requests.requireKnown(field);
  return field;
}

/** The server passes over a value of the wrong type, so a setting that takes a number or a switch gets nothing else. */
export function valueOf(name: string, text: string): Json {
  if (name === 'seed') return seedOf(text);
  if (name === TOKEN_LIMIT) return wholeNumber(text, -1);
  const { values = [], edges = [], default: usual } = optionOf(name) ?? {};
  const types = new Set([...values, ...edges, ...(usual === undefined ? [] : [usual])].map((each) => typeof each));
  const takesOnly = (type: string): boolean => [...types].join() === type;
  if (isNumber(text) && !takesOnly('boolean')) return finiteNumber(text);
  if (takesOnly('number')) throw new SetupError(`${name} cannot be "${shorten(text, 60)}". Use a number, such as 0.8.`);
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === 'true';
  if (takesOnly('boolean')) throw new SetupError(`${name} cannot be "${shorten(text, 60)}". Use true or false.`);
  return /^["[{]/.test(text) ? parseJsonText(text) : text;
}

/** The worded settings of each of so many requests. */
export function spread({ shared, varied }: Settings, amount: number, requests: RequestQueue): JsonObject[] {
  if (amount > LIMITS.waveRequests)
    throw new SetupError(`a wave holds at most ${LIMITS.waveRequests} requests. Send them in several waves.`);
  if (varied && !varied.values && amount === 1)
    throw new MisplacedStep(
      'different seeds need several requests. Say how many, as in: 4 prompts "Hi" with different seeds',
    );
  if (varied?.values && varied.values.length !== amount) {
    throw new MisplacedStep(
      `${varied.values.length} values of the ${varied.name} are for as many requests, and this step has ${amount}. Give one for each.`,
    );
  }
  return Array.from({ length: amount }, (_, place) => ({
    ...shared,
    ...(varied && { [varied.name]: varied.values?.[place] ?? requests.freshSeed() }),
  }));
}

function range(from: string, to: string): string[] {
  const first = wholeNumber(from, 0);
  const last = wholeNumber(to, first + 1, first + LIMITS.waveRequests - 1);
  return Array.from({ length: last - first + 1 }, (_, place) => String(first + place));
}

// Where secrets stand in what a user gives us. core/secrets.ts masks each from the moment that it is noted here.
import { asObject } from '../../core/json.js';
import { keepSecret } from '../../core/secrets.js';
import { optionOf, OPTIONS } from './options.js';

/** A value under such a name is a secret wherever it stands. */
const TELLING_NAME =
  /api[-_]?key|authoriz|(^|[-_])auth([-_]|$)|cookie|secret|passw|credential|(access|auth|bearer|session|refresh|security|api|hf)[-_]?(key|token)$/i;
/** In a header, a query or a variable, these are too. In a body they may be the model's business. */
const LIKELY_NAME = /(key|token|sig|signature|jwt|pass|pwd|session|auth)$/i;
/** In those places, any long word of letters and digits is a secret too, unless it is known to be a label. */
const KEY_SHAPE = /^(?=.*\d)(?=.*[a-z])[\w+=.-]{16,}$|^(sk|hf)[-_]\S+$|^(Bearer|Basic) \S+$/i;
const LABEL_NAME = /(model|version|beta|id|agent|type)$/i;
const NAMED_VALUES = /headers$|query$/i;
/** These are for the model, and a bundle must replay them as they are. */
const CONTENT = /^(messages|prompt|input|content|system|instructions|tools|response_format|json_schema|grammar)$/;

const SECRET_FLAGS = OPTIONS.flatMap(({ secret, flags = [] }) => (secret ? flags : []));
const FLAG_IN_TEXT = new RegExp(
  String.raw`(${SECRET_FLAGS.join('|').replaceAll(/\b-/g, '[-_]')})[ =]+(?:\\?"([^"\\\n]+)|'([^'\n]+)|([^\s"'\\]+))`,
  'g',
);
const FIELD_IN_TEXT = /"([\w-]{1,64})"\s*:\s*"([^"\\\n]+)"/g;
const HEADER_IN_TEXT = /header "([\w-]+): *([^"\n]+)"/g;
const QUERY_IN_TEXT = /[?&]([\w.-]{1,64})=([^&\s"']+)/g;
const PASSWORD_IN_ADDRESS = /:\/\/([^\s/:@]{0,256}):([^\s/@]{1,256})@/g;

/** Takes a command line, a plan, a request, or text that holds any of those. */
export function noteSecretsIn(value: unknown): void {
  if (typeof value === 'string') return noteInText(value);
  if (typeof value !== 'object' || value === null) return;
  for (const [key, item] of Object.entries(value) as [string, unknown][]) {
    const flag: unknown = Array.isArray(value) && value[Number(key) - 1];
    if (typeof item === 'string' && typeof flag === 'string' && optionOf(flag)?.secret) noteList(flag, item);
    else if (typeof item === 'string' && TELLING_NAME.test(key)) note(key, item);
    else if (NAMED_VALUES.test(key)) noteSecretsAmong(asObject(item));
    else if (!CONTENT.test(key)) noteSecretsIn(item);
  }
}

/** Takes headers, variables or the parts of a query. */
export function noteSecretsAmong(values: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(values)) {
    if (typeof value !== 'string') continue;
    const isShaped = KEY_SHAPE.test(value) && !LABEL_NAME.test(name);
    if (isShaped || TELLING_NAME.test(name) || LIKELY_NAME.test(name)) note(name, value);
    else noteInText(value);
  }
}

function noteInText(text: string): void {
  for (const [, flag, ...forms] of text.matchAll(FLAG_IN_TEXT)) noteList(flag!, forms.join(''));
  for (const [, name, value] of text.matchAll(FIELD_IN_TEXT)) if (TELLING_NAME.test(name!)) note(name!, value!);
  for (const [, name, value] of text.matchAll(HEADER_IN_TEXT)) noteSecretsAmong({ [name!]: value });
  for (const [pair, name, value] of text.matchAll(QUERY_IN_TEXT)) {
    noteSecretsAmong({ [name!]: value });
    noteSecretsAmong(Object.fromEntries(new URLSearchParams(pair.slice(1))));
  }
  for (const [, user, password] of text.matchAll(PASSWORD_IN_ADDRESS)) note(user!, password!);
}

function noteList(flag: string, keys: string): void {
  for (const key of [keys, ...keys.split(',')]) note(flag, key);
}

/** An outline's placeholder is no secret, and neither is a word such as "Bearer" that stands before the key. */
function note(name: string, value: string): void {
  if (!/^<[^<>]*>$/.test(value)) keepSecret(value.replace(/^(Bearer|Basic|Token) /i, ''), name);
}

// The requests in a log: JSON that wraps them, as LiteLLM and most proxies write it, or JSON after a line's opening words.
import { knownRouteIn, routeFor } from '../backends/llama/request.js';
import { SetupError } from '../core/errors.js';
import { asArray, asObject, asString, isObject, type Json, type JsonObject, parseJson } from '../core/json.js';
import { parseJsonText } from '../core/json-text.js';
import type { Piece } from './json-lines.js';

/** A log has these beside a request, and no request has them. */
const LOG_FIELD =
  /^(@?timestamp|ts|time(_\w+)?|(start|end)_?time|date|level|msg|status(_code)?|response|usage|call_type|model_parameters|optional_params|latency\w*|duration\w*|request_id|litellm_\w+)$/i;
const REPLY_FIELD = /^(choices|tokens_predicted|stop_reason|timings)$/;
const ADDRESS_FIELD = /url|uri|path|route|endpoint|^request(_line)?$/i;
const NO_REQUEST_INSIDE = /^(resp|output|result|error|metadata|headers|messages|prompt|tools)/i;
const INPUT_FIELD = /\\?"(messages|prompt|input|input_prefix|query)\\?"\s*:/;
/** Words, and then JSON. */
const WORDED_LINE = /^(?![#"\s]|\/\/|\[\s*["{])[^{\n]*\w[^{\n]*\{/m;

export type Logged = { url?: string; body: JsonObject };

export function isLogRecord(value: JsonObject): boolean {
  return Object.keys(value).some((field) => LOG_FIELD.test(field));
}

export function isBody(value: JsonObject): boolean {
  return routeFor(value) !== undefined && !isObject(value.input);
}

/** Undefined unless some line has words before a request. An indented line goes on with the one before it. */
export function logPiecesOf(text: string): Piece[] | undefined {
  if (!WORDED_LINE.test(text)) return undefined;
  const records = text.split(/\n(?=[^\s}\]])/);
  if (!records.some((record) => WORDED_LINE.test(record) && INPUT_FIELD.test(record))) return undefined;
  let next = 1;
  return records.map((record): Piece => {
    const line = next;
    next += record.split('\n').length;
    return { line, read: () => loggedIn(record).map((value) => ({ value, line, number: line })) };
  });
}

function loggedIn(record: string): Logged[] {
  const start = record.indexOf('{');
  if (start < 0 || !INPUT_FIELD.test(record) || /response/i.test(record.slice(0, start))) return [];
  const value = parseJsonText(jsonIn(record) ?? record.slice(start));
  return [requestIn(value, knownRouteIn(record.slice(0, start))) ?? []].flat();
}

/** `url` is the route that the nearest wrapper names. */
export function requestIn(value: Json, url?: string): Logged | undefined {
  if (typeof value === 'string') {
    const inner = INPUT_FIELD.test(value) ? jsonIn(value) : undefined;
    return inner === undefined ? undefined : requestIn(parseJsonText(inner), url);
  }
  if (!isObject(value) || Object.keys(value).some((field) => REPLY_FIELD.test(field))) return undefined;
  const entries = Object.entries(value);
  const addresses = entries.flatMap(([field, each]) => (ADDRESS_FIELD.test(field) && asString(each)) || []);
  const route =
    addresses
      .filter((each) => !each.includes('{'))
      .map(knownRouteIn)
      .find(Boolean) ?? url;
  for (const [field, inner] of isBody(value) && !isLogRecord(value) ? [] : entries) {
    const found = NO_REQUEST_INSIDE.test(field) ? undefined : requestIn(inner, route);
    if (found) return found;
  }
  if (isBody(value)) return { ...(route && { url: route }), body: bodyOf(value) };
  const cut = entries.find(([field, each]) => /body|request/i.test(field) && INPUT_FIELD.test(asString(each) ?? ''));
  if (cut)
    throw new SetupError(`the request in "${cut[0]}" is cut off. Have the log keep whole bodies, or remove this line.`);
  return undefined;
}

/** Between the outermost braces, as it stands or with its quotes escaped. */
function jsonIn(text: string): string | undefined {
  const braced = text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1);
  return [braced, asString(parseJson(`"${braced}"`)) ?? ''].find((each) => parseJson(each) !== undefined);
}

function bodyOf(record: JsonObject): JsonObject {
  const parameters = record.model_parameters ?? record.optional_params;
  if (parameters === undefined && record.call_type === undefined) {
    const body = { ...record };
    for (const field of Object.keys(body)) if (LOG_FIELD.test(field) || ADDRESS_FIELD.test(field)) delete body[field];
    return body;
  }
  // LiteLLM keeps the settings apart, and every kind of input under "messages".
  const { model, messages = record.input ?? record.prompt ?? [] } = record;
  if (/redacted-by-litellm|litellm_truncated/.test(JSON.stringify(messages)))
    throw new SetupError(
      'LiteLLM left the text of this request out of its log. Have it log whole messages, or use "lockstep record".',
    );
  const { extra_body: extra, max_retries: _retries, ...settings } = asObject(parameters);
  const kind = asString(record.call_type) ?? '';
  const text = asObject(asArray(messages)[0]).content ?? messages;
  const input: JsonObject = /embed/.test(kind)
    ? { input: text }
    : /text_completion/.test(kind)
      ? { prompt: text }
      : { [/responses/.test(kind) ? 'input' : 'messages']: messages };
  return { ...(model && { model }), ...input, ...settings, ...asObject(extra) };
}

// A user's own requests: bare bodies, the lines of a batch file or a log, or curl commands.
import { kindOf, routeFor } from '../backends/llama/request.js';
import { noteSecretsIn } from '../backends/llama/secrets.js';
import { SetupError } from '../core/errors.js';
import { isObject, type Json } from '../core/json.js';
import { parseJsonText } from '../core/json-text.js';
import { LIMITS, ROUTE } from '../core/limits.js';
import type { Request } from '../core/plan.js';
import type { OwnRequest } from '../core/own-requests.js';
import { count, shorten } from '../core/wording.js';
import { jsonText, memberText } from '../core/written-json.js';
import { curlPiecesOf } from './curl.js';
import { jsonPiecesOf, type Listed, requireFew, takeAll } from './json-lines.js';
import { isBody, isLogRecord, logPiecesOf, requestIn } from './logs.js';
import { readText } from './text-file.js';

const KINDS = 'completions, chats, embeddings or reranking';
const EXAMPLE = '{"messages": [{"role": "user", "content": "Hello"}], "seed": 1}';

/** `notes` says what of the file held no request. */
export async function readRequests(path: string): Promise<{ entries: OwnRequest[]; notes: string[] }> {
  const text = await readText(path, LIMITS.requestsBytes);
  const pieces = curlPiecesOf(text) ?? logPiecesOf(text) ?? jsonPiecesOf(path, text);
  const read = entryReader();
  const passedOver: number[] = [];
  const watched = pieces.map(({ line, read: list }) => ({
    line,
    read: () => {
      const listed = list();
      if (listed.length === 0) passedOver.push(line);
      return listed;
    },
  }));
  const entries = takeAll(path, watched, (listed) => {
    const value = unwrapped(listed.value);
    if (value === undefined) passedOver.push(listed.line);
    return value === undefined ? [] : read({ ...listed, value });
  }).flat();
  requireFew(path, entries.length);
  const lines = `${count(passedOver.length, 'line')} (${shorten(passedOver.join(', '), 80)})`;
  const notes = passedOver.length > 0 ? [`Passed over in ${path}, with no request for ${KINDS}: ${lines}.`] : [];
  return { entries: counted(path, entries), notes };
}

/** A log's record becomes the line of a batch file. Undefined for one that tells of something else. */
function unwrapped(value: Json): Json | undefined {
  if (!isObject(value)) return value;
  const isLogged = isLogRecord(value);
  if (!isLogged && (isBody(value) || isObject(value.body) || isObject(value.params))) return value;
  const found = requestIn(value);
  if (found) return { ...(value.custom_id !== undefined && { custom_id: value.custom_id }), ...found };
  return isLogged ? undefined : value;
}

/** The same, for those that a program holds. `name` stands for the file. */
export function requestsFrom(values: readonly object[], name: string): OwnRequest[] {
  requireFew(name, values.length);
  const read = entryReader();
  const entries = values.map((value, place) => {
    try {
      return read({ value: asSent(value), line: place + 1, number: place + 1 });
    } catch (error) {
      throw error instanceof SetupError ? new SetupError(`${name}[${place}]: ${error.message}`) : error;
    }
  });
  return counted(name, entries);
}

function counted(name: string, entries: OwnRequest[]): OwnRequest[] {
  if (entries.length === 0)
    throw new SetupError(`${name}: holds no request for ${KINDS}. Write one a line, such as ${EXAMPLE}`);
  return entries;
}

/** A BigInt is sent as its digits. */
function asSent(value: unknown): Json {
  try {
    return parseJsonText(jsonText(value));
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new SetupError('it holds itself, or is nested without end, so it has no JSON. Give plain data.');
  }
}

function entryReader(): (listed: Listed) => OwnRequest {
  const lines = new Map<string, number>();
  return ({ value, line, number }) => {
    noteSecretsIn(value);
    if (!isObject(value))
      throw new SetupError(
        `${shorten(JSON.stringify(value), 40)} is not a request. Write an object, such as ${EXAMPLE}`,
      );
    const { custom_id: name = number, method = 'POST', url, ...rest } = value;
    if (typeof name === 'object' || typeof name === 'boolean' || name === '')
      throw new SetupError('"custom_id" is not a name. Give it some text, or leave it out.');
    if (typeof method !== 'string' || method.toUpperCase() !== 'POST')
      throw new SetupError(
        `the method is ${JSON.stringify(method)}, and only POST can be checked. Remove this request.`,
      );
    const id = typeof value.custom_id === 'number' ? memberText(value, 'custom_id') : String(name);
    if (lines.has(id))
      throw new SetupError(
        `${JSON.stringify(id)} also names the request on line ${lines.get(id)}. Give each a "custom_id" of its own.`,
      );
    lines.set(id, line);
    // Anthropic's batches call the body "params".
    const request =
      'params' in rest ? requestOf(rest.params, url ?? '/v1/messages') : requestOf(rest.body ?? rest, url);
    return { id, line, request };
  };
}

function requestOf(body: Json | undefined, url: Json | undefined): Request {
  if (!isObject(body))
    throw new SetupError(`its body is not an object. Write one with no quotes around it, such as ${EXAMPLE}`);
  const implied = routeFor(body);
  if (implied === undefined && url === undefined)
    throw new SetupError(
      'this has no "messages", "prompt" or "input", so nothing shows its route. Add one, or write {"url": ROUTE, "body": BODY}.',
    );
  // Only the path of an address counts, so a file never chooses the server.
  const route = typeof url === 'string' ? url.replace(/^https?:\/\/[^/]*/, '') : url === undefined ? implied! : '';
  if (ROUTE.test(route) && kindOf({ route, body }) !== 'other') return { route, body };
  throw new SetupError(
    `${JSON.stringify(url)} is not a route for ${KINDS}. Give one such as "${implied ?? '/v1/chat/completions'}".`,
  );
}

// A user's own requests: bare bodies, or the lines of a batch file.
import { kindOf, routeFor } from '../backends/llama/request.js';
import { noteSecretsIn } from '../backends/llama/secrets.js';
import { SetupError } from '../core/errors.js';
import { isObject, type Json } from '../core/json.js';
import { parseJsonText } from '../core/json-text.js';
import { ROUTE } from '../core/limits.js';
import type { Request } from '../core/plan.js';
import type { Entry } from '../core/survey.js';
import { shorten } from '../core/wording.js';
import { jsonText, memberText } from '../core/written-json.js';
import { type Listed, readJsonLines, requireFew } from './json-lines.js';

const EXAMPLE = '{"messages": [{"role": "user", "content": "Hello"}], "seed": 1}';

export async function readRequests(path: string): Promise<Entry[]> {
  return counted(path, await readJsonLines(path, entryReader()));
}

/** The same, for those that a program holds. `name` stands for the file. */
export function requestsFrom(values: readonly object[], name: string): Entry[] {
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

function counted(name: string, entries: Entry[]): Entry[] {
  if (entries.length === 0) throw new SetupError(`${name}: holds no request. Write one a line, such as ${EXAMPLE}`);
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

function entryReader(): (listed: Listed) => Entry {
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
    `${JSON.stringify(url)} is not a route for completions, chats, embeddings or reranking. Give one such as "${implied ?? '/v1/chat/completions'}".`,
  );
}

// The file that `record` writes: one request a line, with no header and no query.
import { existsSync } from 'node:fs';

import type { RelayedRequest } from '../backends/attached/relay.js';
import { knownRouteIn } from '../backends/llama/request.js';
import { noteSecretsAmong, noteSecretsIn } from '../backends/llama/secrets.js';
import { SetupError } from '../core/errors.js';
import { isObject, parseJson } from '../core/json.js';
import { parseJsonText } from '../core/json-text.js';
import { LIMITS } from '../core/limits.js';
import { appendLine } from './output.js';
import { readText } from './text-file.js';

/** Clients send words such as "ollama" where no key is needed, and those must stay in a prompt. */
const SHORTEST_KEY = 12;

/** Fails unless lines can be added to this file. */
export async function openRecording(path: string): Promise<void> {
  const text = existsSync(path) ? await readText(path, LIMITS.requestsBytes) : '';
  if (text.split('\n').some((line) => line.trim() !== '' && !isObject(parseJson(line))))
    throw new SetupError(
      `${path}: is not JSON Lines, so requests cannot be added to it. Name another file with --out.`,
    );
  await appendLine(path, undefined);
}

/** Returns its route, or nothing if it is no request for a model. It throws `JsonMistake` for a body that is not JSON. */
export async function addToRecording(path: string, request: RelayedRequest): Promise<string | undefined> {
  const url = knownRouteIn(request.path);
  if (request.method !== 'POST' || url === undefined) return undefined;
  const body = parseJsonText(request.body.toString());
  const isKeyLong = (value: unknown): boolean => String(value).replace(/^\w+ /, '').length >= SHORTEST_KEY;
  noteSecretsAmong(Object.fromEntries(Object.entries(request.headers).filter(([, value]) => isKeyLong(value))));
  noteSecretsIn(body);
  await appendLine(path, { url, body });
  return url;
}

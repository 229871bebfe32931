import type { BeamRequests } from '../../../checkers/beams/search.js';
import { Unsupported } from '../../../core/errors.js';
import type { Parsed, Reply } from '../../../core/history.js';
import type { JsonObject } from '../../../core/json.js';
import type { Check, Request } from '../../../core/plan.js';

/** How a running server is spoken to. Plans are written in llama-server's terms. */
export interface Dialect {
  name: string;
  /** A GET that shows whether the server is up. */
  healthPath: string;
  /** Every server of this kind has these, so a 404 from one is a fault of the set-up. */
  mainRoutes: string[];
  /** Notes that apply to every scenario on this kind of server. */
  notes: string[];
  /** Names the switch that makes it deterministic. */
  advice?: string;
  /** Absent where its candidates have no token ids. */
  beamRequests?: BeamRequests;
  /** Takes the place of `cache_prompt: false` on OpenAI's routes. Absent where the cache cannot be bypassed. */
  coldFields?(): JsonObject;
  /** Where the cache cannot be turned off: a short request that puts the prompt in it, so that repeats start alike. */
  primer?(request: Request): Request;
  /** Throws `Unsupported` for a route or a field that it cannot express. `model` is for a request that names none. */
  translate(request: Request, model: string): Request;
  read(planned: Request, sent: Request, reply: Reply): Parsed;
  /** Why these checks of these requests would mean nothing here, though each request can be sent. */
  obstacleTo?(requests: Request[], checks: Check[]): string | undefined;
}

/** Gives each field the name that `names` has for it. A field with none is never dropped. */
export function renamed(fields: JsonObject, names: Record<string, string>, server: string): JsonObject {
  const changed = { ...fields };
  for (const [field, value] of Object.entries(fields)) {
    if (!Object.hasOwn(names, field)) throw lacksField(server, field);
    delete changed[field];
    changed[names[field]!] = value;
  }
  return changed;
}

export function ownNames(fields: string): Record<string, string> {
  return Object.fromEntries(fields.split(' ').map((field) => [field, field]));
}

export function lacksField(server: string, field: string): Unsupported {
  return new Unsupported(`There is no way to ask ${server} for "${field}".`);
}

export function lacksRoute(server: string, { route, renderChat }: Request): Unsupported {
  return new Unsupported(`There is no route like ${renderChat ? '/apply-template' : route} on ${server}.`);
}

/** A translation refuses what it cannot express, so whatever was asked is a setting that the server knows. */
export function withEcho(parsed: Parsed, { body }: Request): Parsed {
  for (const answer of parsed.answers) answer.echo ??= { settings: Object.keys(body) };
  return parsed;
}

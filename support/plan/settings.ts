// Which requests a setting holds for, by where its step stands among theirs.
import { generates, TOKEN_LIMIT_FIELDS } from '../backends/llama/request.js';
import type { Draft } from '../backends/llama/request-defaults.js';
import { MisplacedStep } from '../core/errors.js';
import { hashOf } from '../core/hash.js';
import type { JsonObject } from '../core/json.js';
import type { ServerSpec } from '../core/plan.js';

/** Among the settings, the token limit goes by this name, since each route has its own field for it. */
export const TOKEN_LIMIT = 'token limit';
/** Steps add to these, so a second one replaces nothing. */
const CUMULATIVE = ['flags', 'adapters', 'router'];

export interface Queued extends Draft {
  /** As they stood when it was queued. */
  settings: JsonObject;
  server: ServerSpec;
}

/**
 * The settings of each request in a wave. One that stays the same from the first request to the last holds for them
 * all, as it stands now. One that changes between two holds for those that follow it.
 */
export function settingsOf(wave: readonly Queued[], now: JsonObject): JsonObject[] {
  const changing = Object.keys(now).filter(
    (name) => new Set(wave.map(({ settings }) => JSON.stringify(settings[name]))).size > 1,
  );
  for (const name of changing) {
    const said = `the ${name.includes('_') ? `field ${name}` : name} is set between two of these requests`;
    const fix = 'Put each setting before the requests that it is for, or give each request its own in a table.';
    if (wave.some((queued) => !(name in queued.settings) && takes(queued, name)))
      throw new MisplacedStep(`${said}, and not before the first, so it is unclear which it holds for. ${fix}`);
    if (JSON.stringify(wave.at(-1)!.settings[name]) !== JSON.stringify(now[name]))
      throw new MisplacedStep(`${said}, and again after the last, so it is unclear which it holds for. ${fix}`);
  }
  return wave.map(({ settings }) => {
    const own = changing.flatMap((name) => (name in settings ? [[name, settings[name]]] : []));
    return { ...now, ...(Object.fromEntries(own) as JsonObject) };
  });
}

/** A wave goes to one server, so of two values that each have requests after them, the first would be lost. */
export function requireOneServer(wave: readonly Queued[]): void {
  const last: Record<string, unknown> = wave.at(-1)!.server;
  const replaced = (server: ServerSpec): boolean =>
    Object.entries(server).some(
      ([name, value]) => !CUMULATIVE.includes(name) && hashOf([value]) !== hashOf([last[name]]),
    );
  if ([...new Set(wave.map(({ server }) => server))].some(replaced)) {
    throw new MisplacedStep(
      'a setting of the server changes between two of these requests, and all would go to the second server. Send the first ones before you change it.',
    );
  }
}

function takes({ request, omitted }: Draft, name: string): boolean {
  const fields = name === TOKEN_LIMIT ? TOKEN_LIMIT_FIELDS : [name];
  const hasBody = request.rawBody === undefined && request.method === undefined;
  return generates(request) && hasBody && !fields.some((field) => field in request.body || omitted.includes(field));
}

import { withChanges } from './json.js';
import type { Request, ServerSpec, Variation } from './plan.js';

export function withFields(request: Request, fields: Variation['fields'] = {}): Request {
  return { ...request, body: withChanges(request.body, fields) };
}

export function withSettings(server: ServerSpec, settings: Variation['server'] = {}): ServerSpec {
  const merged = Object.entries({ ...server, ...settings }).filter(([, value]) => value !== null);
  return Object.fromEntries(merged) as ServerSpec;
}

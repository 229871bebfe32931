import { withChanges } from './json.js';
import type { Request, ServerSpec, Variation } from './plan.js';

export function withFields(request: Request, fields: Variation['fields'] = {}): Request {
  return { ...request, body: withChanges(request.body, fields) };
}

export function withSettings(server: ServerSpec, settings: Variation['server'] = {}): ServerSpec {
  const merged = Object.entries({ ...server, ...settings }).filter(([, value]) => value !== null);
  return Object.fromEntries(merged) as ServerSpec;
}

/** The server that a router would launch for one of its models. */
export function unrouted({ router, ...server }: ServerSpec, name: string | undefined): ServerSpec | undefined {
  const routed = router?.models.find((each) => each.name === name);
  return routed && { ...server, model: routed.model, flags: [...router!.flags, ...routed.flags, ...server.flags] };
}

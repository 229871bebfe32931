import { asArray, asNumber, type Json, withChanges } from './json.js';
import type { Model, Request, ServerSpec, Variation } from './plan.js';
import { flagValue } from './shell.js';

export type RouteKind = 'native' | 'openai' | 'chat' | 'messages' | 'responses' | 'embedding' | 'rerank' | 'other';

const ROUTE_KINDS: [RegExp, RouteKind][] = [
  [/\/chat\/completions$/, 'chat'],
  [/\/v1\/completions$/, 'openai'],
  [/\/(completions?|infill)$/, 'native'],
  [/\/v1\/messages$/, 'messages'],
  [/\/responses$/, 'responses'],
  [/\/embeddings?$/, 'embedding'],
  [/\/rerank(ing)?$/, 'rerank'],
];

export function kindOf({ route }: Request): RouteKind {
  const path = route.replace(/\?.*/, '');
  return ROUTE_KINDS.find(([pattern]) => pattern.test(path))?.[1] ?? 'other';
}

export function generates(request: Request): boolean {
  return !['embedding', 'rerank', 'other'].includes(kindOf(request));
}

/** Whether chance has a part in the answer. XTC and dynamic temperature draw even at temperature 0. */
export function isSampled(request: Request): boolean {
  const { temperature, top_k, xtc_probability, dynatemp_range } = request.body;
  const greedy = ((asNumber(temperature) ?? 1) <= 0 || top_k === 1) && !xtc_probability && !dynatemp_range;
  return generates(request) && !greedy;
}

export const TOKEN_LIMIT_FIELDS = ['n_predict', 'max_completion_tokens', 'max_tokens', 'max_output_tokens'];

export function tokenLimitOf({ body }: Request): number | undefined {
  return TOKEN_LIMIT_FIELDS.map((field) => asNumber(body[field])).find((limit) => limit !== undefined);
}

export function choicesOf({ body }: Request): number {
  return asNumber(body.n_cmpl) ?? asNumber(body.n) ?? 1;
}

/** The field that holds a request's inputs, and those inputs. An array with a token id in it is one prompt. */
export function inputsOf(request: Request): { field: string; inputs: Json[] } {
  const names = kindOf(request) === 'rerank' ? ['documents', 'texts'] : ['prompt', 'content', 'input'];
  const field = names.find((name) => name in request.body) ?? 'prompt';
  const value = request.body[field] ?? null;
  const several = asArray(value).length > 0 && asArray(value).every((input) => typeof input !== 'number');
  return { field, inputs: several && kindOf(request) !== 'responses' ? asArray(value) : [value] };
}

/** One request for each input. */
export function splitInputs(request: Request): Request[] {
  const { field, inputs } = inputsOf(request);
  if (inputs.length === 1) return [request];
  return inputs.map((input) => withFields(request, { [field]: kindOf(request) === 'rerank' ? [input] : input }));
}

export function withFields(request: Request, fields: Variation['fields'] = {}): Request {
  return { ...request, body: withChanges(request.body, fields) };
}

/** The model that a launch loads. One that its flags name wins, as it does in the server. */
export function modelOf(server: ServerSpec, flags: readonly string[]): Model {
  const path = flagValue([...server.flags, ...flags], '-m', '--model');
  return path ? { kind: 'file', path } : server.model;
}

export function withSettings(server: ServerSpec, settings: Variation['server'] = {}): ServerSpec {
  const merged = Object.entries({ ...server, ...settings }).filter(([, value]) => value !== null);
  return Object.fromEntries(merged) as ServerSpec;
}

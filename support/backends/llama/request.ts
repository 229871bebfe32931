// Reads a request in llama-server's terms, in which every plan is written.
import type { Asked } from '../../core/asked.js';
import { asArray, asNumber, isObject, type Json, type JsonObject } from '../../core/json.js';
import type { Request } from '../../core/plan.js';
import { withFields } from '../../core/variation.js';
import { optionOf } from './options.js';

/** As a seed, it tells the server to pick one. */
export const RANDOM_SEED = 0xffff_ffff;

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

/** The route of a model's answer with which an address ends, less any gateway's prefix and any query. */
export function knownRouteIn(text: string): string | undefined {
  const found =
    /(\/v1)?(\/(?:(chat\/completions|messages|responses)|completions?|infill|embeddings?|rerank(?:ing)?))\/?(?![\w/.-])/.exec(
      text,
    );
  return found ? (found[1] ?? (found[3] ? '/v1' : '')) + found[2]! : undefined;
}

export function generates(request: Request): boolean {
  return !['embedding', 'rerank', 'other'].includes(kindOf(request));
}

export function isChat(request: Request): boolean {
  return ['chat', 'messages', 'responses'].includes(kindOf(request));
}

export function isDocument({ method, role, judgedField }: Request): boolean {
  return judgedField !== undefined || (method !== undefined && role === undefined);
}

/** The server keeps a stream whose request names a conversation, and sends it again to a client that asks. */
export function keptStreamOf({ route, method, headers }: Request): Asked['kept'] {
  const { pathname, searchParams } = new URL(route, 'http://localhost');
  if (method && pathname === '/v1/stream')
    return { name: searchParams.get('conv_id') ?? '', from: Number(searchParams.get('from')) };
  const name = headers?.['x-conversation-id'];
  return name === undefined ? undefined : { name };
}

/** Whether chance has a part in the answer. XTC and dynamic temperature draw even at temperature 0. */
export function isSampled(request: Request): boolean {
  const { temperature, top_k, xtc_probability, dynatemp_range } = request.body;
  const greedy = ((asNumber(temperature) ?? 1) <= 0 || top_k === 1) && !xtc_probability && !dynatemp_range;
  return generates(request) && !greedy;
}

export const TOKEN_LIMIT_FIELDS = optionOf('n_predict')!.fields!;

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

/** A chain whose every candidate is listed in the reply. */
export const DRAW_FIELDS: JsonObject = { top_k: 40, top_p: 1, min_p: 0, n_probs: 40, post_sampling_probs: true };

/** The longest list of candidates that a control run asks for. */
export const MOST_RANKED = 100;

/** These take random numbers of their own, hide candidates, or walk them in another order than they are listed. */
const OTHER_CONSUMERS =
  /^(mirostat|xtc_probability|typical_p|adaptive_target|grammar|json_schema|response_format|samplers|tools|top_logprobs|backend_sampling)$/;

export function drawsAreReadable(request: Request): boolean {
  return (
    isSampled(request) && !Object.entries(request.body).some(([field, value]) => OTHER_CONSUMERS.test(field) && value)
  );
}

/** The route for which a body seems to be written. */
export function routeFor(body: JsonObject): string | undefined {
  const has = (...fields: string[]): boolean => fields.some((field) => field in body);
  if (has('messages')) return has('system', 'stop_sequences') ? '/v1/messages' : '/v1/chat/completions';
  if (has('input_prefix', 'input_suffix')) return '/infill';
  if (has('prompt')) return has('model', 'max_tokens') && !has('n_predict') ? '/v1/completions' : '/completion';
  if (has('query') && has('documents', 'texts')) return '/v1/rerank';
  if (!has('input')) return undefined;
  const converses = has('instructions', 'max_output_tokens', 'temperature', 'tools', 'seed', 'stream');
  return converses || asArray(body.input).some(isObject) ? '/v1/responses' : '/v1/embeddings';
}

/** These leave a server as if it had seen no prompt. Some servers refuse them. */
export function erasures(slots: number): Request[] {
  return Array.from({ length: slots }, (_, slot) => ({
    route: `/slots/${slot}?action=erase`,
    body: {},
    role: 'neighbour',
  }));
}

/** It takes nothing from the cache, as on a server that has seen no prompt. */
export function uncached(request: Request): Request {
  return generates(request) ? withFields(request, { cache_prompt: false }) : request;
}

/** Unless it names a slot itself, or needs several. */
export function inFirstSlot(request: Request): Request {
  const isFree = generates(request) && answersDueTo(request) === 1;
  return isFree ? withFields(request, { id_slot: request.body.id_slot ?? 0 }) : request;
}

export function answersDueTo(request: Request): number {
  return inputsOf(request).inputs.length * choicesOf(request);
}

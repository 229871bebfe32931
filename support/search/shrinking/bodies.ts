import { isKept, optionOf } from '../../backends/llama/options.js';
import { inputsOf, TOKEN_LIMIT_FIELDS, tokenLimitOf } from '../../backends/llama/request.js';
import { NON_ASCII } from '../../checkers/characters.js';
import { requestsOf, serversOf } from '../../core/actions.js';
import { hashOf } from '../../core/hash.js';
import { asArray, asObject, isObject, type Json } from '../../core/json.js';
import type { Plan, Request } from '../../core/plan.js';
import { withFields } from '../../core/variation.js';
import { isFatal } from '../../core/verdict.js';
import { contentOf, mapRequests } from '../../plan/edits.js';
import type { AllowedCuts } from './allowed-cuts.js';
import type { Shrinker } from './shrinker.js';

/** Leaves out fields: each from all requests at once, and then from one request at a time. */
export async function dropFields(shrinker: Shrinker, allowed: AllowedCuts): Promise<void> {
  if (!allowed.requests) return;
  const compares = !isFatal(shrinker.best.finding);
  const dropFrom = async (chosen: (request: Request) => boolean): Promise<void> => {
    const { plan } = shrinker;
    const optional = (request: Request): string[] => (chosen(request) ? optionalFields(request, compares) : []);
    await shrinker.dropSome([...new Set(requestsOf(plan).flatMap(optional))], (kept) =>
      mapRequests(plan, (request) => {
        const gone = optional(request).filter((name) => !kept.includes(name));
        return withFields(request, Object.fromEntries(gone.map((name) => [name, null])));
      }),
    );
  };
  await dropFrom(() => true);
  for (const content of contentsOf(shrinker.plan)) await dropFrom((request) => contentOf(request) === content);
}

function optionalFields(request: Request, compares: boolean): string[] {
  const { body, role, cancelAfter } = request;
  const needed = (name: string): boolean =>
    isKept(name) ||
    name === inputsOf(request).field ||
    (name === 'stream' && cancelAfter !== undefined) ||
    (name === 'top_k' && !('seed' in body)) ||
    // With the cache on, a plan could come to show one of the cache's faults in place of its own.
    (compares && name === 'cache_prompt' && body[name] === false) ||
    // A finding may survive without what a comparison reads, and a pass would then prove less.
    (compares && role !== 'neighbour' && optionOf(name)?.records === true);
  return Object.keys(body).filter((name) => !needed(name));
}

/** Leaves out some of a request's inputs or messages. */
export async function dropInputs(shrinker: Shrinker, allowed: AllowedCuts): Promise<void> {
  for (const content of allowed.requests ? contentsOf(shrinker.plan) : []) {
    const { plan } = shrinker;
    const request = requestsOf(plan).find((each) => contentOf(each) === content);
    if (!request) continue;
    const { field, inputs } =
      'messages' in request.body ? { field: 'messages', inputs: asArray(request.body.messages) } : inputsOf(request);
    const planWith = (kept: Json[]): Plan =>
      mapRequests(plan, (each) => (contentOf(each) === content ? withFields(each, { [field]: kept }) : each));
    await shrinker.dropSome(inputs, planWith, 1);
  }
}

export async function lowerLimits(shrinker: Shrinker, allowed: AllowedCuts): Promise<void> {
  if (!allowed.sizes || maySplitCharacters(shrinker.plan)) return;
  const lowerFor = async (chosen: (request: Request) => boolean): Promise<void> => {
    const { plan } = shrinker;
    const limits = requestsOf(plan).map((request) => (chosen(request) && tokenLimitOf(request)) || 0);
    await shrinker.lower(Math.max(...limits), 1, (most) =>
      mapRequests(plan, (request) => (chosen(request) ? withLimit(request, most) : request)),
    );
  };
  await lowerFor(() => true);
  if (!allowed.requests) return;
  for (const content of contentsOf(shrinker.plan)) await lowerFor((request) => contentOf(request) === content);
}

function withLimit(request: Request, most: number): Request {
  const above = TOKEN_LIMIT_FIELDS.filter((name) => Number(request.body[name]) > most);
  return withFields(request, Object.fromEntries(above.map((name) => [name, most])));
}

/** Recent builds refuse to end inside a character. */
function maySplitCharacters(plan: Plan): boolean {
  return (
    requestsOf(plan).some(({ body }) => NON_ASCII.test(JSON.stringify([body.grammar, body.json_schema]))) ||
    serversOf(plan).some(({ model }) => model.kind === 'generated' && model.recipe.vocabulary === 'multi-byte')
  );
}

/** Cuts the ends off prompts: all to one length, which keeps their shared starts, and then each by itself. */
export async function shortenPrompts(shrinker: Shrinker, allowed: AllowedCuts): Promise<void> {
  // Where two prompts that are written differently must mean the same, neither can be cut.
  if (!allowed.requests && !(allowed.sizes && distinctPrompts(shrinker.plan).length === 1)) return;
  const shorten = async (chosen: (prompt: Json) => boolean): Promise<void> => {
    const { plan } = shrinker;
    const longest = Math.max(
      0,
      ...distinctPrompts(plan).map((prompt) => (chosen(prompt) ? partsOf(prompt).length : 0)),
    );
    await shrinker.lower(longest, 1, (most) =>
      mapRequests(plan, (request) => mapPrompts(request, (prompt) => (chosen(prompt) ? cut(prompt, most) : prompt))),
    );
  };
  await shorten(() => true);
  for (const key of distinctPrompts(shrinker.plan).map(hashOf)) await shorten((prompt) => hashOf(prompt) === key);
}

function distinctPrompts(plan: Plan): Json[] {
  const prompts = new Map<string, Json>();
  const note = (prompt: Json): Json => prompts.set(hashOf(prompt), prompt).get(hashOf(prompt))!;
  for (const request of requestsOf(plan)) mapPrompts(request, note);
  return [...prompts.values()];
}

function mapPrompts(request: Request, change: (prompt: Json) => Json): Request {
  const { messages } = request.body;
  if (Array.isArray(messages)) {
    const changed = messages.map((message) => {
      const { content } = asObject(message);
      return isObject(message) && typeof content === 'string' ? { ...message, content: change(content) } : message;
    });
    return withFields(request, { messages: changed });
  }
  const { field, inputs } = inputsOf(request);
  const value = request.body[field];
  if (value === undefined || value === null) return request;
  return withFields(request, { [field]: inputs[0] === value ? change(value) : inputs.map(change) });
}

/** A text is cut between words, so that it stays readable; one with no spaces to speak of, between characters. */
function partsOf(prompt: Json): Json[] {
  if (typeof prompt !== 'string') return asArray(prompt);
  return prompt.match(/\s*\S{1,16}|\s+/gu) ?? [];
}

function cut(prompt: Json, most: number): Json {
  const parts = partsOf(prompt);
  if (parts.length <= most) return prompt;
  return typeof prompt === 'string' ? (parts as string[]).slice(0, most).join('') : parts.slice(0, most);
}

/** Requests that ask the same are edited as one, so that answers which should be equal still should. */
function contentsOf(plan: Plan): Set<string> {
  return new Set(requestsOf(plan).map(contentOf));
}

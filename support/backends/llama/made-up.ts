// Requests that other clients might send, made from one of the user's. They go to its route and its model.
import { asObject, asString, isObject, type Json, type JsonObject } from '../../core/json.js';
import type { Request } from '../../core/plan.js';
import { ORDINARY_TOKENS } from '../../core/tokens.js';
import { withFields } from '../../core/variation.js';
import { pieceFor, turnsFor, turnsOf } from './chat-forms.js';
import { generates, inputsOf, isChat, kindOf } from './request.js';
import { withTokenLimit } from './request-defaults.js';

/** Where a sibling parts from its request. */
export interface Parting {
  /** Of a chat: in the user's first turn or last one, or in a further one. */
  turn: 'first' | 'last' | 'next';
  /** How much of that turn, or of a prompt, the two share, from 0 to 1. */
  share: number;
  /** And so many words or tokens more. */
  more?: number;
}

/** Nobody reads the reply. */
const FOR_READERS = 'stream stream_options n n_cmpl n_probs logprobs top_logprobs post_sampling_probs';
/** These reach the prompt, or tie a request to another one's slot. */
const OWN =
  'system instructions tools tool_choice parallel_tool_calls response_format json_schema grammar input_extra id_slot';
/** Or any one character beyond ASCII. */
const WORD = /\s*[!-~]+|\s*\S/gu;
/** OpenAI refuses a lower limit there. */
const LEAST_RESPONSE_TOKENS = 16;

/** It starts as the request does, and then goes on with `text`. */
export function siblingOf(request: Request, parting: Parting, text: string, tokens: number): Request {
  if (!generates(request)) return strangerTo(request, text, tokens);
  if (isChat(request)) return asNeighbour(request, partedTurns(request, parting, text), tokens);
  const { field, inputs } = inputsOf(request);
  // The text after the gap comes last in the prompt.
  const [name, input] =
    'input_suffix' in request.body ? ['input_suffix', request.body.input_suffix] : [field, inputs[0]];
  return asNeighbour(request, { [name]: parted(input, parting, text) }, tokens);
}

/** It has the request's sampler, and nothing of its prompt. */
export function strangerTo(request: Request, text: string, tokens: number): Request {
  return asNeighbour(request, { ...without(OWN), ...inputFields(request, text) }, tokens);
}

function inputFields(request: Request, text: string): JsonObject {
  if (isChat(request)) return { [turnsOf(request).field]: [{ role: 'user', content: text }] };
  const { field } = inputsOf(request);
  if (kindOf(request) === 'rerank') return { query: text.slice(0, text.length / 4), [field]: [text] };
  return request.route.includes('infill') ? { input_prefix: text, input_suffix: '', prompt: null } : { [field]: text };
}

function partedTurns(request: Request, parting: Parting, text: string): JsonObject {
  const { turn } = parting;
  const { field, turns } = turnsOf(request);
  const isUsers = (each: Json): boolean => asObject(each).role === 'user';
  const place = turn === 'first' ? turns.findIndex(isUsers) : turns.findLastIndex(isUsers);
  const asking = (earlier: Json[], content: Json): JsonObject => ({ [field]: [...earlier, { role: 'user', content }] });
  if (turn === 'next' || place < 0) {
    const isAnswered = asObject(turns.at(-1)).role === 'assistant';
    return asking(
      isAnswered ? turns : [...turns, ...turnsFor(kindOf(request), [{ role: 'assistant', content: 'Yes.' }])],
      text,
    );
  }
  const { content } = asObject(turns[place]);
  const pieces = Array.isArray(content) && [
    ...startOf(content, parting),
    pieceFor(kindOf(request), { type: 'text', text }),
  ];
  return asking(turns.slice(0, place), pieces || parted(content, parting, text));
}

/** A prompt is a text, a list of tokens, or a text with pictures, none of which may lose its marker. */
function parted(input: Json | undefined, parting: Parting, text: string): Json {
  if (isObject(input)) return { ...input, prompt_string: `${asString(input.prompt_string)} ${text}` };
  if (Array.isArray(input))
    return [...startOf(input, parting), ...[...Buffer.from(text)].map((byte) => ORDINARY_TOKENS.first + byte)];
  return [startOf(asString(input)?.match(WORD) ?? [], parting).join(''), text].filter(Boolean).join(' ');
}

function startOf<Item>(items: readonly Item[], { share, more = 0 }: Parting): Item[] {
  return items.slice(0, Math.floor(share * items.length) + more);
}

function asNeighbour(request: Request, fields: JsonObject, tokens: number): Request {
  const neighbour: Request = { ...withFields(request, { ...without(FOR_READERS), ...fields }), role: 'neighbour' };
  const least = kindOf(request) === 'responses' ? LEAST_RESPONSE_TOKENS : 1;
  return generates(request) ? withTokenLimit(neighbour, Math.max(least, tokens)) : neighbour;
}

function without(fields: string): JsonObject {
  return Object.fromEntries(fields.split(' ').map((field) => [field, null]));
}

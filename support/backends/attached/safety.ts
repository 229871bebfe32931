// What may be sent to a server that others use. It lists what is ordinary, so that anything unforeseen is held back.
// It cannot know which ordinary request a faulty build dies of.
import { isAbandoned } from '../../core/actions.js';
import { asArray, asNumber, isObject, type Json } from '../../core/json.js';
import type { Check, Request } from '../../core/plan.js';
import { answersDueTo, choicesOf, generates, inputsOf, TOKEN_LIMIT_FIELDS } from '../llama/request.js';
import type { Detected } from './detection.js';

const ORDINARY_POSTS =
  /^(\/v1)?\/(completions?|chat\/completions|messages|responses|infill|embeddings?|rerank(ing)?|tokenize|detokenize|apply-template)$/;
const ORDINARY_GETS = /^\/(health|props|metrics|slots|v1\/models)$/;
const ORDINARY_HEADERS = /^(accept(-.*)?|anthropic-.*|openai-.*|authorization|x-api-key|x-request-id|user-agent)$/;
/** They pin or evict a slot, switch adapters, or make Ollama load its model again. */
const STATEFUL_FIELDS = ['id_slot', 'lora', 'lora_path', 'keep_alive', 'options'];
const INPUT_FIELDS = ['prompt', 'messages', 'input', 'content', 'input_prefix', 'documents', 'texts', 'tokens'];
/**
 * A neighbour may have only these fields. Nothing checks its reply, so a mistake in another field would go unnoticed.
 */
const NEIGHBOUR_FIELDS: Record<string, RegExp> = {
  number: /^(seed|temperature|top_k|top_p|min_p|n_predict|max_tokens|n_probs)$/,
  boolean: /^(cache_prompt|return_tokens|stream|ignore_eos)$/,
  string: /^(prompt|content|input)$/,
  object: /^(prompt|content|input|messages)$/,
};
const MOST = { tokens: 4096, candidates: 256, promptTokens: 32_768, vocabulary: 300_000, charactersPerToken: 4 };

/** Why a request could crash the server, change its state or tie it up. */
export function hazardOf(request: Request, server: Detected): string | undefined {
  const { route, method, body, rawBody, role, headers = {} } = request;
  if (!(method ? ORDINARY_GETS : ORDINARY_POSTS).test(route)) return `it calls ${route}`;
  const header = Object.keys(headers).find((name) => !ORDINARY_HEADERS.test(name));
  if (header !== undefined) return `it sends the header ${header}`;
  if (method) return undefined;
  if (rawBody !== undefined) return 'it sends a body that is no JSON object';
  if (isAbandoned(request)) return 'it abandons a request';
  const odd = Object.keys(body).find(
    (field) =>
      STATEFUL_FIELDS.includes(field) || (role === 'neighbour' && !NEIGHBOUR_FIELDS[typeof body[field]]?.test(field)),
  );
  if (odd !== undefined) return `${role === 'neighbour' ? 'a neighbour' : 'a request'} sets "${odd}"`;
  return inputHazard(request, server) ?? (generates(request) ? loadHazard(request, server) : undefined);
}

export function expectsRefusal(check: Check): boolean {
  return check.type === 'refused' || (check.type === 'evidence' && check.of === 'refused neighbour');
}

function inputHazard(request: Request, { model, contextPerSlot = MOST.promptTokens }: Detected): string | undefined {
  const input = INPUT_FIELDS.map((field) => request.body[field]).find((value) => value !== undefined);
  const inputs = inputsOf(request).field in request.body ? inputsOf(request).inputs : [input];
  if (inputs.some((each) => lengthOf(each) === 0)) return 'a request has no input';
  const isToken = (id: number): boolean =>
    Number.isInteger(id) && id >= 0 && id < (model.vocabulary ?? MOST.vocabulary);
  if (inputs.flatMap(asArray).some((part) => typeof part === 'number' && !isToken(part)))
    return 'a prompt holds a token that the model lacks';
  return inputs.some((each) => lengthOf(each) >= contextPerSlot) ? 'a prompt may overflow the context' : undefined;
}

function loadHazard(request: Request, { slots = Infinity }: Detected): string | undefined {
  const { body } = request;
  const limits = TOKEN_LIMIT_FIELDS.filter((field) => field in body).map((field) => asNumber(body[field]) ?? -1);
  if (limits.length === 0 || limits.some((limit) => limit < 0 || limit > MOST.tokens))
    return `a request has no limit of ${MOST.tokens} tokens or fewer`;
  const candidates = [body.n_probs, body.logprobs, body.top_logprobs].map((value) => asNumber(value) ?? 0);
  if (candidates.some((size) => size < 0 || size > MOST.candidates))
    return `a request asks for more than ${MOST.candidates} candidates a token`;
  const choices = choicesOf(request);
  const fits = choices === 1 || (choices > 1 && answersDueTo(request) <= slots);
  return fits ? undefined : 'a request asks for more choices than the server has slots';
}

/** In tokens, roughly. */
function lengthOf(input: Json | undefined): number {
  if (isObject(input)) return lengthOf(input.prompt_string);
  return typeof input === 'string' ? Math.ceil(input.length / MOST.charactersPerToken) : asArray(input).length;
}

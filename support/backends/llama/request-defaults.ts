import { SetupError } from '../../core/errors.js';
import type { Json, JsonObject } from '../../core/json.js';
import type { Request } from '../../core/plan.js';
import { withFields } from '../../core/variation.js';
import { inFormOf } from './chat-forms.js';
import { generates, kindOf, RANDOM_SEED, type RouteKind, TOKEN_LIMIT_FIELDS } from './request.js';

export const DEFAULTS = { tokens: 64, temperature: 0.8, seed: 42, candidates: 10 };

/** A queued request. The scenario's defaults are filled in when it is sent. */
export interface Draft {
  request: Request;
  /** Made by a prompt step, and not pasted as JSON. */
  plain: boolean;
  /** The user wrote its whole body, and may take it to be sent as it stands. */
  pasted?: boolean;
  /** Fields that stay out, defaults or not. */
  omitted: string[];
  /** The chat route into whose form it is put, once it is complete. */
  form?: string;
}

export interface RequestDefaults {
  tokens?: number | undefined;
  fields: JsonObject;
  /** Nothing is added to a request. */
  verbatim?: boolean;
}

const LIMIT_FIELD: Partial<Record<RouteKind, string>> = { native: 'n_predict', responses: 'max_output_tokens' };

/** Adds only fields that the request lacks. */
export function completeDraft(draft: Draft, defaults: RequestDefaults, serverHasSeed: boolean): Request {
  // A conversation's next turn has the settings of the one before it, and may lack only its probabilities.
  const goesOn = (draft.request.conversation?.turn ?? 1) > 1;
  const request = withDefaults(draft, goesOn ? { ...defaults, fields: {} } : defaults, serverHasSeed || goesOn);
  return draft.form === undefined ? request : inFormOf(draft.form, request);
}

function withDefaults({ request, plain, omitted }: Draft, defaults: RequestDefaults, serverHasSeed: boolean): Request {
  if (!generates(request) || request.rawBody !== undefined || request.method || defaults.verbatim) return request;
  const kind = kindOf(request);
  const stated = { ...defaults.fields, ...request.body };
  const lacks = (...fields: string[]): boolean => fields.every((field) => !(field in stated));
  const added: JsonObject = {
    ...(plain ? { temperature: DEFAULTS.temperature, cache_prompt: false } : {}),
    ...(serverHasSeed ? {} : { seed: DEFAULTS.seed }),
    ...(lacks(...TOKEN_LIMIT_FIELDS)
      ? { [LIMIT_FIELD[kind] ?? 'max_tokens']: defaults.tokens ?? DEFAULTS.tokens }
      : {}),
    ...(lacks('n_probs', 'logprobs', 'top_logprobs', 'tools') && !request.role ? probabilityFields(request) : {}),
    ...(kind === 'native' ? { return_tokens: true } : {}),
    ...defaults.fields,
  };
  for (const field of omitted) delete added[field];
  // The request's own fields keep their places and their values.
  return { ...request, body: { ...request.body, ...added, ...request.body } };
}

/** What makes a route return the probabilities that a diagnosis needs. Undefined where it has none to give. */
export function probabilityFields(request: Request, candidates = DEFAULTS.candidates): JsonObject | undefined {
  const fields: Partial<Record<RouteKind, JsonObject>> = {
    native: { n_probs: candidates },
    openai: { logprobs: candidates },
    chat: { logprobs: true, top_logprobs: candidates },
  };
  return fields[kindOf(request)];
}

export function withTokenLimit(request: Request, limit: number): Request {
  return withFields(request, { [tokenLimitField(request)]: limit });
}

export function tokenLimitField(request: Request): string {
  return TOKEN_LIMIT_FIELDS.find((name) => name in request.body) ?? LIMIT_FIELD[kindOf(request)] ?? 'max_tokens';
}

/** The server takes any value as a seed, and says nothing when it uses another. */
export function checkSeed(seed: Json): number {
  const fix = `Use a whole number from 0 to ${RANDOM_SEED - 1}.`;
  const shown = JSON.stringify(seed);
  if (typeof seed !== 'number')
    throw new SetupError(`the seed ${shown} is not a number, so the server would pick one at random. ${fix}`);
  if (seed === -1 || seed === RANDOM_SEED)
    throw new SetupError(`the seed ${shown} tells the server to pick one at random. ${fix}`);
  if (!Number.isInteger(seed) || seed > RANDOM_SEED || seed < -(2 ** 31)) {
    throw new SetupError(`the server would silently change the seed ${shown} to a 32-bit integer. ${fix}`);
  }
  return seed;
}

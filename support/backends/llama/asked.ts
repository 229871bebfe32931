import type { Asked } from '../../core/asked.js';
import { hashOf } from '../../core/hash.js';
import { asArray, asNumber, asString, type JsonObject, parseJson, withChanges } from '../../core/json.js';
import type { Request } from '../../core/plan.js';
import { withFields } from '../../core/variation.js';
import { turnsOf } from './chat-forms.js';
import { flagValue, hasFlag, optionOf, OPTIONS } from './options.js';
import {
  answersDueTo,
  choicesOf,
  DRAW_FIELDS,
  drawsAreReadable,
  generates,
  inputsOf,
  isChat,
  isDocument,
  isSampled,
  keptStreamOf,
  kindOf,
  MOST_RANKED,
  RANDOM_SEED,
  splitInputs,
  tokenLimitOf,
} from './request.js';

const DEFAULTS = { temperature: 0.8, topK: 40, topP: 0.95, minP: 0.05 };
/** This many characters of JSON are sure to hold several tokens, as text, ids or messages. */
const OPENING_CHARACTERS = 24;
const STEERING = /^(grammar|json_schema|response_format|ignore_eos|mirostat)$/;

/** Tells checkers what a request asks of a server that was launched with `args`. */
export function askedOf(request: Request, args: readonly string[]): Asked {
  const { body } = request;
  const kind = kindOf(request);
  const { inputs } = inputsOf(request);
  const { seed, ...besidesSeed } = body;
  // What the request leaves unsaid, the launch may have set.
  const settled = { ...request, body: { ...fieldsOf(args), ...body } };
  const shiftsLogits = Object.entries(settled.body).some(
    ([field, value]) => /penalty|^dry_|logit_bias/.test(field) && value !== null && value !== optionOf(field)?.default,
  );
  const isSteered = Object.keys(settled.body).some((field) => STEERING.test(field));
  const listsDraws = Object.entries(DRAW_FIELDS).every(([field, value]) => body[field] === value);
  return {
    output: outputOf(request),
    inputs: inputs.map((input) => [input, body.messages ?? null]),
    parts: splitInputs(request),
    choices: choicesOf(request),
    answers: kind === 'rerank' && 'top_n' in body ? undefined : answersDueTo(request),
    echoedPrompts: kind === 'native' ? inputs.map((input) => asString(input)?.trim() ?? '') : [],
    seed,
    besidesSeed,
    seeded: seedOf(request, args) !== undefined,
    foreignSeed: seed !== undefined && (kind === 'messages' || kind === 'responses'),
    sampled: isSampled(settled),
    temperature: asNumber(settled.body.temperature) ?? DEFAULTS.temperature,
    cutOffs: {
      candidates: asNumber(settled.body.top_k) ?? DEFAULTS.topK,
      mass: asNumber(settled.body.top_p) ?? DEFAULTS.topP,
      share: asNumber(settled.body.min_p) ?? DEFAULTS.minP,
    },
    shiftsLogits,
    draws: !drawsAreReadable(settled) ? 'hidden' : listsDraws ? 'listed' : 'readable',
    ranked: isRanked(settled),
    takesBest: !isSampled(settled) && isRanked(settled) && !shiftsLogits && !isSteered && !isChat(request),
    caches: generates(request) && (body.cache_prompt ?? !hasFlag(args, '--no-cache-prompt')) !== false,
    opening: JSON.stringify(inputs[0] ?? turnsOf(request).turns).slice(0, OPENING_CHARACTERS),
    tokenLimit: tokenLimitOf(request),
    hasOtherLimit: 't_max_predict_ms' in body || 'n_indent' in body || hasFlag(args, '--n-predict'),
    hasStopWords: ['stop', 'stop_sequences', 'n_indent'].some((field) => field in body),
    streamed: body.stream === true,
    parsed: isChat(request),
    tools: toolsOf(body),
    essence: hashOf([request.route, withChanges(body, { stream: null, stream_options: null })]),
    model: asString(body.model),
    kept: keptStreamOf(request),
  };
}

/** The request's seed, or else its server's. Undefined if the server will pick one. */
export function seedOf({ body }: Request, args: readonly string[]): number | undefined {
  const seed = asNumber(body.seed ?? parseJson(flagValue(args, '--seed') ?? ''));
  return seed === -1 || seed === RANDOM_SEED ? undefined : seed;
}

function outputOf(request: Request): Asked['output'] {
  if (isDocument(request)) return 'document';
  return kindOf(request) === 'other' ? 'nothing' : generates(request) ? 'text' : 'vectors';
}

function toolsOf({ tools, tool_choice = 'auto', parallel_tool_calls }: JsonObject): Asked['tools'] {
  if (asArray(tools).length === 0) return 'none';
  return tool_choice === 'auto' && parallel_tool_calls !== false ? 'offered' : 'steered';
}

function isRanked(request: Request): boolean {
  const { top_k, dynatemp_range, typical_p, samplers } = request.body;
  // Typical sampling can drop the best token, and a chain in another order can cut one off before a penalty counts.
  if (!isSampled(request)) return (asNumber(typical_p) ?? 1) >= 1 && samplers === undefined;
  const topK = asNumber(top_k) ?? DEFAULTS.topK;
  const readable = drawsAreReadable(withFields(request, { top_logprobs: null }));
  return readable && topK > 0 && topK <= MOST_RANKED && !dynatemp_range;
}

const SET_BOTH_WAYS = OPTIONS.filter(({ flags, fields }) => flags && fields);

/** The fields for which a launch's flags stand. A switch, which has no value of its own, reads as true. */
function fieldsOf(args: readonly string[]): JsonObject {
  return Object.fromEntries(
    SET_BOTH_WAYS.flatMap(({ flags, fields }) => {
      const value = flagValue(args, flags![0]!);
      return value === undefined ? [] : [[fields![0]!, parseJson(value) ?? true]];
    }),
  );
}

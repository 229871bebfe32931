// How llama.cpp meets each intent of a checker.
import type { Intent, Traits } from '../../core/backend.js';
import { Unsupported } from '../../core/errors.js';
import { asArray, isObject, type Json, type JsonObject } from '../../core/json.js';
import type { Request } from '../../core/plan.js';
import { ORDINARY_TOKENS } from '../../core/tokens.js';
import { withFields } from '../../core/variation.js';
import type { Adjustment, LaunchSetup } from '../target.js';
import { flagValue, hasFlag, withoutFlags } from './options.js';
import { DRAW_FIELDS, inputsOf, kindOf, MOST_RANKED } from './request.js';

export const WORDS: Traits['words'] = {
  unbatched: '-ub 1',
  'other batching': 'another micro-batch size',
  'plain attention': 'flash attention off',
  'fused attention': 'flash attention on',
  probabilities: '"n_probs"',
  slot: '"id_slot"',
};

const CANDIDATES = 10;
/** The server aborts otherwise, and that crash would be of our own making. */
const WHOLE_PICTURES = 'A picture must fit one micro-batch.';
const PICTURE = /"(multimodal_data|image_data)":|"type":"(image|image_url|input_image|input_audio)"/;
/** These change a chat's prompt, and only its messages are rendered. */
const RENDERING = ['tools', 'chat_template_kwargs', 'reasoning_effort', 'response_format'];
/** A chat request's own count of candidates would overrule this one. */
const SAMPLED = { n_probs: MOST_RANKED, post_sampling_probs: true, logprobs: null, top_logprobs: null };

export function adjustmentFor(intent: Intent): Adjustment {
  if (typeof intent === 'string') return ADJUSTMENTS[intent];
  if ('after' in intent)
    return { request: (request) => readingOn(request, intent.after, intent.wide ? MOST_RANKED : CANDIDATES) };
  return { request: (request) => withFields(request, { logit_bias: raised(request.body.logit_bias, intent) }) };
}

const ADJUSTMENTS: Record<Extract<Intent, string>, Adjustment> = {
  unbatched: {
    launch: (setup) => {
      if (setup.server.projector ?? hasFlag([...setup.server.flags, ...setup.flags], '-mm'))
        throw new Unsupported(WHOLE_PICTURES);
      return withMicroBatch(setup, 1);
    },
  },
  'other batching': {
    request: (request) => {
      if (PICTURE.test(JSON.stringify(request.body))) throw new Unsupported(WHOLE_PICTURES);
      return request;
    },
    launch: (setup) => {
      const size = flagValue([...setup.server.flags, ...setup.flags], '-ub') ?? String(setup.server.microBatch);
      return withMicroBatch(setup, size === '1' ? 512 : 1);
    },
  },
  'plain attention': attention(false),
  'fused attention': attention(true),
  probabilities: fields({ n_probs: CANDIDATES }),
  'sampled probabilities': fields(SAMPLED),
  draws: fields(DRAW_FIELDS),
  'even draws': fields({ ...DRAW_FIELDS, ...SAMPLED, top_k: MOST_RANKED, temperature: 1000, stop: null }),
  unstreamed: fields({ stream: null, stream_options: null }),
  // The server ignores this field, and references are kept by their body.
  repeat: fields({ user: 'repeat' }),
  'first stock prompt': stockPrompt('The lighthouse keeper counted the ships twice, and got two different numbers.'),
  'second stock prompt': stockPrompt(
    'A list of things to pack for a winter crossing of the northern mountains: rope, salt,',
  ),
  'prompt that grows': {
    request: ({ body }) => {
      // Some builds keep nothing of a prompt that is shorter than a window.
      const start = Array.from({ length: 160 }, (_, place) => ORDINARY_TOKENS.first + place);
      // Some builds take a request's prompts from its end.
      const prompt = [start, [...start, ORDINARY_TOKENS.first], start];
      const own = picked(body, 'cache_prompt', 'model');
      return { route: '/completion', body: { ...own, prompt, id_slot: 0, n_predict: 1, temperature: 0 } };
    },
  },
};

/** The server takes token ids after a text, so the answer is not cut into other tokens than it had. */
function readingOn(request: Request, tokens: number[], candidates: number): Request {
  const { body, renderChat } = request;
  const { inputs } = inputsOf(request);
  const isRendered = renderChat === true || kindOf(request) === 'chat';
  const isPrompt = inputs.length === 1 && 'prompt' in body && !request.route.includes('infill');
  if (PICTURE.test(JSON.stringify(body)) || (isRendered ? RENDERING.some((field) => field in body) : !isPrompt))
    throw new Unsupported('Its prompt cannot be sent again with tokens after it.');
  const input: JsonObject = isRendered
    ? { messages: body.messages!, prompt: tokens }
    : { prompt: [...inputs, tokens].flat() };
  // The bias keeps the reply's one token whole text, and moves none of the model's own probabilities.
  const sampling = { n_predict: 1, n_probs: candidates, temperature: 0, logit_bias: { [ORDINARY_TOKENS.first]: 1000 } };
  return {
    route: '/completion',
    body: { ...picked(body, 'lora', 'model'), ...input, ...sampling, cache_prompt: false },
    ...(isRendered && { renderChat: true }),
  };
}

function picked(body: JsonObject, ...names: string[]): JsonObject {
  return Object.fromEntries(Object.entries(body).filter(([name]) => names.includes(name)));
}

/** Some builds do not add two biases on one token, so an earlier one is summed here. */
function raised(biases: Json | undefined, { favour, by }: Extract<Intent, { favour: number }>): Json {
  const pairs = isObject(biases)
    ? Object.entries(biases).map(([token, bias]): Json[] => [/^\d+$/.test(token) ? Number(token) : token, bias])
    : asArray(biases).map(asArray);
  const isEarlier = ([token, bias]: Json[]): boolean => token === favour && typeof bias === 'number';
  const sum = pairs.filter(isEarlier).reduce((total, [, bias]) => total + (bias as number), by);
  const others = pairs.filter((pair) => !isEarlier(pair));
  // Every dialect takes the second form.
  return others.length > 0 ? [...others, [favour, sum]] : { [favour]: sum };
}

function withMicroBatch({ server, flags }: LaunchSetup, size: number): LaunchSetup {
  return { server, flags: [...flags, '-ub', String(size)] };
}

function attention(flashAttention: boolean): Adjustment {
  return {
    launch: ({ server, flags }) => ({
      server: { ...server, flags: withoutFlags(server.flags, '-fa'), flashAttention },
      flags: withoutFlags(flags, '-fa'),
    }),
  };
}

function fields(added: JsonObject): Adjustment {
  return { request: (request) => withFields(request, added) };
}

function stockPrompt(prompt: string): Adjustment {
  const sampling = { seed: 1, temperature: 1, top_p: 1, min_p: 0 };
  const body = { prompt, ...sampling, n_predict: 32, n_probs: CANDIDATES, cache_prompt: false };
  return { request: () => ({ route: '/completion', body }) };
}

// Servers that offer OpenAI's routes: /v1/completions stands for /completion. The fields beyond OpenAI's own were
// checked against the request classes in vLLM's and SGLang's source.
import { randomUUID } from 'node:crypto';

import { Unsupported } from '../../../core/errors.js';
import { asArray, asNumber, type Json, type JsonObject } from '../../../core/json.js';
import { parseReply } from '../../llama/replies.js';
import { generates, kindOf } from '../../llama/request.js';
import { VLLM_REQUESTS } from '../vllm-beams.js';
import { type Dialect, lacksField, lacksRoute, ownNames, renamed, withEcho } from './dialect.js';

const COMPLETIONS = '/v1/completions';

/** The fields of /completion, by their names in OpenAI's API. */
const STANDARD = {
  ...ownNames(
    'prompt seed temperature top_p stop stream max_tokens n presence_penalty frequency_penalty logit_bias user model',
  ),
  n_predict: 'max_tokens',
  n_cmpl: 'n',
  n_probs: 'logprobs',
};
const EXTENDED = {
  ...STANDARD,
  ...ownNames('top_k min_p ignore_eos'),
  repeat_penalty: 'repetition_penalty',
  return_tokens: 'return_token_ids',
};
/** llama-server takes these on OpenAI's routes too. Other servers would ignore them and say nothing. */
const LLAMA_ONLY =
  /^(n_[a-z]+|(dry|xtc|mirostat|dynatemp|adaptive|repeat|speculative|t_max|backend)([_.].*)?|grammar.*|json_schema|samplers|typical_p|top_n_sigma|min_keep|post_sampling_probs|id_slot|lora|return_progress|timings_per_token|response_fields)$/;

export const vllm: Dialect = {
  ...dialectOf('vLLM', EXTENDED),
  beamRequests: VLLM_REQUESTS,
  advice: "vLLM's answers depend on their batch, unless it is started with VLLM_BATCH_INVARIANT=1.",
};
export const sglang: Dialect = {
  ...dialectOf('SGLang', EXTENDED),
  advice:
    'SGLang ignores seeds, and its answers depend on their batch, unless it is started with --enable-deterministic-inference.',
};
export const openAiCompatible = dialectOf('an OpenAI-compatible server', STANDARD);

function dialectOf(name: string, names: Record<string, string>): Dialect {
  const extended = names === EXTENDED;
  return {
    name: extended ? name : 'OpenAI-compatible',
    healthPath: '/v1/models',
    mainRoutes: [COMPLETIONS],
    notes: extended ? [] : ["OpenAI's API has no way to turn a prompt cache off."],
    ...(extended && { coldFields: salted }),
    translate: (request, model) => {
      const { cache_prompt, ...asked } = request.body;
      const native = /^\/completions?$/.test(request.route);
      const offered = native || /^\/(v1\/|tokenize$)/.test(request.route);
      if (!offered || request.renderChat) throw lacksRoute(name, request);
      if (!extended) delete asked.return_tokens;
      const body = native ? renamed(asked, names, name) : asWritten(asked, name);
      if (Array.isArray(body.logit_bias)) body.logit_bias = biasesOf(body.logit_bias, name);
      if (native && body.logprobs === 0) delete body.logprobs;
      if (native && body.stream === true) body.stream_options = { include_usage: true };
      if (isMixed(body.prompt)) throw new Unsupported("OpenAI's API takes prompts as text or as tokens, and not both.");
      if ((asNumber(body.max_tokens) ?? 1) < 0) throw lacksField(name, 'no token limit');
      if (extended && cache_prompt === false && generates(request)) Object.assign(body, salted());
      return { ...request, route: native ? COMPLETIONS : request.route, body: { model, ...body } };
    },
    read: (planned, sent, reply) => withEcho(parseReply(sent, reply), planned),
    obstacleTo: (requests, checks) => {
      const idsDue = checks.some((check) => check.type === 'complete' && check.part === 'token ids');
      const idsCome = extended && requests.every((request) => kindOf(request) === 'native');
      return idsDue && !idsCome ? "OpenAI's API returns no token ids." : undefined;
    },
  };
}

/** No other request has this salt, so nothing in the cache can match. */
function salted(): JsonObject {
  return { cache_salt: randomUUID() };
}

/** A body for OpenAI's own routes may hold any field of the server's, so only llama-server's are refused. */
function asWritten(body: JsonObject, server: string): JsonObject {
  const foreign = Object.keys(body).find((field) => LLAMA_ONLY.test(field));
  if (foreign !== undefined) throw lacksField(server, foreign);
  return { ...body };
}

function biasesOf(pairs: Json[], server: string): JsonObject {
  return Object.fromEntries(
    pairs.map((pair) => {
      const [token, bias] = asArray(pair);
      if (typeof token !== 'number' || typeof bias !== 'number' || Math.abs(bias) > 100)
        throw lacksField(server, `logit_bias ${JSON.stringify(pair)}`);
      return [token, bias];
    }),
  );
}

function isMixed(prompt: Json | undefined): boolean {
  return new Set(asArray(prompt).map((part) => typeof part)).size > 1;
}

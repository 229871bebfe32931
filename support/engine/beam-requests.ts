// The requests that drive a beam search: on llama-server's own route, or on vLLM's, which can also name token ids.
import { type BeamRules, candidateCount } from '../check/beam-search.js';
import type { Request } from '../core/plan.js';

/** Samplers that a server's flags may have turned on, and that could overrule the likeliest token. */
const PLAIN = { temperature: 0, repeat_penalty: 1, presence_penalty: 0, frequency_penalty: 0 };
/** Probabilities are reported before sampling. A sampled part of a character would lose them, or be refused. */
const HARMLESS_TOKEN = [['a', 1000]];

export interface BeamRequests {
  tokenize(text: string): Request;
  /** Its reply lists the end tokens, as those that are banned. */
  endTokens?: (prompt: number[]) => Request;
  /** Ends by itself only if `token` is an end token. */
  force(prompt: number[], token: number): Request;
  candidates(prompts: number[][], rules: BeamRules): Request;
  greedy(rules: BeamRules): Request;
  /** The server's own beam search. */
  own?: (rules: BeamRules) => Request;
}

export const LLAMA_REQUESTS: BeamRequests = {
  tokenize: (content) => ({ route: '/tokenize', body: { content, add_special: true } }),
  endTokens: (prompt) => native({ prompt, ignore_eos: true, logit_bias: HARMLESS_TOKEN }),
  force: (prompt, token) => native({ prompt, logit_bias: [[token, 1000]] }),
  candidates: (prompts, rules) =>
    native({
      prompt: prompts.length === 1 ? prompts[0]! : prompts,
      n_probs: candidateCount(rules),
      logit_bias: HARMLESS_TOKEN,
      cache_prompt: rules.cache,
    }),
  greedy: ({ prompt, maxTokens }) => native({ prompt, n_predict: maxTokens }),
};

export const VLLM_REQUESTS: BeamRequests = {
  tokenize: (prompt) => ({ route: '/tokenize', body: { prompt } }),
  force: (prompt, token) => openAi({ prompt, logit_bias: { [token]: 100 } }),
  candidates: (prompts, rules) =>
    openAi({
      prompt: prompts.length === 1 ? prompts[0]! : prompts,
      // It lists at most 20 by default. All that its rules or transformers' can use are width + end tokens.
      logprobs: Math.max(2 * rules.width, rules.width + rules.endTokens.length),
      return_tokens_as_token_ids: true,
      cache_prompt: rules.cache,
    }),
  greedy: ({ prompt, maxTokens }) => openAi({ prompt, max_tokens: maxTokens, repetition_penalty: 1 }),
  own: ({ prompt, width, returned, maxTokens, lengthPenalty, earlyStopping, scoring }) =>
    openAi({
      prompt,
      use_beam_search: true,
      max_tokens: maxTokens,
      length_penalty: lengthPenalty,
      // vLLM has one number for the width and the beams returned. Its versions with transformers' rules had two.
      ...(scoring === 'transformers' ? { best_of: width, n: returned, early_stopping: earlyStopping } : { n: width }),
    }),
};

function native(fields: Request['body']): Request {
  const usual = { ...PLAIN, n_predict: 1, ignore_eos: false, cache_prompt: false, return_tokens: true };
  return { route: '/completion', body: { ...usual, ...fields } };
}

function openAi(fields: Request['body']): Request {
  const usual = { temperature: 0, max_tokens: 1, cache_prompt: false, return_token_ids: true };
  return { route: '/v1/completions', body: { ...usual, ...fields } };
}

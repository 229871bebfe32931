// The requests that drive a beam search on vLLM, which can name token ids on OpenAI's route.
import type { BeamRequests } from '../../checkers/beams/search.js';
import type { Request } from '../../core/plan.js';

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

function openAi(fields: Request['body']): Request {
  const usual = { temperature: 0, max_tokens: 1, cache_prompt: false, return_token_ids: true };
  return { route: '/v1/completions', body: { ...usual, ...fields } };
}

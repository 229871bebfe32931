// The requests that drive a beam search on llama-server's own route.
import { type BeamRequests, candidateCount } from '../../checkers/beams/search.js';
import type { Request } from '../../core/plan.js';

/** Samplers that a server's flags may have turned on, and that could overrule the likeliest token. */
const PLAIN = { temperature: 0, repeat_penalty: 1, presence_penalty: 0, frequency_penalty: 0 };
/** Probabilities are reported before sampling. A sampled part of a character would lose them, or be refused. */
const HARMLESS_TOKEN = [['a', 1000]];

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

function native(fields: Request['body']): Request {
  const usual = { ...PLAIN, n_predict: 1, ignore_eos: false, cache_prompt: false, return_tokens: true };
  return { route: '/completion', body: { ...usual, ...fields } };
}

import type { Answer, Candidate, GeneratedToken } from '../../../core/history.js';
import { asArray, asNumber, asObject, asString, type Json, type JsonObject } from '../../../core/json.js';

/** Adds the probability entries that llama-server, OpenAI's chat route and Ollama share. */
export function addSteps(answer: Answer, entries: Json | undefined): void {
  for (const entry of asArray(entries).map(asObject)) {
    const afterSampling = 'prob' in entry;
    if (afterSampling) answer.afterSampling = true;
    const top = asArray(afterSampling ? entry.top_probs : entry.top_logprobs).map(asObject);
    const step: GeneratedToken = { ...candidateOf(entry), top: top.filter(({ prob }) => prob !== 0).map(candidateOf) };
    answer.steps.push(step);
  }
}

/** Takes what llama-server's `timings` say of the cache, of drafts and of the time in a slot. */
export function addTimings(answer: Answer, timings: Json | undefined): void {
  const { cache_n, prompt_n, prompt_ms, predicted_ms, draft_n, draft_n_accepted } = asObject(timings);
  const evaluated = asNumber(prompt_n);
  if (evaluated === undefined) return;
  answer.cachedTokens =
    asNumber(cache_n) ?? (answer.promptTokens === undefined ? undefined : answer.promptTokens - evaluated);
  answer.computedTokens = evaluated;
  answer.drafts = asNumber(draft_n);
  answer.acceptedDrafts = asNumber(draft_n_accepted);
  answer.busyMs = (asNumber(prompt_ms) ?? 0) + (asNumber(predicted_ms) ?? 0);
}

/** A probability too small for float32 is printed as 0. */
const SMALLEST_PROBABILITY = 1e-45;

function candidateOf({ id, token, bytes, logprob, prob }: JsonObject): Candidate {
  const probability = asNumber(prob);
  const codes = asArray(bytes).map(Number);
  return {
    id: asNumber(id),
    text: asString(token) ?? '',
    ...(codes.some((code) => code > 0x7f) && { bytes: Buffer.from(codes).toString('latin1') }),
    logprob:
      probability === undefined
        ? (asNumber(logprob) ?? Number.NaN)
        : Math.log(Math.max(probability, SMALLEST_PROBABILITY)),
  };
}

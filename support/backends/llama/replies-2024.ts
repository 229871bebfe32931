// The native replies of builds from 2024, which forks still speak. They have no token ids, and do not say whether their
// probabilities are from before sampling or after.
import type { Answer, Candidate, GeneratedToken } from '../../core/history.js';
import { asArray, asNumber, asObject, asString, type Json, type JsonObject } from '../../core/json.js';

/** Float32 probabilities, summed. */
const WHOLE = 1 - 1e-5;

/** Later builds nest the sampling settings under "params". */
export function hasEarlyProperties(properties: JsonObject): boolean {
  return 'seed' in asObject(properties.default_generation_settings);
}

export function isEarlyEntry(entry: Json | undefined): boolean {
  return 'probs' in asObject(entry);
}

/** The model's own, the sampler's, or the sampler's weights, which need not add up to 1. */
export type EarlyProbabilities = 'model' | 'sampler' | 'weights';

export function addEarlyFields(answer: Answer, part: JsonObject, kind: EarlyProbabilities): void {
  if (part.stopped_limit === true) answer.finish = 'limit';
  if (part.stopped_eos === true) answer.finish = 'end';
  if (part.stopped_word === true) answer.finish = 'word';
  const entries = asArray(part.completion_probabilities);
  if (!isEarlyEntry(entries[0])) return;
  if (kind !== 'model') answer.afterSampling = true;
  // A stream's last event repeats every entry.
  if (part.stop === true) answer.steps = [];
  for (const entry of entries) answer.steps.push(stepOf(asObject(entry), kind));
}

function stepOf({ content, probs }: JsonObject, kind: EarlyProbabilities): GeneratedToken {
  const listed = asArray(probs).map(asObject);
  const total = kind === 'weights' ? listed.reduce((all, { prob }) => all + (asNumber(prob) ?? 0), 0) : 1;
  const top: Candidate[] = [];
  let sum = 0;
  for (const { tok_str, prob } of listed) {
    const probability = (asNumber(prob) ?? Number.NaN) / Math.max(1, total);
    // Candidates that the sampler cut off stay in the list, with the values that they had before.
    if (sum >= WHOLE || probability === 0) break;
    sum += probability;
    top.push({ text: asString(tok_str) ?? '', logprob: Math.log(probability) });
  }
  const text = asString(content) ?? '';
  // A token that is not listed was at most as likely as the last that is.
  return { text, logprob: (top.find((candidate) => candidate.text === text) ?? top.at(-1))?.logprob ?? 0, top };
}

// The native replies of builds from 2024, which forks still speak: no token ids, and probabilities after sampling.
import type { Answer, Candidate, Step } from '../../core/history.js';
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

export function addEarlyFields(answer: Answer, part: JsonObject): void {
  if (part.stopped_limit === true) answer.finish = 'limit';
  if (part.stopped_eos === true) answer.finish = 'end';
  if (part.stopped_word === true) answer.finish = 'word';
  const entries = asArray(part.completion_probabilities);
  if (!isEarlyEntry(entries[0])) return;
  answer.afterSampling = true;
  // A stream's last event repeats every entry.
  if (part.stop === true) answer.steps = [];
  for (const entry of entries) answer.steps.push(stepOf(asObject(entry)));
}

function stepOf({ content, probs }: JsonObject): Step {
  const top: Candidate[] = [];
  let sum = 0;
  for (const { tok_str, prob } of asArray(probs).map(asObject)) {
    const probability = asNumber(prob) ?? Number.NaN;
    // Candidates that the sampler cut off stay in the list, with the values that they had before.
    if (sum >= WHOLE || probability === 0) break;
    sum += probability;
    top.push({ text: asString(tok_str) ?? '', logprob: Math.log(probability) });
  }
  const text = asString(content) ?? '';
  // A token that is not listed was at most as likely as the last that is.
  return { text, logprob: (top.find((candidate) => candidate.text === text) ?? top.at(-1))?.logprob ?? 0, top };
}

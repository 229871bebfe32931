import { createHash } from 'node:crypto';

import type { Launch, Observed } from '../core/history.js';
import { isSubject } from '../core/judged.js';
import type { Result } from '../core/run.js';
import { findingsOf, type Verdict } from '../core/verdict.js';

/** The replies that the plan fixes. A race, a cancellation or a random reply also unsettles what that server does later. */
export function fixedOutputs(outputs: readonly Observed[], verdict: Verdict): Observed[] {
  const random = findingsOf(verdict).some(({ kind }) => kind === 'sampler');
  const isRandom = (observed: Observed): boolean =>
    observed.answers.length > 0 && observed.asked.sampled && (random || !observed.asked.seeded);
  const isLoose = (observed: Observed): boolean =>
    observed.wave?.start === 'race' || observed.reply.cut !== undefined || isRandom(observed);
  // Requests that share a batch feel each other, so one loose reply loosens its whole wave.
  const looseWaves = new Set(
    outputs.filter((observed) => observed.wave?.start === 'gate' && isLoose(observed)).map(({ wave }) => wave),
  );
  // A race inside the server may decide how far it gets before it dies.
  const unsettled = new Set<Launch>(outputs.map(({ launch }) => launch).filter(({ death }) => death !== undefined));
  return outputs.filter((observed) => {
    if (isLoose(observed) || looseWaves.has(observed.wave)) unsettled.add(observed.launch);
    return !unsettled.has(observed.launch);
  });
}

/** The judged answers that are not among the fixed ones. */
export function leftOutOf(outputs: readonly Observed[], fixed: readonly Observed[]): Result['leftOut'] {
  const kept = new Set(fixed);
  const loose = outputs.filter((each) => !kept.has(each) && isSubject(each.request) && each.answers.length > 0);
  return loose.length === 0 ? undefined : { replies: loose.length, hash: outputHashOf(loose) };
}

export function outputHashOf(fixed: readonly Observed[]): string {
  const hash = createHash('sha256');
  for (const { answers, refusal } of fixed) {
    const outputs = answers.map(({ index, text, tokens, vector }) => [index, text, tokens, vector]);
    hash.update(JSON.stringify([refusal !== undefined, outputs]));
    const numbers: number[] = [];
    for (const step of answers.flatMap(({ steps }) => steps)) {
      numbers.push(step.id ?? -1, step.logprob);
      for (const { id, logprob } of step.top) numbers.push(id ?? -1, logprob);
    }
    hash.update(new Float64Array(numbers));
  }
  return hash.digest('hex');
}

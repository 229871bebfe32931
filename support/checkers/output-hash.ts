import { createHash } from 'node:crypto';

import { hashOf } from '../core/hash.js';
import type { Answer, Launch, Observed } from '../core/history.js';
import { isSubject } from '../core/judged.js';
import { isStructured, SAID_PARTS, textOfPart } from '../core/parts.js';
import type { Result } from '../core/run.js';
import { findingsOf, type Verdict } from '../core/verdict.js';

/**
 * The replies that must be the same in every run. After a race, a cancellation or a random reply, no later reply of
 * that server is.
 */
export function fixedOutputs(outputs: readonly Observed[], verdict: Verdict): Observed[] {
  const random = findingsOf(verdict).some(({ kind }) => kind === 'sampler');
  const isRandom = (observed: Observed): boolean =>
    observed.answers.length > 0 && observed.asked.sampled && (random || !observed.asked.seeded);
  const isLoose = (observed: Observed): boolean =>
    observed.wave?.start === 'race' ||
    observed.request.follows === true ||
    observed.reply.cut !== undefined ||
    isRandom(observed);
  // Requests in one batch affect each other's rounding. If one reply's timing is not fixed, no reply of that wave goes
  // into the hash.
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
  for (const observed of fixed) {
    const answers = hashedOf(observed);
    const outputs = answers.map(({ index, text, parts, tokens, vector }) => {
      const said = isStructured(parts) ? SAID_PARTS.map((part) => textOfPart(parts, part)) : text;
      return [index, said, tokens, vector];
    });
    hash.update(JSON.stringify([observed.refusal !== undefined, outputs]));
    const numbers: number[] = [];
    for (const step of answers.flatMap(({ steps }) => steps)) {
      numbers.push(step.id ?? -1, step.logprob);
      for (const { id, logprob } of step.top) numbers.push(id ?? -1, logprob);
    }
    hash.update(new Float64Array(numbers));
  }
  return hash.digest('hex');
}

/** It is separate from the hash of the output, so that a stored run without it can still be compared. */
export function accountHashOf(fixed: readonly Observed[]): string | undefined {
  const chats = fixed.flatMap(hashedOf).filter(({ parts }) => parts);
  const accounts = chats.map(({ parts, generated, promptTokens }) => [parts!.ending, generated, promptTokens]);
  return accounts.length > 0 ? hashOf(accounts) : undefined;
}

/** A document may hold times, paths and the build's own name. */
export function hashedOf({ asked, answers }: Observed): Answer[] {
  return asked.output === 'document' ? [] : answers;
}

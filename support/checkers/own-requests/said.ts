// What an answer says, without its tokens and candidates.
import { hashOf, shortHashOf } from '../../core/hash.js';
import { type Answer, endingOf } from '../../core/history.js';
import { argumentsOf } from '../../core/parts.js';
import type { Said } from '../../core/pin.js';
import { masked } from '../../core/secrets.js';

export function saidOf({ text, parts, vector, finish }: Answer): Said {
  if (vector) return { vector: shortHashOf(vector) };
  const calls = parts?.calls.map((call) => ({ name: call.name, arguments: argumentsOf(call) }));
  return {
    thought: parts?.thought || undefined,
    content: parts?.content ?? text,
    calls: calls?.length ? calls : undefined,
    ending: endingOf({ parts, finish }),
  };
}

/** A pin is written with its secrets masked, and must still equal what was said. */
export function pinnable(said: Said): Said {
  const hash = wordsHashOf(said);
  return wordsHashOf(masked(said)) === hash ? said : { ...said, unmasked: hash };
}

/** Equal for replies that say the same, and end alike. */
export function textKeyOf(said: readonly Said[]): string {
  return hashOf(said.map((each) => [wordsHashOf(each), each.ending]));
}

export function wordsHashOf({ thought = '', content = '', calls = [], vector, unmasked }: Said): string {
  return unmasked ?? shortHashOf([thought, content, calls, vector]);
}

/** A vector, or the logprobs of the chosen tokens, as a pin keeps them. */
export function valuesOf({ vector, steps }: Answer): number[] {
  return (vector ?? steps.map(({ logprob }) => logprob)).map(Math.fround);
}

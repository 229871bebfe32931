import { SetupError } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { ORDINARY_TOKENS } from '../core/tokens.js';

/** Tokens `from` to `to` of one endless, fixed sequence, so that a prompt has an exact length and prompts can share parts. */
export function filler(from: number, to: number): number[] {
  if (to < from || to - from >= LIMITS.promptTokens) {
    throw new SetupError(
      `a prompt holds from 1 to ${LIMITS.promptTokens} tokens, and this one would hold ${to - from + 1}.`,
    );
  }
  return Array.from({ length: to - from + 1 }, (_, offset) => {
    const mixed = Math.imul(from + offset, 0x9e37_79b1);
    return ORDINARY_TOKENS.first + ((Math.imul(mixed ^ (mixed >>> 15), 0x85eb_ca6b) >>> 8) % ORDINARY_TOKENS.count);
  });
}

/** Joins ranges such as "1-100 151-300". */
export function fillerRanges(ranges: string): number[] {
  const parts = ranges
    .trim()
    .split(/[\s,]+/)
    .map((range) => /^(\d+)-(\d+)$/.exec(range));
  const length = parts.reduce(
    (sum, part) => sum + (part ? Math.abs(Number(part[2]) - Number(part[1])) + 1 : Infinity),
    0,
  );
  if (length > LIMITS.promptTokens) {
    throw new SetupError(
      `"${ranges}" must be ranges such as "1-100 151-300", of at most ${LIMITS.promptTokens} tokens in all.`,
    );
  }
  return parts.flatMap((part) => filler(Number(part![1]), Number(part![2])));
}

import { ORDINARY_TOKENS } from '../../core/tokens.js';
import type { Dice } from './dice.js';

export type Prompt = string | number[];

const WORDS = 'the river took a long way to the sea, so we made a fire before night came. Tell me more'.split(' ');
/** No word above takes more tokens. */
const TOKENS_PER_WORD = 5;

/**
 * A few prompts for one plan, of at most `mostTokens`. Most are cut from the same stem, so that they repeat, extend,
 * shorten and part from each other, as the turns of a conversation do.
 */
export function promptPool(dice: Dice, mostTokens: number, asText: boolean): Prompt[] {
  const most = asText ? Math.floor(mostTokens / TOKENS_PER_WORD) : mostTokens;
  const length = (): number => dice.between(Math.min(2, most), Math.min(most, dice.pick([8, 24, 96, most])));
  const stem = sequence(dice, most);
  const cuts = dice.list(2, 4, () => {
    const start = stem.slice(0, length());
    const at = dice.between(1, start.length);
    return dice.pick([
      () => start,
      () => start,
      () => [...start.slice(0, at), ...sequence(dice, start.length - at)],
      () => start.toSpliced(at, Math.floor(start.length / 4)),
      () => sequence(dice, start.length),
    ])();
  });
  return cuts.map((cut) => (asText ? cut.map((value) => WORDS[value % WORDS.length]).join(' ') : cut));
}

export function tokenId(dice: Dice): number {
  return ORDINARY_TOKENS.first + dice.between(0, ORDINARY_TOKENS.count - 1);
}

export function sequence(dice: Dice, length: number): number[] {
  return Array.from({ length }, () => tokenId(dice));
}

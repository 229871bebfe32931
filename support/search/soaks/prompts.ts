import type { Dice } from '../workload/dice.js';
import { sequence, tokenId } from '../workload/prompts.js';

const WORDS = ['ba', 'de', 'mo', 'the', 'tide', 'lu.', 'é€', '\n', '  '];

/** Prompts that repeat, extend, shorten and branch from earlier ones, and now and then reach a limit. */
export class SoakPrompts {
  private readonly past: number[][] = [];

  /** None is longer than `most`. `limits` are the lengths at which the server does something else. */
  constructor(
    private readonly dice: Dice,
    private readonly most: number,
    private readonly limits: number[],
  ) {}

  next(): number[] {
    const { dice, past } = this;
    const old = dice.chance(0.5) ? past.at(-1) : past.length > 0 && dice.pick(past);
    const made = !old || dice.chance(0.2) ? this.fresh() : this.after(old);
    return this.note(made);
  }

  /** For what a slot will hold once it has answered, where that is known. */
  note(tokens: number[]): number[] {
    return this.past[this.past.push(tokens.slice(0, this.most)) - 1]!;
  }

  text(most = 8): string {
    return this.dice.list(1, most, () => this.dice.pick(WORDS)).join(' ');
  }

  private fresh(): number[] {
    const { dice } = this;
    const length = this.length();
    // Penalties and drafts from the prompt need text that repeats.
    const phrase = dice.chance(0.25) && dice.list(2, 6, () => tokenId(dice));
    return phrase ? Array.from({ length }, (_, place) => phrase[place % phrase.length]!) : sequence(dice, length);
  }

  private after(old: number[]): number[] {
    const { dice } = this;
    const more = (most: number): number[] => sequence(dice, dice.between(1, most));
    const at = dice.between(1, old.length);
    return dice.pick([
      () => old,
      () => [...old, ...more(4)],
      () => [...old, ...more(30)],
      () => [...old, ...sequence(dice, Math.max(1, this.length() - old.length))],
      () => old.slice(0, at),
      () => [...old.slice(0, at), ...more(40)],
      () => [...old.slice(0, -dice.between(1, 8)), ...more(3)],
      () => [...old.toSpliced(Math.ceil(at / 2), dice.between(1, 12)), ...more(3)],
    ])();
  }

  private length(): number {
    const { dice } = this;
    if (dice.chance(0.25)) return Math.max(1, dice.pick(this.limits) + dice.pick([-9, -3, -2, -1, 0, 1]));
    return dice.between(1, dice.pick([6, 40, 40, 100]));
  }
}

import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xorshift128plus } from 'pure-rand/generator/xorshift128plus';
import type { RandomGenerator } from 'pure-rand/types/RandomGenerator';

import { sha256 } from '../../core/hash.js';

/** Choices for one plan. */
export class Dice {
  /** The same seed and index always give the same choices, whatever was drawn for other plans. */
  static for(seed: number, index: number): Dice {
    const mixed = Math.imul(seed ^ (seed >>> 16), 0x9e37_79b1) ^ Math.imul(index + 1, 0x85eb_ca6b);
    const generator = xorshift128plus(mixed);
    // Its first numbers follow the seed closely.
    generator.jump();
    return new Dice(generator, mixed);
  }

  private constructor(
    private readonly generator: RandomGenerator,
    private readonly seed: number,
  ) {}

  /** Dice for one subject, whose choices neither follow from those made here nor move them. */
  about(subject: string): Dice {
    return Dice.for(this.seed, Number.parseInt(sha256(subject).slice(0, 7), 16));
  }

  between(min: number, max: number): number {
    return uniformInt(this.generator, min, max);
  }

  chance(probability: number): boolean {
    return this.between(0, 999) < 1000 * probability;
  }

  /** An item that is listed twice comes twice as often. */
  pick<Item>(items: readonly Item[]): Item {
    return items[this.between(0, items.length - 1)]!;
  }

  /** Each item with the same chance. */
  some<Item>(items: readonly Item[], probability: number): Item[] {
    return items.filter(() => this.chance(probability));
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const keyed = items.map((item) => ({ item, key: this.between(0, 2 ** 30) }));
    return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
  }

  list<Item>(min: number, max: number, make: () => Item): Item[] {
    return Array.from({ length: this.between(min, max) }, make);
  }
}

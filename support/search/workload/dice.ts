import fc from 'fast-check';

/** Choices for one plan, drawn from fast-check. */
export class Dice {
  /** The same seed and index always give the same choices, whatever was drawn for other plans. */
  static for(seed: number, index: number): Dice {
    const mixed = Math.imul(seed ^ (seed >>> 16), 0x9e37_79b1) ^ Math.imul(index + 1, 0x85eb_ca6b);
    return new Dice(fc.sample(fc.gen(), { seed: mixed, numRuns: 1, unbiased: true })[0]!);
  }

  private constructor(private readonly draw: fc.GeneratorValue) {}

  between(min: number, max: number): number {
    return this.draw(fc.integer, { min, max });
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

import { diffChars } from 'diff';

const COMPARED_CHARACTERS = 200;

/** The share of two texts' characters that they do not have in common, from 0 to 1. */
function unlikeness(a: string, b: string): number {
  const [left, right] = [a, b].map((text) => text.slice(0, COMPARED_CHARACTERS).toLowerCase()) as [string, string];
  const changed = diffChars(left, right).reduce(
    (sum, { added, removed, value }) => sum + (added || removed ? value.length : 0),
    0,
  );
  return changed / Math.max(1, left.length + right.length);
}

export function nearest<Item>(text: string, items: readonly Item[], textOf: (item: Item) => string): Item | undefined {
  const scored = items.map((item) => ({ item, score: unlikeness(text, textOf(item)) }));
  return scored.sort((a, b) => a.score - b.score)[0]?.item;
}

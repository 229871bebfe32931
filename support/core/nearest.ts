// How alike two spellings are.
import { diffChars } from 'diff';

const COMPARED_CHARACTERS = 200;
const SHORTEST_WITH_SLIPS = 4;

/** The share of two texts' characters that they do not have in common, from 0 to 1. */
export function unlikeness(a: string, b: string): number {
  const [left, right] = [a, b].map((text) => text.slice(0, COMPARED_CHARACTERS).toLowerCase()) as [string, string];
  const changed = diffChars(left, right).reduce(
    (sum, { added, removed, value }) => sum + (added || removed ? value.length : 0),
    0,
  );
  return changed / Math.max(1, left.length + right.length);
}

export function nearest(text: string, names: readonly string[]): string | undefined {
  const scored = names.map((name) => ({ name, score: unlikeness(text, name) }));
  return scored.sort((a, b) => a.score - b.score)[0]?.name;
}

/** The same word in another case, or with one letter missing, added, changed or swapped. */
export function isSlip(written: string, meant: string): boolean {
  const [a, b] = [written.toLowerCase(), meant.toLowerCase()];
  if (a === b || b.length < SHORTEST_WITH_SLIPS) return a === b;
  let start = 0;
  while (a[start] === b[start]) start++;
  const sameAfter = (x: number, y: number): boolean => a.slice(start + x) === b.slice(start + y);
  const swapped = a[start] === b[start + 1] && a[start + 1] === b[start] && sameAfter(2, 2);
  return swapped || sameAfter(1, 0) || sameAfter(0, 1) || sameAfter(1, 1);
}

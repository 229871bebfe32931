import { masked } from './secrets.js';

/** `count(3, 'request')` is "3 requests". */
export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}

/** A measured size, to two significant digits. */
export function figure(size: number): string {
  if (size === 0) return '0';
  return Math.abs(size) < 1e-3 ? size.toExponential(1) : String(Number(size.toPrecision(2)));
}

/** A bound, so it is rounded up. */
export function percent(share: number): string {
  return `${Math.ceil(Number((100 * share).toFixed(6)))}%`;
}

/** It masks first, since half a secret could not be found later. */
export function shorten(whole: string, maxLength: number): string {
  const text = masked(whole);
  if (text.length <= maxLength) return text;
  return `${text.slice(0, maxLength - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** "a, b and c". */
export function listOf(items: readonly string[]): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} and ${items.at(-1)}`;
}

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function lastLines(text: string, most: number): string[] {
  return text
    .split('\n')
    .filter((line) => line.trim() !== '')
    .slice(-most);
}

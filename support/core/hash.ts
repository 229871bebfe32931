import { createHash } from 'node:crypto';

import { isObject } from './json.js';
import { withExactNumbers } from './written-json.js';

/** The SHA-256 of a value's JSON, whatever the order of its keys. */
export function hashOf(value: unknown): string {
  return sha256(JSON.stringify(value, sortKeys));
}

/** Long enough to tell apart, for names and stored fields. */
export function shortHashOf(value: unknown): string {
  return hashOf(value).slice(0, 16);
}

export function sha256(data: string | Uint8Array): string {
  return createHash('sha256').update(data).digest('hex');
}

function sortKeys(_key: string, given: unknown): unknown {
  const value = withExactNumbers(given);
  return isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
}

import { createHash } from 'node:crypto';

import { isObject } from './json.js';

/** The SHA-256 of a value's JSON, whatever the order of its keys. */
export function hashOf(value: unknown): string {
  return sha256(JSON.stringify(value, sortKeys));
}

export function sha256(data: string | Uint8Array): string {
  return createHash('sha256').update(data).digest('hex');
}

function sortKeys(_key: string, value: unknown): unknown {
  return isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
}

type Hashes = { outputHash: string; accountHash?: string | undefined };

/** Of two results. One that was stored with no hash of its accounts is compared without it. */
export function hasSameOutput(a: Hashes, b: Hashes): boolean {
  return a.outputHash === b.outputHash && (!a.accountHash || !b.accountHash || a.accountHash === b.accountHash);
}

import { readFile } from 'node:fs/promises';
import { join } from 'node:path';

import { writeAtomically } from './atomic.js';
import { hashOf } from '../core/hash.js';
import { asObject, asString, parseJson } from '../core/json.js';

/** Keeps a costly probe's result in the cache folder. The empty string is never kept. */
export async function remembered(cacheDir: string, key: unknown, probe: () => Promise<string>): Promise<string> {
  const folder = join(cacheDir, 'probes');
  const kept = await recall(folder, key);
  if (kept !== undefined) return kept;
  const value = await probe();
  if (value !== '') await keep(folder, key, value);
  return value;
}

/** The cache only saves time, so an entry that is damaged counts as none. */
export async function recall(folder: string, key: unknown): Promise<string | undefined> {
  const entry = asObject(parseJson(await readFile(pathOf(folder, key), 'utf8').catch(() => '')));
  const kept = asString(entry.value);
  return kept !== undefined && entry.check === hashOf([key, kept]) ? kept : undefined;
}

/** Likewise, an entry that cannot be written is no error. */
export function keep(folder: string, key: unknown, value: string): Promise<void> {
  return writeAtomically(pathOf(folder, key), JSON.stringify({ value, check: hashOf([key, value]) })).catch(() => {});
}

function pathOf(folder: string, key: unknown): string {
  return join(folder, `${hashOf(key).slice(0, 32)}.json`);
}

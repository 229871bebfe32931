import { readFile } from 'node:fs/promises';
import { join } from 'node:path';

import { writeAtomically } from '../../cache/atomic.js';
import { hashOf } from '../../core/hash.js';
import { asObject, asString, parseJson } from '../../core/json.js';

/**
 * Keeps a costly probe's result in the cache folder. The cache only saves time: an entry that is damaged is worked
 * out again, and one that cannot be written is not kept. The empty string is never kept.
 */
export async function remembered(cacheDir: string, key: unknown, probe: () => Promise<string>): Promise<string> {
  const path = join(cacheDir, 'probes', `${hashOf(key).slice(0, 32)}.json`);
  const entry = asObject(parseJson(await readFile(path, 'utf8').catch(() => '')));
  const kept = asString(entry.value);
  if (kept !== undefined && entry.check === hashOf([key, kept])) return kept;
  const value = await probe();
  if (value !== '') await writeAtomically(path, JSON.stringify({ value, check: hashOf([key, value]) })).catch(() => {});
  return value;
}

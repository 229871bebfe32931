import { readFileSync } from 'node:fs';

import { LIMITS } from '../core/limits.js';
import type { KnownEntry } from '../core/run.js';

/** The user's list, or with no path the shipped one. */
export async function readKnown(path?: string): Promise<KnownEntry[]> {
  if (path === undefined) {
    // A test holds it to the schema, which spares every run the cost of checking it.
    const shipped = readFileSync(new URL('../../../fixtures/known.json', import.meta.url), 'utf8');
    return (JSON.parse(shipped) as { known: KnownEntry[] }).known;
  }
  const [{ readJsonFile }, { knownListSchema }] = await Promise.all([
    import('./json-file.js'),
    import('../core/run.js'),
  ]);
  return (await readJsonFile(path, 'a known list', knownListSchema, LIMITS.knownBytes)).known;
}

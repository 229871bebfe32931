import { existsSync, statSync } from 'node:fs';
import { access, constants, mkdir, realpath } from 'node:fs/promises';
import { dirname } from 'node:path';

import { explainWriteFailure } from '../cache/atomic.js';
import { codeOf, SetupError } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import type { KnownEntry } from '../core/run.js';
import { masked } from '../core/secrets.js';
import { asRecord, writeOutput } from './output.js';

export async function readKnown(path: string): Promise<KnownEntry[]> {
  return (await readList(path)).known;
}

/** The entries of a list that is about to be updated, and may be missing or empty. Fails now if it could not be written. */
export async function openKnown(path: string): Promise<KnownEntry[]> {
  const entries = hasContent(path) ? await readKnown(path) : [];
  try {
    await mkdir(dirname(path), { recursive: true });
    await access(dirname(path), constants.W_OK);
  } catch (error) {
    throw explainWriteFailure(path, error);
  }
  return entries;
}

/** Applies `update` to the entries as they stand now. Runs take turns, so that none loses another's entries. */
export async function changeKnown<Updated extends { entries: KnownEntry[] }>(
  path: string,
  update: (own: KnownEntry[]) => Updated,
): Promise<Updated> {
  const file = await realpath(path).catch(() => path);
  const { lock } = await import('proper-lockfile');
  const release = await lock(file, {
    realpath: false,
    retries: { retries: 100, minTimeout: 20, maxTimeout: 500 },
  }).catch((error: unknown) => {
    if (codeOf(error) !== 'ELOCKED') throw explainWriteFailure(path, error);
    throw new SetupError(`${path}: another run is still changing it. If none is, remove ${file}.lock.`);
  });
  try {
    const list = hasContent(path) ? await readList(path) : { format: 1, known: [] as KnownEntry[] };
    const updated = update(list.known);
    // The user's own words stay as they are, even where one of them happens to be this run's key.
    const known = updated.entries.map((entry) => (list.known.includes(entry) ? entry : masked(entry)));
    await writeOutput(file, undefined, () => asRecord({ ...list, known }));
    return updated;
  } finally {
    await release();
  }
}

function hasContent(path: string): boolean {
  return existsSync(path) && statSync(path).size > 0;
}

async function readList(path: string): Promise<{ known: KnownEntry[] }> {
  const [{ readJsonFile }, { knownListSchema }] = await Promise.all([
    import('./json-file.js'),
    import('../core/run.js'),
  ]);
  return readJsonFile(path, 'a known list', knownListSchema, LIMITS.knownBytes);
}

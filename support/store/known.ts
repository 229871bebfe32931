import { existsSync, statSync } from 'node:fs';
import { access, constants, mkdir, realpath } from 'node:fs/promises';
import { dirname } from 'node:path';

import { explainWriteFailure, writeJson } from '../cache/atomic.js';
import { LIMITS } from '../core/limits.js';
import { readShipped } from '../core/package.js';
import type { KnownEntry } from '../core/run.js';

/** The user's list, or with no path the shipped one. */
export async function readKnown(path?: string): Promise<KnownEntry[]> {
  if (path === undefined) return readShipped<{ known: KnownEntry[] }>('fixtures/known.json').known;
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

export async function writeKnown(path: string, known: KnownEntry[]): Promise<void> {
  const list = hasContent(path) ? await readList(path) : { format: 1 };
  const file = await realpath(path).catch(() => path);
  await writeJson(file, { ...list, known });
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

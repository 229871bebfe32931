// The server splits the value of --lora at commas, and that of --lora-scaled at colons too. Every Windows path has one.
import { copyFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join, relative } from 'node:path';

import { explainWriteFailure } from '../../cache/atomic.js';
import { makePrivateFolder, removePrivateFolder } from '../shared/folder.js';

const SEPARATOR = /[:,]/;

export interface AdapterPaths {
  paths: string[];
  /** Removes the copies, if any were needed. */
  remove(): Promise<void>;
}

/** Ways to name these files that the server takes whole: from the working folder, or else as copies. */
export async function plainAdapterPaths(paths: string[]): Promise<AdapterPaths> {
  const plain = paths.map(plainly);
  if (plain.every((path) => path !== undefined)) return { paths: plain, remove: async () => {} };
  const parent = plainly(tmpdir()) ?? '.';
  const folder = await makePrivateFolder(parent);
  try {
    const copies = paths.map((path) => join(folder, basename(path)));
    for (const [index, path] of paths.entries()) await copyFile(path, copies[index]!);
    return { paths: copies, remove: () => removePrivateFolder(folder) };
  } catch (error) {
    await removePrivateFolder(folder);
    throw explainWriteFailure(parent, error);
  }
}

function plainly(path: string): string | undefined {
  return [path, relative('.', path)].find((spelling) => !SEPARATOR.test(spelling));
}

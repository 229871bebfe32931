// Finds the bundle that a short name stands for. report/account.ts prints such names.
import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';

import { SetupError } from '../core/errors.js';
import { bundleIdOf, DEFAULT_OUT, isBundleId } from '../core/run-files.js';

/** `name` is a bundle's path, its id, or a run folder and its id, as in `runs/1/ba9cf101`. A file of that name wins. */
export async function findBundle(name: string): Promise<string> {
  const id = basename(name);
  if (!isBundleId(id) || existsSync(name)) return name;
  const folder = join(runFolderOf(name), 'bundles');
  const files = await readdir(folder).catch((): string[] => []);
  const paths = files.filter((file) => bundleIdOf(file) === id).map((file) => join(folder, file));
  if (paths.length === 1) return paths[0]!;
  throw new SetupError(
    paths.length === 0
      ? `${name}: no bundle in ${folder} has this id. For a run in another folder, write FOLDER/${id}, or give the bundle's path.`
      : `${name}: several bundles have this id. Give the path of one:\n${paths.join('\n')}`,
  );
}

/** The run in which a short name is looked up. */
export function runFolderOf(name: string): string {
  return name === basename(name) ? DEFAULT_OUT : dirname(name);
}

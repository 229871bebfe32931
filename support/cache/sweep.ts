import { lstat, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';

/** Anything younger may belong to a run that is still going. */
const ABANDONED_AFTER_MS = 24 * 60 * 60 * 1000;

/** Removes what killed runs left behind, which can be gigabytes. A failure here costs only space, and is ignored. */
export async function sweep(folder: string, leftovers: RegExp): Promise<void> {
  const names = await readdir(folder).catch(() => []);
  await Promise.allSettled(
    names
      .filter((name) => leftovers.test(name))
      .map(async (name) => {
        const path = join(folder, name);
        if (Date.now() - (await lstat(path)).mtimeMs > ABANDONED_AFTER_MS) await rm(path, { recursive: true });
      }),
  );
}

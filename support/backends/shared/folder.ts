import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { explainWriteFailure } from '../../cache/atomic.js';

/** A folder that only this user can read, for a server's gate and its saved slots. */
export async function makePrivateFolder(parent = tmpdir()): Promise<string> {
  try {
    return await mkdtemp(join(parent, 'lockstep-'));
  } catch (error) {
    throw explainWriteFailure(parent === tmpdir() ? `${parent} (TMPDIR)` : parent, error);
  }
}

export function removePrivateFolder(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true });
}

import { randomBytes } from 'node:crypto';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { SetupError, codeOf } from '../core/errors.js';

export const TEMPORARY_NAME = /^\.lockstep-[\da-f]{16}\.tmp$/;

/** Readers see the old file or the whole new one, never a part. Parent folders are made as needed. */
export async function writeAtomically(path: string, data: string | Uint8Array, mode?: number): Promise<void> {
  await publishAtomically(path, (temporary) => writeFile(temporary, data, { flag: 'wx', mode }));
}

/** For content that does not fit in memory: `fill` writes the temporary file that then becomes `path`. */
export async function publishAtomically(path: string, fill: (temporary: string) => Promise<void>): Promise<void> {
  // The name leaves out the target's, which may already be as long as a name can be.
  const temporary = join(dirname(path), `.lockstep-${randomBytes(8).toString('hex')}.tmp`);
  try {
    await mkdir(dirname(path), { recursive: true });
    await fill(temporary);
    await rename(temporary, path);
  } catch (error) {
    await rm(temporary, { force: true }).catch(() => undefined);
    throw explainWriteFailure(path, error);
  }
}

/** A SetupError where the user can mend the cause; any other error comes back as it is. */
export function explainWriteFailure(path: string, error: unknown): unknown {
  const advice = ADVICE[codeOf(error) ?? ''];
  return advice === undefined ? error : new SetupError(`${path}: cannot be written, ${advice}.`, { cause: error });
}

const DENIED = 'as permission is denied. Make the folder writable, or choose another';
const FILE_IN_PATH = 'as a part of the path is a file and not a folder. Move that file, or choose another folder';

const ADVICE: Record<string, string> = {
  ENOSPC: 'as the disk is full. Free some space, or choose a folder on another disk',
  EDQUOT: 'as the disk quota is used up. Free some space, or choose a folder on another disk',
  EFBIG: 'as it exceeds the limit on file size. Raise the limit, or choose a folder on another disk',
  EROFS: 'as the file system is read-only. Choose a writable folder',
  EACCES: DENIED,
  EPERM: DENIED,
  ENOTDIR: FILE_IN_PATH,
  EEXIST: FILE_IN_PATH,
  EISDIR: 'as a folder has that name. Move it, or choose another place',
  ENOENT: 'as its folder cannot be made, or was removed meanwhile. Choose another folder',
  ELOOP: 'as the path holds a loop of symbolic links. Mend the links, or choose another folder',
  ENAMETOOLONG: 'as the path is too long. Choose a shorter one',
};

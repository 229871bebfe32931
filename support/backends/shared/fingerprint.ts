import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { open, stat } from 'node:fs/promises';

import { remembered } from '../../cache/memo.js';

/** The files' contents are read only when a size or a time stamp has changed. */
export async function filesFingerprint(paths: string[], cacheDir: string): Promise<string> {
  const stamps = await Promise.all(
    paths.map(async (path) => {
      const { size, mtimeMs, ctimeMs, ino } = await stat(path);
      return [path, size, mtimeMs, ctimeMs, ino];
    }),
  );
  return remembered(cacheDir, ['contents', stamps], async () => {
    const hash = createHash('sha256');
    for (const path of paths) {
      for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 })) hash.update(chunk as Buffer);
    }
    return hash.digest('hex');
  });
}

/** A script may start any build, so nothing that is learnt about it holds for the next run. */
export async function isScript(path: string): Promise<boolean> {
  const file = await open(path);
  try {
    const { buffer } = await file.read(Buffer.alloc(256), 0, 256, 0);
    const { size } = await file.stat();
    return buffer.toString('latin1', 0, 2) === '#!' || !buffer.subarray(0, size).includes(0);
  } finally {
    await file.close();
  }
}

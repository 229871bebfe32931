import { createHash } from 'node:crypto';
import { createReadStream, existsSync, readFileSync } from 'node:fs';
import { open, readdir, realpath, stat } from 'node:fs/promises';
import { cpus } from 'node:os';
import { dirname, join } from 'node:path';

import { hashOf } from '../core/hash.js';
import type { Machine } from '../core/run.js';
import { remembered } from './memo.js';

const LIBRARY = /^(lib)?(llama|ggml|mtmd).*\.(so[.\d]*|dylib|dll)$/;
const ARITHMETIC_FLAG = /^(avx|amx|fma|f16c|sse|ssse|asimd|sve|sme|i8mm|bf16|neon)/;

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

/** Most of a shared build's code is in the libraries beside it. */
export async function binaryFingerprint(path: string, cacheDir: string): Promise<string> {
  const real = await realpath(path);
  const libraries = new Set<string>();
  for (const folder of [dirname(real), join(dirname(real), '..', 'lib')]) {
    const names = await readdir(folder).catch(() => []);
    for (const name of names.filter((entry) => LIBRARY.test(entry)).sort()) {
      libraries.add(await realpath(join(folder, name)).catch(() => real));
    }
  }
  return filesFingerprint([real, ...libraries], cacheDir);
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

export function thisMachine(): Machine {
  const details = existsSync('/proc/cpuinfo') ? readFileSync('/proc/cpuinfo', 'utf8') : '';
  const field = (name: string): string | undefined => new RegExp(`^(?:${name})\\s*: (.*)$`, 'm').exec(details)?.[1];
  const cpu = (field('model name') ?? cpus()[0]?.model ?? 'unknown').trim();
  const instructions = (field('flags|Features') ?? '').split(' ').filter((flag) => ARITHMETIC_FLAG.test(flag));
  const platform = `${process.platform}-${process.arch}`;
  return { cpu, platform, fingerprint: hashOf([cpu, platform, instructions.sort()]).slice(0, 16) };
}

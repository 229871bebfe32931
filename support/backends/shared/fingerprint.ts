import { createHash } from 'node:crypto';
import { createReadStream, existsSync, readFileSync } from 'node:fs';
import { open, stat } from 'node:fs/promises';
import { cpus } from 'node:os';

import { hashOf } from '../../core/hash.js';
import type { Machine } from '../../core/run.js';
import { remembered } from './memo.js';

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

/** Another device makes another machine. With none, the fingerprint is the CPU's. */
export function withDevices(machine: Machine, used: ReadonlySet<string> | undefined): Machine {
  if (used === undefined) return machine;
  const devices = [...used].sort();
  if (devices.length === 0) return { ...machine, backend: 'CPU', devices };
  const backend = [...new Set(devices.map((device) => device.replace(/\d*:.*/, '')))].join(' + ');
  return { ...machine, backend, devices, fingerprint: hashOf([machine.fingerprint, devices]).slice(0, 16) };
}

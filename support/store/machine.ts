import { existsSync, readFileSync } from 'node:fs';
import { cpus } from 'node:os';

import { shortHashOf } from '../core/hash.js';
import type { Machine } from '../core/run.js';

const ARITHMETIC_FLAG = /^(avx|amx|fma|f16c|sse|ssse|asimd|sve|sme|i8mm|bf16|neon)/;

export function thisMachine(): Machine {
  const details = existsSync('/proc/cpuinfo') ? readFileSync('/proc/cpuinfo', 'utf8') : '';
  const field = (name: string): string | undefined => new RegExp(`^(?:${name})\\s*: (.*)$`, 'm').exec(details)?.[1];
  const cpu = (field('model name') ?? cpus()[0]?.model ?? 'unknown').trim();
  const instructions = (field('flags|Features') ?? '').split(' ').filter((flag) => ARITHMETIC_FLAG.test(flag));
  const platform = `${process.platform}-${process.arch}`;
  return { cpu, platform, fingerprint: shortHashOf([cpu, platform, instructions.sort()]) };
}

/** Another device makes another machine. With none, the fingerprint is the CPU's. */
export function withDevices(machine: Machine, used: ReadonlySet<string> | undefined): Machine {
  if (used === undefined) return machine;
  const devices = [...used].sort();
  if (devices.length === 0) return { ...machine, backend: 'CPU', devices };
  const backend = [...new Set(devices.map((device) => device.replace(/\d*:.*/, '')))].join(' + ');
  return { ...machine, backend, devices, fingerprint: shortHashOf([machine.fingerprint, devices]) };
}

// Which accelerators a launch computes on.
import { flagValue, hasFlag } from './options.js';
import { type Spelling, whereTaken } from './spelling.js';

/** The free bytes of each device, by a name such as "CUDA0: NVIDIA H100". */
export type Devices = Map<string, number>;

/** Reads what --list-devices prints. BLAS is listed too, with no memory, and is the CPU. */
export function listedDevices(listing: string): Devices {
  const entries = listing.matchAll(/^ +(?!(?:CPU|BLAS)\b)(\w+: .+) \([1-9]\d* MiB, (\d+) MiB free\)/gm);
  return new Map([...entries].map(([, device, free]) => [device!, Number(free) * 2 ** 20]));
}

/** A server that cannot list its devices names those of CUDA as it starts. */
export function loggedDevices(log: string): string[] {
  return [...log.matchAll(/^ +Device (\d+): (.+?), compute capability/gm)].map(([, id, name]) => `CUDA${id}: ${name}`);
}

/** With no layer on it, a device still takes large batches. Only -dev leaves it out. */
export function chosenAmong(devices: string[], args: readonly string[]): string[] {
  const chosen = flagValue(args, '-dev')?.split(',');
  return devices.filter((device) => chosen?.some((name) => device.startsWith(`${name}:`)) ?? true);
}

export function usesNoDevice(args: readonly string[]): boolean {
  return flagValue(args, '-dev') === 'none';
}

/** The flags that keep a launch on the CPU, unless its own ask for a device. */
export function cpuOnly(args: readonly string[]): Spelling[] {
  if (hasFlag(args, '-dev', '-ngl')) return [];
  return [
    whereTaken('-dev', 'none'),
    ...(hasFlag(args, '-md') ? [whereTaken('-devd', 'none')] : []),
    ...(hasFlag(args, '-mm') ? [whereTaken('--no-mmproj-offload')] : []),
  ];
}

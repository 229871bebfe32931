// Which accelerators a launch computes on.
import { flagValue } from '../core/shell.js';
import type { Help } from './flags.js';

const DEVICE_FLAGS = ['-dev', '--device'];
const OFFLOAD_FLAGS = [...DEVICE_FLAGS, '-ngl', '--gpu-layers', '--n-gpu-layers'];

/** Reads what --list-devices prints, as "CUDA0: NVIDIA H100". BLAS is listed too, with no memory, and is the CPU. */
export function listedDevices(listing: string): string[] {
  const entries = listing.matchAll(/^ +(\w+: .+) \([1-9]\d* MiB, \d+ MiB free\)/gm);
  return [...entries].map(([, device]) => device!).filter((device) => !/^(CPU|BLAS)\b/.test(device));
}

/** A server that cannot list its devices names those of CUDA as it starts. */
export function loggedDevices(log: string): string[] {
  return [...log.matchAll(/^ +Device (\d+): (.+?), compute capability/gm)].map(([, id, name]) => `CUDA${id}: ${name}`);
}

/** With no layer on it, a device still takes large batches. Only -dev leaves it out. */
export function chosenAmong(devices: string[], args: readonly string[]): string[] {
  const chosen = flagValue(args, ...DEVICE_FLAGS)?.split(',');
  return devices.filter((device) => chosen?.some((name) => device.startsWith(`${name}:`)) ?? true);
}

export function usesNoDevice(args: readonly string[]): boolean {
  return flagValue(args, ...DEVICE_FLAGS) === 'none';
}

/** The flags that keep a launch on the CPU, unless its own ask for a device. */
export function cpuOnly(args: readonly string[], help: Help): string[] {
  if (flagValue(args, ...OFFLOAD_FLAGS) !== undefined) return [];
  const has = (...names: string[]): boolean => flagValue(args, ...names) !== undefined;
  return [
    help.any(DEVICE_FLAGS, 'none'),
    has('-md', '--model-draft', '--spec-draft-model') ? help.any(['-devd'], 'none') : [],
    has('-mm', '--mmproj') ? help.any(['--no-mmproj-offload']) : [],
  ].flat();
}

// How busy this machine is.
import { existsSync, readFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { type EventLoopUtilization, performance } from 'node:perf_hooks';

const CPU_QUOTA = '/sys/fs/cgroup/cpu.max';

export interface Load {
  /** The share of our cores that is in use, or of this process's one thread if that is busier. */
  busy: number;
  freeBytes: number;
}

/** A container's quota counts, which Node 20 leaves out. */
export function usableCores(): number {
  const [quota, period] = existsSync(CPU_QUOTA) ? readFileSync(CPU_QUOTA, 'utf8').split(' ').map(Number) : [];
  return Math.min(availableParallelism(), Math.ceil(quota! / period!) || Infinity);
}

/** Each call gives the load since the last. Other programs' work counts too, so a shared machine gets no more jobs. */
export function loadMeter(): () => Load {
  const usable = usableCores();
  let last = sample();
  return () => {
    const [before, now] = [last, (last = sample())];
    const inUse = 1 - (now.idle - before.idle) / (now.all - before.all);
    const cores = (inUse * now.cores) / usable;
    const thread = performance.eventLoopUtilization(now.loop, before.loop).utilization;
    return { busy: Math.max(cores, thread), freeBytes: process.availableMemory() };
  };
}

function sample(): { idle: number; all: number; cores: number; loop: EventLoopUtilization } {
  const times = cpus().map((core) => core.times);
  return {
    idle: times.reduce((sum, { idle }) => sum + idle, 0),
    all: times.reduce((sum, { user, nice, sys, irq, idle }) => sum + user + nice + sys + irq + idle, 0),
    cores: times.length,
    loop: performance.eventLoopUtilization(),
  };
}

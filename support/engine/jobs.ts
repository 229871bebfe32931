// How many scenarios run at once.
import { existsSync, readFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { type EventLoopUtilization, performance } from 'node:perf_hooks';

import pLimit from 'p-limit';

const CPU_QUOTA = '/sys/fs/cgroup/cpu.max';
const SAMPLE_MS = 250;
/** Shares of the cores: with less in use a job is added, and with more one is taken away. */
const IDLE_BELOW = 0.75;
const FULL_ABOVE = 0.95;
/** A job may hold two servers, and one on a GPU takes about a gigabyte of the host's memory too. */
const SPARE_BYTES = 2_000_000_000;

export interface Jobs {
  least: number;
  /** Reached only while cores are idle, as they are when a launch waits for a GPU or a disk. */
  most: number;
}

export interface Load {
  /** The share of our cores that is in use, or of this process's one thread if that is busier. */
  busy: number;
  freeBytes: number;
}

/** Starts the work on each item in order, and waits for all of it even if some fails. */
export async function inJobs<Item>(
  items: readonly Item[],
  jobs: Jobs,
  work: (item: Item) => Promise<void>,
  measure = loadMeter(),
): Promise<void> {
  const limit = pLimit(jobs.least);
  const timer = setInterval(() => (limit.concurrency = jobsUnder(measure(), limit.concurrency, jobs)), SAMPLE_MS);
  const ends = await Promise.allSettled(items.map((item) => limit(work, item)));
  clearInterval(timer);
  for (const end of ends) if (end.status === 'rejected') throw end.reason;
}

export function jobsUnder({ busy, freeBytes }: Load, now: number, { least, most }: Jobs): number {
  const step = busy > FULL_ABOVE || freeBytes < SPARE_BYTES ? -1 : Number(busy < IDLE_BELOW);
  return Math.max(least, Math.min(most, now + step));
}

/** A container's quota counts, which Node 20 leaves out. */
export function usableCores(): number {
  const [quota, period] = existsSync(CPU_QUOTA) ? readFileSync(CPU_QUOTA, 'utf8').split(' ').map(Number) : [];
  return Math.min(availableParallelism(), Math.ceil(quota! / period!) || Infinity);
}

/** Each call gives the load since the last. Other programs' work counts too, so a shared machine gets no more jobs. */
function loadMeter(): () => Load {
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

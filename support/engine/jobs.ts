// How many scenarios run at once.
import pLimit from 'p-limit';

import { type Load, loadMeter } from '../backends/shared/load.js';

const SAMPLE_MS = 250;
/** Shares of the cores: with less in use a job is added, and with more one is taken away. */
const IDLE_BELOW = 0.9;
const FULL_ABOVE = 0.98;
/** A job may hold two servers, and one on a GPU takes about a gigabyte of the host's memory too. */
const SPARE_BYTES = 2_000_000_000;

export interface Jobs {
  least: number;
  /** Reached only while cores are idle, as they are when a launch waits for a GPU or a disk. */
  most: number;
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

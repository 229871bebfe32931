import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { lock } from 'proper-lockfile';
import { codeOf } from '../core/errors.js';
import { explainWriteFailure } from './atomic.js';
import type { CacheOptions } from './folder.js';

const POLL_MS = 200;
/** A holder renews its lock, so one this old was left by a run that was killed. */
const STALE_MS = 10_000;

/** Installs take turns, across processes: two at once spoil each other's downloads in conda's folder of packages. */
export async function inTurn<Value>(options: CacheOptions, work: () => Promise<Value>): Promise<Value> {
  const release = await awaitTurn(options);
  try {
    return await work();
  } finally {
    await release().catch(() => undefined);
  }
}

async function awaitTurn({ cacheDir, notify }: CacheOptions): Promise<() => Promise<void>> {
  const builds = join(cacheDir, 'builds');
  for (let tries = 0; ; tries++) {
    try {
      await mkdir(builds, { recursive: true });
      // A suspended run may lose its lock. It can go on, since it installs into a folder of its own.
      return await lock(builds, { stale: STALE_MS, onCompromised: () => undefined });
    } catch (error) {
      if (codeOf(error) !== 'ELOCKED') throw explainWriteFailure(builds, error);
    }
    if (tries === 0) notify(`Waiting for another install into ${builds} to end`);
    await setTimeout(POLL_MS);
  }
}

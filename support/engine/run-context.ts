import { setMaxListeners } from 'node:events';
import { totalmem } from 'node:os';

import pLimit from 'p-limit';

import type { Target } from '../backends/target.js';
import type { Model, Plan } from '../core/plan.js';
import { References } from './references.js';

const DEFAULT_TIMEOUT_SECONDS = 30;
/** A larger model is slower to load and to answer: it gets one more second for each of these. */
const BYTES_PER_SECOND = 2_000_000;
const SMALL_MODEL_BYTES = 64_000_000;
const SERVER_OVERHEAD_BYTES = 1_000_000_000;

/** What the scenarios of one run share. */
export class RunContext {
  references = new References();
  private readonly largeModels = pLimit(Infinity);

  constructor(
    readonly target: Target,
    /** Ends every wait and every server. */
    readonly signal: AbortSignal = new AbortController().signal,
  ) {
    setMaxListeners(0, signal);
  }

  async timeoutMs(plan: Plan, model: Model): Promise<number> {
    const { bytes } = await this.target.describe(model);
    const allowance = bytes > SMALL_MODEL_BYTES ? bytes / BYTES_PER_SECOND : 0;
    return 1000 * ((plan.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS) + allowance);
  }

  /** Waits until memory has room for a scenario on this model, and returns the function that gives it back. */
  async admit({ flags }: Plan, model: Model): Promise<() => void> {
    const { bytes } = await this.target.describe(model);
    if (bytes <= SMALL_MODEL_BYTES) return () => {};
    const onDevice = (await this.target.freeDeviceBytes?.(flags)) ?? Infinity;
    const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity, onDevice);
    this.largeModels.concurrency = Math.min(this.largeModels.concurrency, scenariosThatFit(bytes, memory));
    return new Promise((admitted) => void this.largeModels(() => new Promise<void>(admitted)));
  }
}

/** A scenario holds two servers at most, its own and a reference. A quarter of the memory is left to others. */
export function scenariosThatFit(modelBytes: number, memoryBytes: number): number {
  return Math.max(1, Math.floor((0.75 * memoryBytes) / (2 * (1.5 * modelBytes + SERVER_OVERHEAD_BYTES))));
}

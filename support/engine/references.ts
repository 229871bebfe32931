import { LRUCache } from 'lru-cache';

import type { LaunchSetup, Sent } from '../backends/target.js';
import { singleFlight } from '../cache/single-flight.js';
import { hashOf } from '../core/hash.js';
import type { Launch } from '../core/history.js';
import type { Request } from '../core/plan.js';
import { fieldTexts } from '../core/written-json.js';

const KEPT_CHARACTERS = 8_000_000;

export interface Reference {
  launch: Launch;
  sent: Sent;
}

/**
 * Answers of fresh servers to lone requests, shared between scenarios. A fresh server has no state, so none is passed
 * on. The least recently used are dropped, which keeps memory flat however many scenarios run.
 */
export class References {
  private readonly once = singleFlight<Reference>();
  private readonly kept = new LRUCache<string, Reference>({
    maxSize: KEPT_CHARACTERS,
    sizeCalculation: ({ sent, launch }) => sent.reply.body.length + launch.log.length + 1,
  });

  async get(key: string, run: () => Promise<Reference>): Promise<Reference> {
    const reference = this.kept.get(key) ?? (await this.once(key, run));
    // A failure may be an accident, and must cost one scenario only.
    if (reference.sent.reply.status === 200 && !reference.sent.reply.cut && !reference.launch.death)
      this.kept.set(key, reference);
    return reference;
  }
}

export function referenceKey(setup: LaunchSetup, request: Request): string {
  return hashOf([setup, { ...request, body: fieldTexts(request.body) }]);
}

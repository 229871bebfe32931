import type { Launch } from '../core/history.js';
import type { Sent } from '../server/target.js';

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
  private readonly kept = new Map<string, { reference: Promise<Reference>; size: number }>();
  private size = 0;

  async get(key: string, run: () => Promise<Reference>): Promise<Reference> {
    const entry = this.kept.get(key) ?? { reference: run(), size: 0 };
    this.kept.delete(key);
    this.kept.set(key, entry);
    let reference: Reference | undefined;
    try {
      reference = await entry.reference;
      return reference;
    } finally {
      // A failure may be an accident, and must cost one scenario only.
      if (reference?.sent.reply.status !== 200 || reference.sent.reply.cut) this.drop(key);
      else if (entry.size === 0 && this.kept.get(key) === entry) {
        entry.size = reference.sent.reply.body.length + reference.launch.log.length + 1;
        this.size += entry.size;
        for (const oldest of this.kept.keys()) if (this.size > KEPT_CHARACTERS) this.drop(oldest);
      }
    }
  }

  private drop(key: string): void {
    this.size -= this.kept.get(key)?.size ?? 0;
    this.kept.delete(key);
  }
}

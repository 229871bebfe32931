import { SetupError } from '../core/errors.js';
import { hashOf } from '../core/hash.js';
import type { Observed } from '../core/history.js';
import type { Request } from '../core/plan.js';

/** The latest exchange at each turn of each conversation. A chat request that names no turn is a first one. */
export class Conversations {
  private readonly turns = new Map<string, Observed>();

  /** The exchanges of a wave come in the order of its planned requests. */
  note(planned: readonly Request[], wave: readonly Observed[]): void {
    for (const [place, { conversation }] of planned.entries()) {
      const observed = wave[place];
      if (observed?.asked.parsed) this.turns.set(keyOf(conversation?.name, conversation?.turn ?? 1), observed);
    }
  }

  /** Undefined for a request that goes on from none. */
  before({ conversation }: Request): Observed | undefined {
    if (!conversation || conversation.turn === 1) return undefined;
    const found = this.turns.get(keyOf(conversation.name, conversation.turn - 1));
    if (found) return found;
    throw new SetupError(
      `The plan sends turn ${conversation.turn} of a conversation that has had no turn before it. Send that in an earlier wave.`,
    );
  }
}

function keyOf(name: string | undefined, turn: number): string {
  return hashOf({ name, turn });
}

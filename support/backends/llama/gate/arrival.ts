import { leads } from '../../../core/actions.js';
import { SetupError } from '../../../core/errors.js';
import { PACER } from '../../../core/history.js';
import type { Json } from '../../../core/json.js';
import type { Request } from '../../../core/plan.js';
import { count } from '../../../core/wording.js';
import type { QueuedRequest } from '../../target.js';
import { answersDueTo, generates, tokenLimitOf } from '../request.js';

/**
 * The order in which a wave is queued. A late request waits behind pacers, which fill every free slot and last
 * exactly as many decodes as it must wait.
 */
export function queueOrder(requests: readonly Request[], slots: number): QueuedRequest[] {
  const entries = requests.map((request, place) => ({ request, place })).filter(leads);
  const early = entries.filter(({ request }) => request.arrivesAt === undefined);
  const late = entries
    .filter((entry) => !early.includes(entry))
    .sort((a, b) => a.request.arrivesAt! - b.request.arrivesAt!);
  if (late.length === 0) return entries;
  const needed = requests.reduce((sum, request) => sum + answersDueTo(request), 0);
  if (needed > slots) {
    throw new SetupError(
      `A late arrival needs a slot of its own: this wave needs ${count(needed, 'slot')}, and the server has ${slots}.`,
    );
  }
  // The decode at which each slot comes free. The queue is served in order, so a slot that is free too soon needs a pacer.
  const freeAt = early.flatMap(({ request }) =>
    Array.from({ length: answersDueTo(request) }, () => decodesFor(request)),
  );
  freeAt.push(...Array.from({ length: slots - freeAt.length }, () => 0));
  const order = [...early];
  for (const entry of late) {
    const at = entry.request.arrivesAt!;
    freeAt.sort((a, b) => a - b || 0);
    for (const [slot, from] of freeAt.entries()) {
      if (from < at) order.push({ request: fixedLength('a', at - from), place: PACER });
      freeAt[slot] = slot < answersDueTo(entry.request) ? at + decodesFor(entry.request) : Math.max(from, at);
    }
    order.push(entry);
  }
  return order;
}

function decodesFor(request: Request): number {
  const limit = generates(request) ? (tokenLimitOf(request) ?? -1) : 1;
  return limit < 0 ? Infinity : Math.max(1, limit);
}

/** A request that takes exactly so many decodes. */
export function fixedLength(prompt: Json, tokens: number): Request {
  const body = { prompt, n_predict: tokens, temperature: 0, ignore_eos: true, cache_prompt: false };
  return { route: '/completion', role: 'neighbour', body };
}

import { SetupError } from '../core/errors.js';
import type { Request } from '../core/plan.js';
import { choicesOf, splitInputs } from '../core/request.js';
import { count } from '../core/wording.js';

export const PACER = -1;

export interface Entry {
  request: Request;
  /** Its place in the wave as planned, or PACER. */
  place: number;
}

/**
 * The order in which a wave is queued. A late request waits behind pacers, which fill every free slot and last
 * exactly as many decodes as it must wait.
 */
export function queueOrder(requests: readonly Request[], slots: number): Entry[] {
  const entries = requests.map((request, place) => ({ request, place }));
  const early = entries.filter(({ request }) => request.arrivesAt === undefined);
  const late = entries
    .filter((entry) => !early.includes(entry))
    .sort((a, b) => a.request.arrivesAt! - b.request.arrivesAt!);
  if (late.length === 0) return entries;
  const free = slots - early.reduce((taken, { request }) => taken + slotsFor(request), 0);
  const waits = late.flatMap(({ request }) => Array.from({ length: slotsFor(request) }, () => request.arrivesAt!));
  if (free < waits.length) {
    throw new SetupError(
      `A late arrival needs a slot of its own: this wave needs ${count(slots - free + waits.length, 'slot')}, and the server has ${slots}.`,
    );
  }
  const pacers = Array.from({ length: free }, (_, index) => ({
    request: pacer(waits[index] ?? waits.at(-1)!),
    place: PACER,
  }));
  return [...early, ...pacers, ...late];
}

function slotsFor(request: Request): number {
  return splitInputs(request).length * choicesOf(request);
}

function pacer(decodes: number): Request {
  const body = { prompt: 'a', n_predict: decodes, temperature: 0, ignore_eos: true, cache_prompt: false };
  return { route: '/completion', role: 'neighbour', body };
}

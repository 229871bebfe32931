// Puts requests into waves, and breaks some off.
import { choicesOf, generates, inputsOf } from '../../backends/llama/request.js';
import { withTokenLimit } from '../../backends/llama/request-defaults.js';
import type { ActionOf, Request, ServerSpec } from '../../core/plan.js';
import { withFields } from '../../core/variation.js';
import type { Dice } from './dice.js';

export function inTurn(...requests: Request[]): ActionOf<'send'> {
  return { do: 'send', how: 'serial', requests };
}

export function wave(dice: Dice, requests: Request[], server: ServerSpec): ActionOf<'send'> {
  return requests.length === 1 || dice.chance(0.45) ? inTurn(...requests) : together(dice, requests, server);
}

/** Where all have a slot, the last may arrive late. */
export function together(dice: Dice, requests: Request[], { slots = 1 }: ServerSpec): ActionOf<'send'> {
  const width = requests.reduce((sum, each) => sum + inputsOf(each).inputs.length * Math.max(1, choicesOf(each)), 0);
  const late = width <= slots && requests.every(generates) && dice.chance(0.5);
  const last = late ? { ...requests.at(-1)!, arrivesAt: dice.between(1, 4) } : requests.at(-1)!;
  return { do: 'send', how: 'together', requests: requests.with(-1, last) };
}

export function cancelled(dice: Dice, request: Request): Request {
  return {
    ...withFields(withTokenLimit(request, 64), { stream: true }),
    role: 'neighbour',
    cancelAfter: dice.between(1, 4),
  };
}

import { isConcurrent, wantsGate } from '../../core/actions.js';
import type { ActionOf } from '../../core/plan.js';
import type { LaunchSetup, Provision } from '../target.js';
import { slotsAsked } from './spelling.js';

/** What the server chooses when it is left to. */
export const USUAL_SLOTS = 4;

export function provisionFor({ server, flags }: LaunchSetup, sends: ActionOf<'send'>[]): Provision {
  const waves = sends.filter(isConcurrent);
  // Each step at which a request arrives may need a pacer for every slot.
  const pacers = slotsAsked(server, [...server.flags, ...flags]) ?? USUAL_SLOTS;
  const widths = waves.map(
    ({ requests }) => requests.length + pacers * new Set(requests.flatMap(({ arrivesAt }) => arrivesAt ?? [])).size,
  );
  const savesSlots = sends.some(({ requests }) => requests.some(({ route }) => /\/slots\/.*action=/.test(route)));
  return {
    width: Math.max(1, ...widths),
    gated: sends.some(wantsGate),
    needsFolder: savesSlots || sends.some(wantsGate),
  };
}

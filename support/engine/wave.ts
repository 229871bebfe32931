import { setTimeout as sleep } from 'node:timers/promises';

import type { Wave } from '../core/history.js';
import type { ActionOf, Request } from '../core/plan.js';
import type { Entrant, GatedWave } from '../server/gate.js';
import type { Sent, Server } from '../server/target.js';
import { type Entry, PACER, queueOrder } from './arrival.js';
import { sharedDecodes, signOfOverlap, type Timed, tokensOf } from './overlap.js';

const IDLE_POLL_MS = 20;

export interface SentWave extends Pick<Wave, 'start' | 'gateLoss' | 'overlap' | 'spans'> {
  /** In the order of the plan, pacers last. A serial wave ends at the first request that gets no reply. */
  entries: (Entry & { sent: Sent })[];
}

export async function sendWave(
  server: Server,
  { how, requests }: ActionOf<'send'>,
  signal: AbortSignal,
  progress: () => void,
): Promise<SentWave> {
  let startMs = performance.now();
  const send = async (entry: Entry): Promise<Entry & Timed> => {
    const sent = await server.send(entry.request, signal);
    progress();
    return { ...entry, sent, atMs: performance.now() - startMs };
  };
  const planned = requests.map((request, place) => ({ request, place }));
  if (!isConcurrent(how, requests)) {
    const entries = [];
    for (const entry of planned) {
      entries.push(await send(entry));
      const { cut } = entries.at(-1)!.sent.reply;
      if (cut === 'cancelled') await untilIdle(server, signal);
      else if (cut !== undefined) break;
    }
    return { start: 'serial', entries };
  }

  const gate = how === 'together' ? server.gate : undefined;
  const entrantsFor = (slots: number): Entrant<Entry & Timed>[] =>
    queueOrder(requests, slots).map((entry) => ({ start: () => send(entry), place: entry.place }));
  const counted = typeof gate === 'object' && !gate.readsSlots ? await server.counters(signal) : undefined;
  const { results, spans, loss }: GatedWave<Entry & Timed> =
    typeof gate === 'object'
      ? await gate.run(entrantsFor(server.launch.slots ?? 1), signal, progress)
      : { spans: [], loss: gate };
  const before = results ? counted : await server.counters(signal);
  if (!results) startMs = performance.now();
  const entries = results ?? (await Promise.all(planned.map(send)));
  const after = before && (await server.counters(signal));
  if (entries.some(({ sent }) => sent.reply.cut === 'cancelled')) await untilIdle(server, signal);

  const pacers = entries.filter(({ place }) => place === PACER);
  const own = entries.filter(({ place }) => place !== PACER).sort((a, b) => a.place - b.place);
  const paced = pacers.reduce((sum, pacer) => sum + tokensOf(pacer), 0);
  const made = after && { decodes: after.decodes - before.decodes, tokens: after.tokens - before.tokens - paced };
  const gated = results !== undefined && loss === undefined;
  return {
    start: gated ? 'gate' : 'race',
    gateLoss: loss,
    entries: [...own, ...pacers],
    spans: gated ? spans : undefined,
    overlap: spans.length > 0 ? sharedDecodes(spans) : signOfOverlap(own, made),
  };
}

/** A wave of one needs no gate. */
export function isConcurrent(how: ActionOf<'send'>['how'], requests: readonly Request[]): boolean {
  return how !== 'serial' && (requests.length > 1 || requests[0]?.arrivesAt !== undefined);
}

/** Whether the slots fell idle in time. Undefined where the server does not say. */
export async function untilIdle(server: Server, signal: AbortSignal): Promise<boolean | undefined> {
  for (;;) {
    const busy = await server.busySlots(signal);
    if (signal.aborted) return false;
    if (!busy) return busy === 0 || undefined;
    await sleep(IDLE_POLL_MS);
  }
}

import { setTimeout as sleep } from 'node:timers/promises';

import type { Counters, QueuedRequest, Sent, Server } from '../backends/target.js';
import { isAbandoned, isConcurrent, leads } from '../core/actions.js';
import { PACER, type Span, type Wave } from '../core/history.js';
import type { ActionOf, Request } from '../core/plan.js';
import { orderOfService, sharedDecodes, signOfOverlap, type Timed, tokensOf } from './overlap.js';

const IDLE_POLL_MS = 20;
/** With nothing to send to a client, a server sees that it has left only after a second in which it answers no one. */
const QUIET_POLL_MS = 1500;
const SLEEP_POLL_MS = 100;

type Replied = QueuedRequest & Timed;
type Send = (queued: QueuedRequest) => Promise<Replied>;

export interface SentWave extends Pick<Wave, 'start' | 'gateLoss' | 'overlap' | 'spans' | 'served' | 'decodes'> {
  /** In the order of the plan, pacers last. A serial wave ends at the first request that gets no reply. */
  entries: (QueuedRequest & { sent: Sent })[];
}

export async function sendWave(
  server: Server,
  wave: ActionOf<'send'>,
  signal: AbortSignal,
  progress: () => void,
): Promise<SentWave> {
  // Only the server's own count shows that it stopped when a client left.
  const isLeft = wave.requests.some(isAbandoned);
  const { made, ...sent } = await counted(isLeft && server, signal, () => start(server, wave, signal, progress));
  return { ...sent, decodes: made?.decodes };
}

async function start(
  server: Server,
  wave: ActionOf<'send'>,
  signal: AbortSignal,
  progress: () => void,
): Promise<SentWave> {
  const planned = wave.requests.map((request, place) => ({ request, place }));
  const sender =
    (startMs = performance.now()): Send =>
    async (queued) => {
      const sent = await server.send(queued.request, signal);
      progress();
      return { ...queued, sent, atMs: performance.now() - startMs };
    };
  if (!isConcurrent(wave)) return { start: 'serial', entries: await inTurn(planned, sender(), server, signal) };

  const followers: Replied[] = [];
  const client =
    (send = sender()): Send =>
    async (first) => {
      const replied = await send(first);
      for (let place = first.place + 1; place > 0 && planned[place]?.request.follows; place++)
        followers.push(await send(planned[place]!));
      return replied;
    };
  // A request may hold its slot long after its client has left, and the log tells of its decodes only once it lets go.
  const finish = async (replies: Promise<Replied>[]): Promise<Replied[]> => {
    const results = [...(await Promise.all(replies)), ...followers];
    if (results.some(({ sent }) => sent.reply.cut === 'cancelled')) await untilIdle(server, signal, wave.requests);
    return results;
  };
  const gate = wave.how === 'together' ? server.gate : undefined;
  // The gate knows only the requests that it queued. Where it tells which held which slot, the counters add nothing.
  const readsSlots = typeof gate === 'object' && gate.readsSlots && planned.every(leads);
  const tried =
    typeof gate === 'object'
      ? await counted(!readsSlots && server, signal, () => gate.run(wave.requests, client(), finish, signal, progress))
      : { spans: [], loss: gate, results: undefined, made: undefined };
  const { loss } = tried;
  const spans = readsSlots ? tried.spans : [];
  const { results = [], made } = tried.results
    ? tried
    : await counted(server, signal, async () => ({ results: await finish(planned.filter(leads).map(client())) }));

  const pacers = results.filter(({ place }) => place === PACER);
  const own = results.filter(({ place }) => place !== PACER).sort((a, b) => a.place - b.place);
  const paced = pacers.reduce((sum, pacer) => sum + tokensOf(pacer), 0);
  const gated = tried.results !== undefined && loss === undefined;
  return {
    start: gated ? 'gate' : 'race',
    gateLoss: loss,
    entries: [...own, ...pacers],
    spans: gated ? spans : undefined,
    served: gated ? orderOfService(own, spans, followers.length > 0 && server.launch.slots === 1) : undefined,
    overlap:
      spans.length > 0 ? sharedDecodes(spans) : signOfOverlap(own, made && { ...made, tokens: made.tokens - paced }),
  };
}

async function inTurn(
  planned: QueuedRequest[],
  send: Send,
  server: Server,
  signal: AbortSignal,
): Promise<SentWave['entries']> {
  const entries = [];
  for (const queued of planned) {
    entries.push(await send(queued));
    const { cut } = entries.at(-1)!.sent.reply;
    if (cut === 'cancelled') await untilIdle(server, signal, [queued.request]);
    else if (cut !== undefined) break;
  }
  return entries;
}

/** Adds to the work's result what the server's counters say that it made meanwhile. */
async function counted<Result>(
  server: Server | false,
  signal: AbortSignal,
  work: () => Promise<Result>,
): Promise<Result & { made: Counters | undefined }> {
  const before = server ? await server.counters(signal) : undefined;
  const result = await work();
  const after = server && before ? await server.counters(signal) : undefined;
  return {
    ...result,
    made: before && after && { decodes: after.decodes - before.decodes, tokens: after.tokens - before.tokens },
  };
}

/** Whether the slots fell idle in time. Undefined where the server does not say. */
export function untilIdle(server: Server, signal: AbortSignal, after: Request[] = []): Promise<boolean | undefined> {
  const isIdle = async (): Promise<boolean | undefined> => {
    const busy = await server.busySlots(signal);
    return busy === undefined ? undefined : busy === 0;
  };
  return until(isIdle, after.some(({ leavesAfter }) => leavesAfter) ? QUIET_POLL_MS : IDLE_POLL_MS, signal);
}

export function untilAsleep(server: Server, signal: AbortSignal): Promise<boolean | undefined> {
  return until(() => server.asleep(signal), SLEEP_POLL_MS, signal);
}

async function until(
  holds: () => Promise<boolean | undefined>,
  pollMs: number,
  signal: AbortSignal,
): Promise<boolean | undefined> {
  for (;;) {
    const held = await holds();
    if (signal.aborted) return false;
    if (held !== false) return held;
    await sleep(pollMs);
  }
}

/** An end token, a refusal or a prompt of several batches can still move an arrival. The log tells. */
export function missedArrivals(requests: readonly Request[], spans: readonly Span[]): string[] {
  return requests.flatMap(({ arrivesAt }, place) => {
    const actual = spans.find(({ request }) => request === place)?.firstDecode;
    const missed = arrivesAt !== undefined && actual !== undefined && actual !== arrivesAt;
    return missed ? [`A request was to arrive at decode step ${arrivesAt}, and arrived at ${actual}.`] : [];
  });
}

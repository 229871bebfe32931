import { setTimeout as sleep } from 'node:timers/promises';

import type { Span, Wave } from '../core/history.js';
import type { ActionOf, Request } from '../core/plan.js';
import type { Sent, Server } from '../server/target.js';
import { type Entry, PACER, queueOrder } from './arrival.js';

const IDLE_POLL_MS = 20;
/** Less is lost in the jitter of a network and a busy client. */
const TELLING = { ms: 20, tokens: 8 };

export interface SentWave extends Pick<Wave, 'start' | 'overlap' | 'spans'> {
  /** In the order of the plan, pacers last. A serial wave ends at the first request that gets no reply. */
  entries: (Entry & { sent: Sent })[];
}

export async function sendWave(
  server: Server,
  { how, requests }: ActionOf<'send'>,
  signal: AbortSignal,
  progress: () => void,
): Promise<SentWave> {
  const send = async (entry: Entry): Promise<Entry & { sent: Sent }> => {
    const sent = await server.send(entry.request, signal);
    progress();
    return { ...entry, sent };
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

  let wave: SentWave;
  if (how === 'together' && server.gate) {
    const entrants = queueOrder(requests, server.launch.slots ?? 1).map((entry) => ({
      start: () => send(entry),
      place: entry.place,
      jumpsQueue: entry.request.method === 'GET',
    }));
    const { results, held, spans } = await server.gate.run(entrants, signal);
    const rank = ({ place }: Entry): number => (place === PACER ? Infinity : place);
    wave = {
      start: held ? 'gate' : 'race',
      entries: results.sort((a, b) => rank(a) - rank(b) || 0),
      spans,
      overlap: sharedDecodes(spans),
    };
  } else
    wave = await race(
      server,
      planned.map((entry) => () => send(entry)),
      signal,
    );
  if (wave.entries.some(({ sent }) => sent.reply.cut === 'cancelled')) await untilIdle(server, signal);
  return wave;
}

/** A wave of one needs no gate. */
export function isConcurrent(how: ActionOf<'send'>['how'], requests: readonly Request[]): boolean {
  return how !== 'serial' && (requests.length > 1 || requests[0]?.arrivesAt !== undefined);
}

/** Whether the slots fell idle in time. A server that does not show its slots is taken to be idle. */
export async function untilIdle(server: Server, signal: AbortSignal): Promise<boolean> {
  while (await server.busySlots(signal)) await sleep(IDLE_POLL_MS);
  return !signal.aborted;
}

function sharedDecodes(spans: readonly Span[]): string | undefined {
  const holders = new Map<number, Set<number>>();
  for (const { request, firstDecode, lastDecode } of spans.filter((span) => span.request !== PACER)) {
    for (let decode = firstDecode; decode <= lastDecode; decode++)
      holders.set(decode, (holders.get(decode) ?? new Set()).add(request));
  }
  const shared = [...holders.values()].filter(({ size }) => size > 1).length;
  return shared === 0 ? undefined : `The requests ran side by side for ${shared} of ${holders.size} decodes.`;
}

async function race(
  server: Server,
  senders: (() => Promise<SentWave['entries'][number]>)[],
  signal: AbortSignal,
): Promise<SentWave> {
  const before = await server.counters(signal);
  const start = performance.now();
  const arrivals: Arrival[] = [];
  const entries = await Promise.all(
    senders.map(async (send) => {
      const entry = await send();
      arrivals.push({ atMs: performance.now() - start, tokens: entry.sent.answers[0]?.generated ?? 0 });
      return entry;
    }),
  );
  const wallMs = performance.now() - start;
  const after = before && (await server.counters(signal));

  const replies = entries.map(({ sent }) => sent);
  const answers = replies.flatMap((sent) => sent.answers);
  // Speculation, and a request with several answers, save decodes with no neighbour's help.
  const countersTell =
    after &&
    replies.every((sent) => sent.answers.length <= 1) &&
    answers.every(({ acceptedDrafts }) => !acceptedDrafts);
  const [decodes, tokens] = countersTell ? [after.decodes - before.decodes, after.tokens - before.tokens] : [0, 0];
  const busyMs = replies.reduce(
    (sum, sent) => sum + Math.max(0, ...sent.answers.map((answer) => answer.busyMs ?? 0)),
    0,
  );
  const overlap =
    (decodes < tokens && `The server made ${tokens} tokens in ${decodes} decodes, so the requests shared some.`) ||
    (busyMs > wallMs &&
      'The times that the server reports add up to more than the wave took, so the requests overlapped.') ||
    (interleaved(replies) && 'The streams arrived interleaved.') ||
    (busyMs === 0 && bunched(arrivals) && 'The replies came too close together to have been generated in turn.');
  return { start: 'race', entries, overlap: overlap || undefined };
}

interface Arrival {
  atMs: number;
  tokens: number;
}

/** Taken in turn, each reply would trail the one before by its own share of the time. Weaker than the other signs. */
function bunched(arrivals: readonly Arrival[]): boolean {
  const msPerToken = arrivals.at(-1)!.atMs / arrivals.reduce((sum, { tokens }) => sum + tokens, 0);
  return arrivals.some(({ atMs, tokens }, index) => {
    const shareMs = tokens * msPerToken;
    return (
      index > 0 && tokens >= TELLING.tokens && shareMs >= TELLING.ms && atMs - arrivals[index - 1]!.atMs < shareMs / 4
    );
  });
}

/** One stream's end may trail into the next one's start, so each must overlap the other for half its length. */
function interleaved(replies: readonly Sent[]): boolean {
  const streams = replies.flatMap(({ streamedMs }) => (streamedMs ? [streamedMs] : [])).sort(([a], [b]) => a - b);
  return streams.some(([first, last], index) => {
    const [nextFirst, nextLast] = streams[index + 1] ?? [Infinity, Infinity];
    return Math.min(last, nextLast) - nextFirst > Math.max(last - first, nextLast - nextFirst) / 2;
  });
}

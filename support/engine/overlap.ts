// What shows that the requests of a wave ran at the same time, or in which order.
import type { Counters, Sent } from '../backends/target.js';
import { BUNCHED_SHARE, INTERLEAVED_SHARE, TELLING_REPLY } from '../checkers/thresholds.js';
import { PACER, type Span } from '../core/history.js';

export interface Timed {
  sent: Sent;
  /** When its reply ended, from the start of the wave. */
  atMs: number;
}

export function sharedDecodes(spans: readonly Span[]): string | undefined {
  const holders = new Map<number, Set<number>>();
  for (const { request, firstDecode, lastDecode } of spans.filter((span) => span.request !== PACER)) {
    for (let decode = firstDecode; decode <= lastDecode; decode++)
      holders.set(decode, (holders.get(decode) ?? new Set()).add(request));
  }
  const shared = [...holders.values()].filter(({ size }) => size > 1).length;
  return shared === 0 ? undefined : `The requests ran side by side for ${shared} of ${holders.size} decodes.`;
}

/** For a wave whose schedule the log does not give. `made` is what the server's counters say, less any pacers' tokens. */
export function signOfOverlap(timed: readonly Timed[], made?: Counters): string | undefined {
  const arrivals = timed.toSorted((a, b) => a.atMs - b.atMs);
  const replies = arrivals.map(({ sent }) => sent);
  // Speculation, and a request with several answers, save decodes with no neighbour's help.
  const countersTell = replies.every(({ answers }) => answers.length <= 1 && !answers[0]?.acceptedDrafts);
  if (made && countersTell && made.decodes < made.tokens)
    return `The server made ${made.tokens} tokens in ${made.decodes} decodes, so the requests shared some.`;
  const busyMs = replies.reduce((sum, { answers }) => sum + Math.max(0, ...answers.map((each) => each.busyMs ?? 0)), 0);
  if (busyMs > arrivals.at(-1)!.atMs)
    return 'The times that the server reports add up to more than the wave took, so the requests overlapped.';
  if (interleaved(replies)) return 'The streams arrived interleaved.';
  return busyMs === 0 && bunched(arrivals)
    ? 'The replies came too close together to have been generated in turn.'
    : undefined;
}

/** Where the log gives no schedule and the requests took `turns` at one slot, their replies came in that order. */
export function orderOfService(timed: readonly Timed[], spans: readonly Span[], turns: boolean): number[] | undefined {
  if (turns) return [...timed.keys()].sort((a, b) => timed[a]!.atMs - timed[b]!.atMs);
  const starts = spans.toSorted((a, b) => a.firstDecode - b.firstDecode || a.request - b.request);
  return spans.length > 0
    ? [...new Set(starts.map(({ request }) => request))].filter((place) => place !== PACER)
    : undefined;
}

export function tokensOf({ sent }: Pick<Timed, 'sent'>): number {
  return sent.answers[0]?.generated ?? 0;
}

/**
 * If the server took the requests in turn, each reply would end one reply's time after the one before. This is the
 * weakest sign of overlap.
 */
function bunched(arrivals: readonly Timed[]): boolean {
  const msPerToken = arrivals.at(-1)!.atMs / arrivals.reduce((sum, arrival) => sum + tokensOf(arrival), 0);
  return arrivals.some((arrival, index) => {
    const shareMs = tokensOf(arrival) * msPerToken;
    const telling = tokensOf(arrival) >= TELLING_REPLY.tokens && shareMs >= TELLING_REPLY.ms;
    return index > 0 && telling && arrival.atMs - arrivals[index - 1]!.atMs < BUNCHED_SHARE * shareMs;
  });
}

function interleaved(replies: readonly Sent[]): boolean {
  const streams = replies.flatMap(({ streamedMs }) => (streamedMs ? [streamedMs] : [])).sort(([a], [b]) => a - b);
  return streams.some(([first, last], index) => {
    const [nextFirst, nextLast] = streams[index + 1] ?? [Infinity, Infinity];
    return Math.min(last, nextLast) - nextFirst > INTERLEAVED_SHARE * Math.max(last - first, nextLast - nextFirst);
  });
}

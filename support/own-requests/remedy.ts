// What a check advises, beyond its verdicts.
import { cheapestCure, sharedContextOf } from '../backends/llama/tuning.js';
import type { Tally } from '../checkers/own-requests/tally.js';
import type { Launch } from '../core/history.js';
import type { Condition, Stability } from '../core/own-requests.js';
import { count, listOf, shorten } from '../core/wording.js';
import { workaroundText } from '../reproduce/workaround.js';
import type { Sample } from './sample.js';
import { seatOf } from './traffic.js';

/** For the requests that drift changed, or may change. `tuneCommand` is absent where the server is not llama.cpp. */
export function remedyFor(
  rows: readonly { tally: Tally; stability: Stability }[],
  launch: Launch | undefined,
  tuneCommand: string | undefined,
): string[] {
  const loose = rows.filter(({ stability: { verdict, drift } }) =>
    verdict === 'inconclusive' ? drift : verdict === 'varies' || verdict === 'fragile',
  );
  if (loose.length === 0 || tuneCommand === undefined) return [];
  const drifting = loose.flatMap(({ tally, stability }) =>
    stability.cause === 'bug' ? [] : [tally, tally.gauge ?? tally],
  );
  const movedIn = (...conditions: Condition[]): boolean =>
    drifting.some(({ movedIn: moved }) => conditions.some((each) => moved.has(each)));
  const cure = cheapestCure(
    { byCompany: movedIn('company'), byCache: movedIn('repeat', 'cache') },
    launch?.slots,
    drifting.map(({ first }) => first!.observed),
  );
  const known = drifting.length > 0 && !movedIn('restart') ? workaroundText(cure) : '';
  return [
    ...(known === '' ? [] : [`The cheapest known cure: ${known}`]),
    `To ${known === '' ? 'look for settings that hold' : 'confirm that, or find a faster one'}: ${tuneCommand}`,
  ];
}

/** Where the slots share a context that cannot hold the largest request in each. */
export function contextAdvice(tallies: readonly Tally<Sample>[], launch: Launch | undefined): string[] {
  const context = launch && sharedContextOf(launch);
  const [largest] = tallies.map(seatOf).toSorted((a, b) => b.tokens / b.slots - a.tokens / a.slots);
  if (context === undefined || !largest) return [];
  const [each, slots] = [Math.ceil(largest.tokens / largest.slots), launch!.slots!];
  if (each * slots <= context) return [];
  const fitting = Math.max(1, Math.floor(context / each));
  const lead = launch!.shared
    ? `If the slots share their context of ${context} tokens, it`
    : `The context of ${context} tokens`;
  return [
    `${lead} is too small for ${slots} requests at once like ${shorten(largest.tally!.entry.id, 60)}, of ${count(each, 'token')}: more than ${fitting} would all be refused. The check stayed within it. For that load, start the server with -c ${each * slots} or -np ${fitting}.`,
  ];
}

/** Where the server took a request only with less of what was added to it. */
export function refusedAdditions(tallies: readonly Tally[]): string[] {
  const ids = tallies.filter(({ answered, askedForLess }) => answered && askedForLess).map(({ entry }) => entry.id);
  if (ids.length === 0) return [];
  return [
    `The server refused the probabilities that the check asked for, so it went on with fewer or none: ${shorten(listOf(ids), 200)}.`,
  ];
}

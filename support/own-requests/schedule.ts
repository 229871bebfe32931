// The rounds in which a user's requests are sent. The launches depend on the rounds, and never on the requests.
import type { Condition } from '../core/own-requests.js';
import type { Dice } from '../search/workload/dice.js';

const SHAPES: Partial<Record<Condition, Round['shape'][]>> = {
  repeat: ['twice'],
  company: ['staggered', 'full'],
  both: ['queued', 'queued', 'staggered'],
};
/** For each round that was asked for: the calls that one request is topped up to, and that a whole file is. */
const CALLS_A_ROUND = { each: 5, all: 7 };
const IN_DOUBT_FACTOR = 1.5;
const LEAST_SIBLINGS = 3;

/** One pass over the requests. */
export interface Round {
  /** The first round has none. */
  condition?: Condition;
  /** It starts on a new server, where one can be launched. */
  launches: boolean;
  /** Each wave starts with nothing from the cache. */
  cold: boolean;
  /**
   * One by one; each twice in a row; each after a sibling; filling the slots; the same with late arrivals; or with as many
   * again in the queue.
   */
  shape: 'serial' | 'twice' | 'sibling' | 'full' | 'staggered' | 'queued';
  /** Only for the requests that hold, and have had too few calls. */
  further?: boolean;
}

export interface Thoroughness {
  /** In company, cold and warm together. */
  rounds: number;
  /** With no restart, one order for the cache and no further rounds. A request that has varied is sent no more. */
  brief?: boolean;
  /** Decides the orders, the arrivals and the made-up requests. */
  seed: number;
}

/** What a server allows. */
export interface ServerAbilities {
  slots: number;
  restarts: boolean;
  /** Its cache can be emptied or bypassed. */
  cold: boolean;
}

/** It runs on the first server, which shows how many slots there are. */
export const FIRST_ROUND: Round = { launches: false, cold: true, shape: 'serial' };
const AFTER_SIBLING: Round = { condition: 'cache', launches: false, cold: true, shape: 'sibling' };

export function laterRounds({ rounds, brief }: Thoroughness, { slots, restarts, cold }: ServerAbilities): Round[] {
  const company = cold && slots > 1 ? Math.floor(rounds / 2) : 0;
  const siblings = Array.from({ length: Math.max(LEAST_SIBLINGS, Math.floor(rounds / 2)) }, () => AFTER_SIBLING);
  return [
    // A repeat can leave its prompt in the server's cache in RAM, where the next request's first answer would find it.
    ...series(1, 'repeat'),
    ...onNewServer(series(company, 'company')),
    ...onNewServer([...series(restarts && !brief ? 1 : 0, 'restart'), ...siblings]),
    ...onNewServer(series(restarts && !brief ? 2 : 1, 'cache')),
    ...series(slots > 1 ? rounds - company : 1, 'both'),
  ];
}

/** A cached prompt keeps the bits with which it was first computed, so these often start afresh. */
export function furtherRounds({ rounds, brief }: Thoroughness, { slots, cold }: ServerAbilities): Round[] {
  if (brief) return [];
  const fresh = series(2 * rounds, 'company').flatMap((round) => [
    AFTER_SIBLING,
    ...(cold && slots > 1 ? [round] : []),
  ]);
  const launches = [fresh, series(rounds, 'both'), series(rounds, 'both')];
  return launches.flatMap(onNewServer).map((round) => ({ ...round, further: true }));
}

/**
 * A short file leaves time for more calls. They tighten the bound on a stable request, and may show that a doubtful one
 * varies. Where no probabilities come back, they are the only evidence.
 */
export function callsWanted({ rounds }: Thoroughness, requests: number, doubt: 'none' | 'some' | 'blind'): number {
  const share = Math.min(CALLS_A_ROUND.each, doubt === 'blind' ? Infinity : CALLS_A_ROUND.all / requests);
  return rounds * share * (doubt === 'some' ? IN_DOUBT_FACTOR : 1);
}

export function isSerial({ shape }: Round): boolean {
  return shape === 'serial' || shape === 'twice' || shape === 'sibling';
}

function series(length: number, condition: Condition): Round[] {
  const cold = condition !== 'cache' && condition !== 'both';
  const shapes = SHAPES[condition] ?? ['serial'];
  return Array.from({ length }, (_, index) => ({
    condition,
    launches: false,
    cold,
    shape: shapes[index % shapes.length]!,
  }));
}

function onNewServer(rounds: Round[]): Round[] {
  return rounds.map((round, index) => ({ ...round, launches: index === 0 }));
}

/**
 * A shared prefix keeps the bits of the request that first computed it, and a long prompt may get another kernel than
 * a short one. So a round that fills an empty cache opens with the longest.
 */
export function serialOrderOf<Item>(
  items: readonly Item[],
  round: Round,
  lengthOf: (item: Item) => number,
  dice: Dice,
): Item[] {
  const order = dice.shuffled(items);
  if (round.cold || !round.launches) return order;
  const [longest] = order.toSorted((a, b) => lengthOf(b) - lengthOf(a));
  return longest === undefined ? [] : [longest, ...order.filter((item) => item !== longest)];
}

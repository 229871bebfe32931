// The order in which a user's requests are sent. The launches depend on the rounds, and never on the requests.
import type { Condition } from '../core/survey.js';
import type { Dice } from '../search/workload/dice.js';

const LATEST_ARRIVAL = 16;
/** Each step at which requests arrive may need a pacer for every slot. */
export const MOST_ARRIVAL_STEPS = 3;

const SHAPES: Partial<Record<Condition, Round['shape'][]>> = {
  repeat: ['twice'],
  company: ['staggered', 'full'],
  both: ['queued', 'queued', 'staggered'],
};

/** One pass over the requests. */
export interface Round {
  /** The first round has none. */
  condition?: Condition;
  /** It starts on a new server, where one can be launched. */
  launches: boolean;
  /** The slots are emptied before each wave. */
  cold: boolean;
  /** One by one; each twice in a row; filling the slots; the same with late arrivals; or with as many again in the queue. */
  shape: 'serial' | 'twice' | 'full' | 'staggered' | 'queued';
  /** Only for the requests that are still in doubt. */
  further?: boolean;
}

export interface Thoroughness {
  /** In company, cold and warm together. */
  rounds: number;
  /** With no restart, one order for the cache and no further rounds. */
  brief?: boolean;
  /** Decides the orders and the arrivals. */
  seed: number;
}

/** It runs on the first server, which shows how many slots there are. */
export const FIRST_ROUND: Round = { launches: false, cold: true, shape: 'serial' };

/** `isOurs` says that the server can be launched again, and its slots emptied. */
export function laterRounds({ rounds, brief }: Thoroughness, slots: number, isOurs: boolean): Round[] {
  const cold = isOurs && slots > 1 ? Math.floor(rounds / 2) : 0;
  return [
    // A repeat can leave its prompt in the server's cache in RAM, where the next request's first answer would find it.
    ...series(1, 'repeat'),
    ...onNewServer(series(cold, 'company')),
    ...onNewServer(series(isOurs && !brief ? 1 : 0, 'restart')),
    ...onNewServer(series(brief ? 1 : 2, 'cache')),
    ...series(slots > 1 ? rounds - cold : 1, 'both'),
  ];
}

/** A cached prompt keeps the bits with which it was first computed, so these often start afresh. */
export function furtherRounds({ rounds, brief }: Thoroughness, slots: number, isOurs: boolean): Round[] {
  if (brief) return [];
  const launches = [
    series(isOurs && slots > 1 ? 2 * rounds : 0, 'company'),
    series(rounds, 'both'),
    series(rounds, 'both'),
  ];
  return launches.flatMap(onNewServer).map((round) => ({ ...round, further: true }));
}

export function isSerial({ shape }: Round): boolean {
  return shape === 'serial' || shape === 'twice';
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

export interface Seating<Item> {
  /** How many answers a wave may ask for. */
  room: number;
  sizeOf: (item: Item) => number;
  /** These fill a wave that would be short. */
  company: readonly Item[];
}

/** Deals the items, shuffled, into full waves. */
export function wavesOf<Item>(items: readonly Item[], { room, sizeOf, company }: Seating<Item>, dice: Dice): Item[][] {
  const waves: Item[][] = [];
  let free = 0;
  for (const item of dice.shuffled(items)) {
    if (sizeOf(item) > free) {
      waves.push([]);
      free = room;
    }
    waves.at(-1)!.push(item);
    free -= sizeOf(item);
  }
  const last = waves.pop();
  if (!last) return [];
  const others = company.filter((item) => !last.includes(item));
  const fillers = [...dice.shuffled(others), ...last];
  for (let turn = 0; sizeOf(fillers[turn % fillers.length]!) <= free; turn++) {
    last.push(fillers[turn % fillers.length]!);
    free -= sizeOf(last.at(-1)!);
  }
  return [...waves, dice.shuffled(last)];
}

/** The decode step at which each of a wave's requests arrives, while the first, of so many tokens, is under way. */
export function arrivalsOf(requests: number, tokens: number, dice: Dice): (number | undefined)[] {
  const latest = Math.max(1, Math.min(LATEST_ARRIVAL, tokens - 1));
  const steps = [undefined, ...dice.list(MOST_ARRIVAL_STEPS, MOST_ARRIVAL_STEPS, () => dice.between(1, latest))];
  return Array.from({ length: requests }, (_, place) => (place === 0 ? undefined : dice.pick(steps)));
}

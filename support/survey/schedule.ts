// The order in which a user's requests are sent. The launches depend on the rounds, and never on the requests.
import type { Condition } from '../core/survey.js';
import type { Dice } from '../search/workload/dice.js';

/** Further rounds, for each ordinary one, while some request holds by a close call. */
const FURTHER_ROUNDS = 3;
const LATEST_ARRIVAL = 16;
/** Each step at which requests arrive may need a pacer for every slot. */
export const MOST_ARRIVAL_STEPS = 3;

/** One pass over the requests. In the first, each is sent twice. */
export interface Round {
  condition: Condition;
  /** It starts on a new server. */
  launches: boolean;
  /** The slots are emptied before each wave. */
  cold: boolean;
  /** One by one; filling the slots; the same with late arrivals; or with as many again in the queue. */
  shape: 'serial' | 'full' | 'staggered' | 'queued';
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

export const FIRST_ROUND: Round = { condition: 'repeat', launches: true, cold: true, shape: 'serial' };

/** What follows the first round, which shows how many slots there are. */
export function laterRounds({ rounds, brief }: Thoroughness, slots: number, isOurs: boolean): Round[] {
  const series = (length: number, condition: Condition, shapes: Round['shape'][], more: Partial<Round>): Round[] =>
    Array.from({ length }, (_, index) => ({
      condition,
      launches: false,
      cold: false,
      shape: shapes[index % shapes.length]!,
      ...more,
    }));
  const onNewServer = (some: Round[]): Round[] =>
    some.map((round, index) => ({ ...round, launches: isOurs && index === 0 }));
  const cold = isOurs && slots > 1 ? Math.floor(rounds / 2) : 0;
  const crowds: Round['shape'][] = ['queued', 'queued', cold > 0 ? 'staggered' : 'full'];
  return [
    ...onNewServer(series(cold, 'company', ['staggered', 'full'], { cold: true })),
    ...onNewServer(series(isOurs && !brief ? 1 : 0, 'restart', ['serial'], { cold: true })),
    ...onNewServer(series(brief ? 1 : 2, 'cache', ['serial'], {})),
    ...series(slots > 1 ? rounds - cold : 1, 'both', crowds, {}),
    ...series(brief ? 0 : FURTHER_ROUNDS * rounds, 'both', crowds, { further: true }),
  ];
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

// Which requests share a wave, and when each arrives.
import type { Dice } from '../search/workload/dice.js';
import { neighbourOf, type Seat } from './traffic.js';

const LATEST_ARRIVAL = 16;
/** Each step at which requests arrive may need a pacer for every slot. */
export const MOST_ARRIVAL_STEPS = 3;
/** A pacer's prompt and its decodes. */
const PACER_TOKENS = LATEST_ARRIVAL + 4;

/** What a wave may take. */
export interface Room {
  /** How many answers it may ask for. */
  answers: number;
  /** Of those, how many are kept for made-up requests. */
  reserved: number;
  /** The context of all its requests together, and of each. */
  tokens: number;
  tokensEach: number;
}

/** Deals the seats, shuffled, into waves, and fills each with made-up requests. */
export function wavesOf(seats: readonly Seat[], room: Room, dice: Dice): Seat[][] {
  const own = { ...room, answers: room.answers - room.reserved };
  return dealt(dice.shuffled(seats), own).map((wave) => dice.shuffled(filled(wave, room, dice)));
}

/** In their order. A seat that is too large goes by itself. */
export function dealt(seats: readonly Seat[], { answers, tokens }: Pick<Room, 'answers' | 'tokens'>): Seat[][] {
  const waves: Seat[][] = [];
  for (const seat of seats) {
    const joined = [...(waves.at(-1) ?? []), seat];
    if (waves.length > 0 && sumOf(joined, 'slots') <= answers && sumOf(joined, 'tokens') <= tokens)
      waves.at(-1)!.push(seat);
    else waves.push([seat]);
  }
  return waves;
}

function filled(own: Seat[], { answers, tokens, tokensEach }: Room, dice: Dice): Seat[] {
  const wave = [...own];
  for (let free = answers - sumOf(wave, 'slots'); free > 0; free--) {
    const left = Math.min(tokensEach, tokens - sumOf(wave, 'tokens'));
    const near = dice.pick(own).tally!;
    const neighbour = neighbourOf(near, Math.floor(left / Math.min(free, 2)), dice) ?? neighbourOf(near, left, dice);
    if (neighbour) wave.push(neighbour);
  }
  return wave;
}

/**
 * The decode step at which each request arrives, while the first is under way. None is late if pacers would not fit, or
 * among requests for vectors, whose server may generate nothing.
 */
export function arrivalsOf(wave: readonly Seat[], room: Room, dice: Dice): (number | undefined)[] {
  const fits =
    sumOf(wave, 'slots') <= room.answers && sumOf(wave, 'tokens') + room.answers * PACER_TOKENS <= room.tokens;
  if (!fits || wave.every(({ tally }) => tally?.isVector ?? true)) return [];
  const tokens = Math.max(...wave.map(({ tally }) => tally?.first?.observed.answers[0]?.generated ?? 1));
  const latest = Math.max(1, Math.min(LATEST_ARRIVAL, tokens - 1));
  const steps = [undefined, ...dice.list(MOST_ARRIVAL_STEPS, MOST_ARRIVAL_STEPS, () => dice.between(1, latest))];
  return wave.map((_, place) => (place === 0 ? undefined : dice.pick(steps)));
}

function sumOf(seats: readonly Seat[], measure: 'slots' | 'tokens'): number {
  return seats.reduce((sum, seat) => sum + seat[measure], 0);
}

// What a user's requests meet besides each other: siblings, which start as they do, and strangers.
import { type Parting, siblingOf, strangerTo } from '../backends/llama/made-up.js';
import type { Tally } from '../checkers/own-requests/tally.js';
import type { Request } from '../core/plan.js';
import type { Dice } from '../search/workload/dice.js';
import type { Sample } from './sample.js';

const QUESTIONS = [
  'Why is the sea salty?',
  'Describe a walk through an old town in the rain.',
  'List ten things to pack for a week in the mountains.',
  'How do I mend a bicycle tyre, step by step?',
  'Write a letter to a friend who has moved abroad.',
  'Explain how bread rises, and what can go wrong.',
  'Compare trains and buses for a long journey.',
  'Tell me the history of the pencil.',
  'What should I plant in a shady garden, and when?',
  'Give me a plan for learning to swim.',
];
/** A server picks its kernels by the size of a batch. */
const CHARACTERS = { least: [1, 1], short: [12, 60], long: [250, 400] } as const;
/** What a chat template may add around a turn. */
const TEMPLATE_TOKENS = 96;
/** Of a sibling's own text, when it is sent again. */
const STUB_CHARACTERS = 4;

/**
 * In the order in which a request meets them. With no share, that is left to chance. The first holds the request's whole
 * prompt, so nothing in a cache matches better. Some kernels take rows in fours, and give the same bits if the cached
 * part is a multiple of that, so the next two part at neighbouring words.
 */
const SIBLINGS: (Partial<Parting> & { turn: Parting['turn']; length: keyof typeof CHARACTERS })[] = [
  { turn: 'next', share: 1, length: 'long' },
  { turn: 'last', share: 0.4, length: 'least' },
  { turn: 'last', share: 0.4, more: 1, length: 'least' },
  { turn: 'last', share: 0, length: 'short' },
  { turn: 'last', share: 1, length: 'long' },
  { turn: 'first', share: 0, length: 'long' },
  { turn: 'last', length: 'least' },
  { turn: 'last', length: 'short' },
  { turn: 'last', length: 'long' },
];

/** A place in a wave. */
export interface Seat {
  request: Request;
  /** Absent where the request is made up. */
  tally?: Tally<Sample>;
  slots: number;
  /** About the most of the context that it takes. */
  tokens: number;
}

export function seatOf(tally: Tally<Sample>): Seat {
  const { answers = [], asked } = tally.first?.observed ?? {};
  // Another text may be longer than the first.
  const tokens = answers.reduce(
    (sum, { generated = 0 }) => sum + promptTokensOf(tally) + Math.min(2 * generated, limitOf(asked?.tokenLimit)),
    0,
  );
  return { request: tally.request, tally, slots: Math.max(1, answers.length), tokens };
}

/** A reply with several answers may not say. A vector takes no context. */
export function promptTokensOf({ first, request }: Tally): number {
  if (first?.observed.asked.output !== 'text') return 0;
  return first.observed.answers[0]?.promptTokens ?? Math.ceil(JSON.stringify(request.body).length / 3);
}

/**
 * The request's nth sibling, which leaves a prompt in the cache and ends at once. `room` is the context of one slot. A
 * server that would have to discard much of that prompt may load the request's own from its cache in RAM. So a
 * shortened sibling follows, which leaves less to discard.
 */
export function siblingBefore(tally: Tally, nth: number, room: number, dice: Dice): Seat[] {
  const made = sibling(tally, SIBLINGS[nth % SIBLINGS.length]!, 1, room, dice);
  if (!made) return [halfOf(tally)];
  const stub = made.text.slice(0, STUB_CHARACTERS).trim();
  return [...new Set([made.text, stub])].map(made.seatWith);
}

/** One that runs beside it for some or all of its tokens. Undefined if none fits in so much context. */
export function neighbourOf(tally: Tally, room: number, dice: Dice): Seat | undefined {
  const generated = Math.max(1, tally.first?.observed.answers[0]?.generated ?? 1);
  const limit = Math.max(1, Math.min(dice.pick([generated, generated, dice.between(1, generated)]), room >> 2));
  const kin = dice.chance(0.5) ? sibling(tally, dice.pick(SIBLINGS), limit, room, dice) : undefined;
  if (kin) return kin.seatWith(kin.text);
  const besides = limit + templateTokensOf(tally);
  const text = textOf(dice.pick(['short', 'short', 'long']), room - besides, dice);
  return text === undefined ? undefined : madeUp(strangerTo(tally.entry.request, text, limit), besides + text.length);
}

function sibling(
  tally: Tally,
  { turn, share, more, length }: (typeof SIBLINGS)[number],
  limit: number,
  room: number,
  dice: Dice,
): { text: string; seatWith: (text: string) => Seat } | undefined {
  const besides = limit + promptTokensOf(tally) + (turn === 'next' ? templateTokensOf(tally) : 2);
  const text = textOf(length, room - besides, dice);
  if (text === undefined) return undefined;
  const parting = { turn, more, share: share ?? dice.between(20, 95) / 100 };
  const seatWith = (own: string): Seat =>
    madeUp(siblingOf(tally.entry.request, parting, own, limit), besides + own.length);
  return { text, seatWith };
}

/** For a request that all but fills its slot. */
function halfOf(tally: Tally): Seat {
  return madeUp(siblingOf(tally.entry.request, { turn: 'last', share: 0.5 }, '?', 1), promptTokensOf(tally));
}

function templateTokensOf(tally: Tally): number {
  return tally.first?.observed.asked.parsed ? Math.min(TEMPLATE_TOKENS, promptTokensOf(tally)) : 2;
}

/** No tokeniser makes more than one token of each of its characters. */
function textOf(length: keyof typeof CHARACTERS, most: number, dice: Dice): string | undefined {
  const [from, to] = CHARACTERS[length];
  const characters = Math.min(dice.between(from, to), most);
  return characters < 1 ? undefined : dice.shuffled(QUESTIONS).join(' ').slice(0, characters).trim();
}

function madeUp(request: Request, tokens: number): Seat {
  return { request, slots: 1, tokens };
}

function limitOf(tokenLimit: number | undefined): number {
  return tokenLimit === undefined || tokenLimit < 0 ? Infinity : tokenLimit;
}

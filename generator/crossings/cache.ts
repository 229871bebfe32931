// Limits on what the server keeps of earlier requests, and on when it uses that.
import { CHECKPOINTED, LONG_ANSWER, PAST_THE_WINDOW } from '../checkpoints.js';
import { AS_PLAIN, IN_TURN, keptPrompt, tokenPrompt } from '../gherkin.js';
import { around, type Crossing, type Range, rangeIn } from './crossing.js';

/** The default model keeps 1 KiB for a token. */
const TOKENS_IN_MEBIBYTE = 1024;

const reuses = (tokens: number | string): string => `Then each request reuses ${tokens} tokens`;

/** A prompt grows so many times and gets a long answer, and the next one branches from it after `kept` tokens. */
function branchAfterTurns(count: number, length: number, kept: number, range: Range): string[] {
  return [
    ...Array.from({ length: count - 1 }, (_, turn) => keptPrompt(range(1, (turn + 1) * length))).flat(),
    ...tokenPrompt(range(1, count * length)),
    ...LONG_ANSWER,
    ...tokenPrompt(`${range(1, kept)} ${range(5001, 5003)}`),
    IN_TURN,
    AS_PLAIN,
  ];
}

const CHECKPOINTING = {
  tag: '@kv',
  models: CHECKPOINTED,
  setUp: ['Given 16 as batch size', 'Given 16 as micro-batch size', 'Given 2048 KV cache size'],
};

export const CACHE_CROSSINGS: Record<string, Crossing> = {
  chunk: {
    tag: '@kv',
    models: ['one-layer'],
    stages: (at) =>
      around(at, (size, range) => [
        ...keptPrompt(range(1, 50)),
        ...tokenPrompt(`${range(1, 30)} ${range(36, 35 + size)} ${range(101, 104)}`),
        IN_TURN,
        AS_PLAIN,
        reuses(size < at ? 30 : 30 + size),
      ]),
  },
  // A state has a few bytes beside its cells, so one whose cells just fill the limit is over it.
  mebibytes: {
    tag: '@kv',
    models: ['default'],
    stages: (at) => {
      const limit = at * TOKENS_IN_MEBIBYTE;
      const comesBack = (size: number, range: Range, between: string[], fits: boolean): string[] => [
        ...keptPrompt(range(1, size)),
        ...between,
        ...keptPrompt(range(9001, 9010)),
        ...tokenPrompt(range(1, size + 2), '{"n_predict": 1}'),
        IN_TURN,
        reuses(fits ? size : 0),
      ];
      const [last, most] = [rangeIn(3), Math.round(0.6 * limit)];
      return [
        ...around(limit, (size, range) => comesBack(size, range, [], size < limit), 64),
        ...comesBack(most, last, keptPrompt(last(5001, 5000 + most)), false),
      ];
    },
  },
  likeness: {
    tag: '@scheduler',
    models: ['small'],
    // The host cache would bring the prompt to any slot.
    flags: ['--cache-ram', '0'],
    setUp: ['Given 2 slots'],
    stages: (at) =>
      around(100 * at, (size, range) => [
        ...keptPrompt(range(1, 100)),
        ...tokenPrompt(`${range(1, size)} ${range(1001 + size, 1100)}`),
        IN_TURN,
        AS_PLAIN,
        // Nothing says which side the threshold itself is on.
        size === 100 * at ? 'Then every prompt has 100 tokens' : reuses(size < 100 * at ? 0 : size),
      ]),
  },
  // Some builds keep one checkpoint of a turn and some two, so at the limit itself the first turn may be kept or not.
  turns: {
    ...CHECKPOINTING,
    stages: (at) =>
      around(at, (count, range) => [
        ...branchAfterTurns(count, PAST_THE_WINDOW, PAST_THE_WINDOW, range),
        ...(count === at ? [] : [`Then the cache was ${count < at ? 'hit' : 'missed'}`]),
      ]),
  },
  // The second of three turns keeps a checkpoint only if it ends far enough from the first.
  'turn length': {
    ...CHECKPOINTING,
    stages: (at) =>
      around(
        at,
        (length, range) => [
          ...branchAfterTurns(3, length, 2 * length, range),
          ...(length === at ? [] : [reuses(`at ${length < at ? 'most' : 'least'} ${length}`)]),
        ],
        at / 2,
      ),
  },
  'place of a branch': {
    ...CHECKPOINTING,
    stages: (at) =>
      around(at, (kept, range) => [
        ...branchAfterTurns(1, at + PAST_THE_WINDOW, kept, range),
        ...(kept > at ? [reuses(`at least ${at}`)] : []),
      ]),
  },
};

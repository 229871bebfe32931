// Limits on what the server keeps of earlier requests, and on when it uses that.
import { AS_PLAIN, IN_TURN, keptPrompt, SEND, tokenPrompt } from '../gherkin.js';
import { around, type Crossing, type Range, rangeIn } from './crossing.js';

/** The default model keeps 1 KiB for a token. */
const TOKENS_IN_MEBIBYTE = 1024;

const reuses = (tokens: number): string => `Then each request reuses ${tokens} tokens`;

/** A prompt grows so many times, and is then cut back into its last turn and into its first. */
function turns(count: number, length: number, range: Range): string[] {
  const cutTo = (end: number): string[] => tokenPrompt(`${range(1, end - 2)} ${range(end + 5001, end + 5003)}`);
  return [
    ...Array.from({ length: count }, (_, turn) => keptPrompt(range(1, (turn + 1) * length))).flat(),
    ...cutTo(count * length),
    IN_TURN,
    AS_PLAIN,
    'Then the cache was hit',
    ...cutTo(length),
    SEND,
    AS_PLAIN,
  ];
}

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
  turns: {
    tag: '@kv',
    models: ['sliding-window', 'delta-net'],
    stages: (at) => around(at, (count, range) => turns(count, 70, range)),
  },
  'turn length': {
    tag: '@kv',
    models: ['sliding-window', 'delta-net'],
    setUp: ['Given 16 as batch size', 'Given 16 as micro-batch size'],
    stages: (at) => around(at, (length, range) => turns(3, length, range)),
  },
};

import type { Option } from '../../support/backends/llama/options.js';

/** How to reach a limit on one quantity. The table's `limit.on` names it. */
export interface Crossing {
  /** The part of the server. */
  tag: string;
  models: string[];
  flags?: string[];
  setUp?: string[];
  /** The requests and their checks, for a limit of `at`. */
  stages: (at: number, option: Option) => string[];
}

/** Makes a range of the fixed sequence, counted from 1, that shares nothing with those of the other stages. */
export type Range = (from: number, to: number) => string;

export function rangeIn(stage: number): Range {
  return (from, to) => `${10_000 * stage + from}-${10_000 * stage + to}`;
}

/** A stage under the limit, one at it and one over it. */
export function around(at: number, stage: (size: number, range: Range) => string[], step = 1): string[] {
  return [at - step, at, at + step].flatMap((size, place) => stage(size, rangeIn(place)));
}

// Reads a sampler's random numbers back from its output. It holds only for a chain that draws once a token, by
// walking the listed candidates in order.
import type { Answer, GeneratedToken } from '../core/history.js';
import { NON_ASCII } from './difference.js';
import { DRAW_SLACK, WHOLE_LIST_SLACK } from './thresholds.js';

export interface DrawComparison {
  steps: number;
  /** The tokens at which no one random number gives both choices. */
  clashes: number[];
  /** The chance that unrelated random numbers would clash nowhere. */
  chance: number;
}

export function compareDraws(a: Answer, b: Answer): DrawComparison {
  const [left, right] = [intervalsOf(a), intervalsOf(b)];
  const steps = Math.min(left.length, right.length);
  const clashes: number[] = [];
  let chance = 1;
  for (let place = 0; place < steps; place++) {
    const [x, y] = [left[place]!, right[place]!];
    if (!overlap(x, y)) clashes.push(place);
    chance *= Math.min(1, x.high - x.low + y.high - y.low);
  }
  return { steps, clashes, chance };
}

export interface Interval {
  low: number;
  high: number;
}

export function overlap(x: Interval, y: Interval): boolean {
  return x.low <= y.high + DRAW_SLACK && y.low <= x.high + DRAW_SLACK;
}

/** Stops where draws and entries may fall out of step: at a lone candidate, a split character or a partial list. */
export function intervalsOf({ steps, afterSampling, tokens }: Answer): Interval[] {
  const intervals: Interval[] = [];
  if (!afterSampling) return intervals;
  for (const [place, step] of steps.entries()) {
    const aligned = tokens ? tokens[place] === step.id : !NON_ASCII.test(step.text);
    const interval = aligned && step.top.length > 1 ? intervalOf(step) : undefined;
    if (!interval) break;
    intervals.push(interval);
  }
  return intervals;
}

export function intervalOf(step: GeneratedToken): Interval | undefined {
  let sum = 0;
  let interval: Interval | undefined;
  for (const candidate of step.top) {
    const low = sum;
    sum += Math.exp(candidate.logprob);
    const chosen = step.id === undefined ? candidate.text === step.text : candidate.id === step.id;
    if (chosen) interval = { low: interval?.low ?? low, high: sum };
  }
  return Math.abs(sum - 1) < WHOLE_LIST_SLACK ? interval : undefined;
}

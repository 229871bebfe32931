// Reads a sampler's random numbers back from its output. It holds only for a chain that draws once a token, by
// walking the listed candidates in order.
import type { Answer, GeneratedToken } from '../core/history.js';
import { sameToken, stepsByToken } from './characters.js';
import { DRAW_SLACK, WHOLE_LIST_SLACK } from './thresholds.js';

export interface DrawComparison {
  steps: number;
  /** The tokens at which no one random number gives both choices. */
  clashes: number[];
  /** The chance that unrelated random numbers would clash nowhere. */
  chance: number;
}

export function compareDraws(a: Answer, b: Answer): DrawComparison {
  const [left, right] = [intervalsByToken(a), intervalsByToken(b)];
  const clashes: number[] = [];
  let [steps, chance] = [0, 1];
  for (const [place, x] of left.entries()) {
    const y = right[place];
    if (!x || !y) continue;
    steps++;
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

/** Up to the first token that has no entry. */
export function intervalsOf(answer: Answer): Interval[] {
  const intervals = intervalsByToken(answer);
  return intervals.slice(0, [...intervals, undefined].indexOf(undefined)) as Interval[];
}

/** Stops where draws and tokens may fall out of step: at a lone candidate or a partial list. */
function intervalsByToken(answer: Answer): (Interval | undefined)[] {
  const intervals: (Interval | undefined)[] = [];
  for (const step of answer.afterSampling ? stepsByToken(answer) : []) {
    const interval = step && step.top.length > 1 ? intervalOf(step) : undefined;
    if (step && !interval) break;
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
    if (sameToken(candidate, step)) interval = { low: interval?.low ?? low, high: sum };
  }
  return Math.abs(sum - 1) < WHOLE_LIST_SLACK ? interval : undefined;
}

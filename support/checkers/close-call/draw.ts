// Where the random number lay when a token was sampled, against the numbers that would have given another token.
import type { Asked } from '../../core/asked.js';
import type { Answer, Candidate, GeneratedToken } from '../../core/history.js';
import { sameToken, type Unit } from '../characters.js';
import { type Interval, intervalOf, intervalsOf, overlap } from '../draw-intervals.js';
import { LEAST_TEMPERATURE } from '../thresholds.js';

/**
 * The draw at `place`, from the probabilities that were drawn from. `even` spent the same random numbers on many equal
 * candidates, and narrows it. Builds differ in whether a lone candidate takes a number, so both counts are tried.
 */
export function drawAt({ steps }: Answer, place: number, even: Answer | undefined): Interval | undefined {
  const own = intervalOf(steps[place]!);
  const pins = even ? intervalsOf(even) : [];
  const every = steps.slice(0, place + 1);
  const fitting = [every, every.filter(({ top }, at) => top.length > 1 || at === place)].flatMap((drawing) => {
    const fits = (step: GeneratedToken, at: number): boolean => overlap(intervalOf(step) ?? pins[at]!, pins[at]!);
    // If the even run is too short to have drawn this many numbers, that count stays possible.
    return drawing.length > pins.length ? [own] : drawing.every(fits) ? [pins[drawing.length - 1]] : [];
  });
  if (!own || fitting.length === 0) return own;
  return {
    low: Math.max(own.low, Math.min(...fitting.map((pin) => pin!.low))),
    high: Math.min(own.high, Math.max(...fitting.map((pin) => pin!.high))),
  };
}

/**
 * The draws that another answer may have had at `place` instead. Where a lone candidate takes no number, drift that
 * carries an earlier runner-up across the sampler's cut-off leaves the two answers one number out of step.
 */
export function slippedDraws({ steps }: Answer, place: number, even: Answer | undefined, drift: number): Interval[] {
  const pins = even ? intervalsOf(even) : [];
  const drawing = steps.filter(({ top }) => top.length > 1);
  if (!drawing.slice(0, pins.length).every((step, at) => overlap(intervalOf(step) ?? pins[at]!, pins[at]!))) return [];
  const drawn = steps.slice(0, place).filter(({ top }) => top.length > 1);
  const lead = ({ top }: GeneratedToken): number => top[0]!.logprob - top[1]!.logprob;
  // The cut-off lies beyond every runner-up that was kept.
  const farthest = Math.max(...drawing.map(lead));
  const mayLoseRivals = (step: GeneratedToken): boolean =>
    lead(step) + drift >= farthest && step.top[1]!.logprob - step.top.at(-1)!.logprob <= drift;
  const shifts = [...(drawn.length < place ? [1] : []), ...(drawn.some(mayLoseRivals) ? [-1] : [])];
  return shifts.flatMap((shift) => pins[drawn.length + shift] ?? []);
}

export interface Odds {
  /** The sampler's candidates, the likeliest first. */
  kept: Candidate[];
  /** Those that it cut off, as far as they are known, on the same scale. */
  dropped: Candidate[];
}

/** What a ranked sampler makes of the model's own probabilities, for a token at which no reply shows that. */
export function oddsFrom(top: Candidate[], { cutOffs, temperature }: Asked): Odds {
  const ranked = top.slice(0, cutOffs.candidates);
  const survivors = ranked.filter(
    ({ logprob }, rank) =>
      rank === 0 ||
      (massOf(ranked.slice(0, rank)) < cutOffs.mass * massOf(ranked) &&
        Math.exp(logprob - top[0]!.logprob) >= cutOffs.share),
  ).length;
  const scores = top.map(({ logprob }) => (logprob - top[0]!.logprob) / Math.max(temperature, LEAST_TEMPERATURE));
  const sum = scores.slice(0, survivors).reduce((total, score) => total + Math.exp(score), 0);
  const tempered = top.map((each, rank) => ({ ...each, logprob: scores[rank]! - Math.log(sum) }));
  return { kept: tempered.slice(0, survivors), dropped: tempered.slice(survivors) };
}

/**
 * The random numbers that would give `rival`, once the log of the odds between any two candidates may move by `drift`.
 * That moves the boundaries, lets near candidates change places, and carries the last ones across the cut-off.
 */
export function shareOf(rival: Unit, { kept, dropped }: Odds, drift: number): Interval {
  const listed = kept.find((candidate) => sameToken(candidate, rival));
  const last = kept.at(-1)!.logprob;
  const { logprob } = listed ?? dropped.find((each) => sameToken(each, rival)) ?? dropped.at(-1) ?? { logprob: last };
  const massAbove = (least: number): number => massOf(kept.filter((each) => each.logprob >= least));
  const low = moved(massOf(kept.filter((each) => each.logprob > logprob + drift)), -drift);
  const high = listed ? moved(massAbove(logprob - drift), drift) : 1;
  if (drift === 0) return { low, high };
  const leaving = massOf(kept.filter((each) => each.logprob <= last + drift));
  const entering = 2 * Math.min(leaving, dropped.length > 0 ? massOf(dropped) * Math.exp(drift) : Infinity);
  return { low: low / (1 + entering), high: leaving < 1 ? Math.min(1, high / (1 - leaving)) : 1 };
}

export function distanceBetween(x: Interval, y: Interval): number {
  return Math.max(0, x.low - y.high, y.low - x.high);
}

function massOf(candidates: Candidate[]): number {
  return Math.min(
    1,
    candidates.reduce((sum, { logprob }) => sum + Math.exp(logprob), 0),
  );
}

function moved(mass: number, drift: number): number {
  return mass >= 1 || mass <= 0 ? mass : 1 / (1 + ((1 - mass) / mass) * Math.exp(-drift));
}

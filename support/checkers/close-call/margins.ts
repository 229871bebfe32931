// How near each token of one answer came to being another, in logprob. It does not see whether a grammar forbids the
// rival, or a candidate that drift carries across a sampler's cut-off.
import type { Answer, Candidate, GeneratedToken } from '../../core/history.js';
import type { TokenMargin } from '../../core/own-requests.js';
import { sameToken, sameUnit } from '../characters.js';
import { intervalOf, overlap } from '../draw-intervals.js';
import type { PlacedToken } from './unlisted.js';

const LEAST_SHARE = 1e-9;

/** From the model's own probabilities. Where a grammar or a penalty overruled them, they say nothing, and the rest is rough. */
export function greedyMargins(tokens: readonly PlacedToken[]): TokenMargin[] {
  const isOverruled = ({ logprob, top: [best] }: GeneratedToken): boolean =>
    best !== undefined && best.logprob > logprob;
  const rough = tokens.some(({ step }) => isOverruled(step)) || undefined;
  return tokens.flatMap(({ step, position }) => {
    const rival = step.top.find((candidate) => !sameToken(candidate, step));
    if (!rival || isOverruled(step)) return [];
    return { position, margin: step.logprob - rival.logprob, chosen: shown(step), rival: shown(rival), rough };
  });
}

/**
 * From the probabilities that were drawn from. `draws` are the random numbers that the sampler is expected to use. They
 * count only if they give every token; builds differ in whether a lone candidate takes one.
 */
export function sampledMargins(every: readonly PlacedToken[], draws: number[], temperature: number): TokenMargin[] {
  const drawing = [every, every.filter(({ step }) => step.top.length > 1)].find((some) =>
    some.every(({ step }, turn) => {
      const share = intervalOf(step);
      return share && overlap(share, { low: draws[turn]!, high: draws[turn]! });
    }),
  );
  return (drawing ?? []).flatMap(({ step, position }, turn) => {
    const margins = neighboursOf(step, draws[turn]!).map(({ rival, shift }) => ({
      position,
      margin: temperature * shift,
      chosen: shown(step),
      rival,
    }));
    return closest(margins) ?? [];
  });
}

/** How far each token's lead over the likeliest other candidate differs between two answers with one text. */
export function swaysOf({ steps }: Answer, other: Answer): number[] {
  return steps.map((step, position) => {
    const rival = step.top.find((candidate) => !sameToken(candidate, step));
    const twin = other.steps[position];
    const itsRival =
      rival && twin && sameUnit(step, twin) ? twin.top.find((each) => sameToken(each, rival)) : undefined;
    return itsRival ? Math.abs(step.logprob - rival!.logprob - (twin!.logprob - itsRival.logprob)) : 0;
  });
}

export function closest(margins: readonly TokenMargin[]): TokenMargin | undefined {
  return margins.reduce<TokenMargin | undefined>(
    (least, call) => (least && least.margin <= call.margin ? least : call),
    undefined,
  );
}

/** The next candidate on either side wins if their boundary passes the draw, or if the two change places. */
function neighboursOf(step: GeneratedToken, draw: number): { rival: string; shift: number }[] {
  const rank = step.top.findIndex((candidate) => sameToken(candidate, step));
  const { low, high } = intervalOf(step)!;
  return [
    { rival: step.top[rank - 1], boundary: low },
    { rival: step.top[rank + 1], boundary: high },
  ].flatMap(({ rival, boundary }) => {
    if (!rival) return [];
    const shifts = [logOdds(boundary) - logOdds(draw), rival.logprob - step.top[rank]!.logprob];
    return { rival: shown(rival), shift: Math.min(...shifts.map(Math.abs)) };
  });
}

/** A part of a character is shown by its bytes. */
function shown({ text, bytes }: Candidate): string {
  if (bytes === undefined || Buffer.from(text).toString('latin1') === bytes) return text;
  return bytes.replaceAll(/[\x80-\xff]/g, (byte) => `<0x${byte.charCodeAt(0).toString(16).toUpperCase()}>`);
}

function logOdds(share: number): number {
  return Math.log(Math.max(share, LEAST_SHARE) / Math.max(1 - share, LEAST_SHARE));
}

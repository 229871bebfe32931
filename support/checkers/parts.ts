// Whether two chat replies differ because the server took the same output apart differently. It cannot see a parser
// that is wrong in the same way for both.
import type { Cause } from '../core/cause.js';
import type { Answer, Observed } from '../core/history.js';
import type { Kind } from '../core/kind.js';
import { differingPart, isStructured, type Parts, SAID_PARTS, type SaidPart, textOfPart } from '../core/parts.js';
import { count } from '../core/wording.js';
import { hasAllSteps, sameUnit } from './characters.js';
import type { Checker, Terms } from './checker.js';
import { type Measure, measure } from './difference.js';
import type { Again, Pair } from './pairs.js';

export const CAUSE_OF_PART: Record<SaidPart, Cause> = {
  thought: 'other-thought',
  content: 'other-content',
  calls: 'other-calls',
};

export interface PartsFault {
  kind: Kind;
  cause: Cause;
  details: string[];
}

/** Undefined where nothing shows that the model's own output was the same. */
export function* partsFault(pair: Pair, { cut }: Measure, again: Again, terms: Terms): Checker<PartsFault | undefined> {
  const [a, b] = [pair.expected.answer, pair.actual.answer];
  if ((a.parts ?? b.parts) && hasOtherPrompt(pair)) {
    const details = [`The server made prompts of ${a.promptTokens} and ${b.promptTokens} tokens from them.`];
    return { kind: 'setting', cause: 'other-prompt', details };
  }
  const part = a.parts && b.parts && differingPart(a.parts, b.parts);
  // Plain text that ends early is not a matter of parts.
  if (!part || (cut && !isStructured(a.parts) && !isStructured(b.parts))) return undefined;
  const { tokenLimit } = pair.actual.observed.asked;
  const limited =
    b.finish === 'limit' && tokenLimit !== undefined ? `, at a limit of ${count(tokenLimit, 'token')}` : '';
  const seen = `They differ in their ${part}${limited}.`;
  const proof = signOfSameOutput(a, b) ?? (yield* agreesUnstreamed(pair, again, terms));
  return proof === undefined ? undefined : { kind: 'delivery', cause: CAUSE_OF_PART[part], details: [seen, proof] };
}

/** One request twice, or one conversation on two routes, must make one prompt. */
export function hasOtherPrompt({ expected, actual }: Pair): boolean {
  const [a, b] = [expected.observed, actual.observed];
  const [x, y] = [expected.answer.promptTokens, actual.answer.promptTokens];
  const meantAlike = a.request.route !== b.request.route || a.asked.essence === b.asked.essence;
  return meantAlike && x !== undefined && y !== undefined && x !== y;
}

function signOfSameOutput(a: Answer, b: Answer): string | undefined {
  if (hasAllSteps(a) && hasAllSteps(b)) {
    const same = a.steps.length === b.steps.length && a.steps.every((step, place) => sameUnit(step, b.steps[place]!));
    if (same) return 'The tokens are the same, so the server took them apart differently.';
  }
  if (a.text === b.text) return 'The text is the same, and the server filed it under other parts.';
  // Another token changes all that follows it, and does not leave one reply inside the other.
  const nested = holdsAllOf(a.parts!, b.parts!) || holdsAllOf(b.parts!, a.parts!);
  return nested && a.generated !== undefined && a.generated === b.generated && !(hasAllSteps(a) && hasAllSteps(b))
    ? 'One holds all of the other, from as many tokens, so the server lost or added the rest.'
    : undefined;
}

function holdsAllOf(whole: Parts, some: Parts): boolean {
  return SAID_PARTS.every((part) => textOfPart(whole, part).includes(textOfPart(some, part)));
}

/**
 * A second pass without streaming shows that the stream is at fault only if the plan repeats bit for bit. Otherwise the
 * two may agree by luck.
 */
function* agreesUnstreamed({ expected, actual }: Pair, again: Again, { backend }: Terms): Checker<string | undefined> {
  const sides = [expected.observed, actual.observed];
  if (!backend.can.isolate || !sides.some(({ asked }) => asked.streamed) || sides.some(isLeftToChance))
    return undefined;
  const whole = yield* again('unstreamed');
  return whole && measure(whole.expected.answer, whole.actual.answer).sameText
    ? 'Asked for in one piece, the two agree, so the server takes a stream apart differently.'
    : undefined;
}

function isLeftToChance({ wave, asked }: Observed): boolean {
  return wave?.start === 'race' || (asked.sampled && !asked.seeded);
}

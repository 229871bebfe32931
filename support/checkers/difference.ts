// Measures how two answers differ. It sees only the listed candidates, and nothing past the first differing token.
import type { Difference } from '../core/finding.js';
import type { Answer, Candidate, GeneratedToken } from '../core/history.js';
import { differingPart, isStructured, type SaidPart, textOfPart } from '../core/parts.js';
import { hasAllIds, hasAllSteps, hiddenBytesOf, sameToken, sameUnit, type Unit } from './characters.js';
import type { Item } from './checker.js';
import { CLEARLY_ELSEWHERE } from './thresholds.js';

const TOKENS_BEFORE = 12;
const TOKENS_AFTER = 48;
/** The size that is reported for a difference in the last bits, where a relative comparison would round it to zero. */
const SMALLEST_GAP = 1e-9;
/** Where no spaces part the words, each character counts as one. */
const UNSPACED = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{Extended_Pictographic}`;
const WORD = new RegExp(String.raw`\s*(?:[${UNSPACED}]|[^\s${UNSPACED}]+)|\s+`, 'gu');

export interface Measure {
  sameText: boolean;
  /** The first token that differs, where one does. */
  position: number | undefined;
  /** One answer is the other with its end missing, or the same tokens spell two texts. */
  cut: boolean;
  gaps: number[];
  largest: number;
  /** Whether both sides gave probabilities at the token where they part, or anywhere if they do not. */
  compared: boolean;
}

export function measure(first: Answer, second: Answer): Measure {
  const [a, b] = linedUp(first, second);
  if (a.vector && b.vector) {
    const largest = distance(a.vector, b.vector);
    return { sameText: true, position: undefined, cut: false, gaps: [], largest, compared: true };
  }
  const sameSaid = a.parts && b.parts ? differingPart(a.parts, b.parts) === undefined : a.text === b.text;
  const sameText = sameSaid && (!hasAllIds(a) || !hasAllIds(b) || String(a.tokens) === String(b.tokens));
  const [left, right] = unitsOf(a, b);
  const shared = Math.min(left.length, right.length);
  const parting = left.findIndex((unit, place) => place < shared && !sameUnit(unit, right[place]!));
  const position = sameText ? undefined : parting < 0 ? shared : parting;
  const shorter = a.text.length < b.text.length ? a : b;
  // Some routes give the end token no entry, so an answer that chose it just has fewer.
  const sameCount = a.generated !== undefined && a.generated === b.generated;
  const ended = left.length !== right.length && !sameCount && (shorter.finish === 'end' || shorter.finish === 'stop');

  // Where one text has fewer entries than its twin, there is no telling which are missing, so only the first line up.
  const aligned = sameText && a.steps.length !== b.steps.length ? Number(parting !== 0) : Infinity;
  const stepCount = a.afterSampling === b.afterSampling ? Math.min(a.steps.length, b.steps.length, aligned) : 0;
  const gaps = Array.from({ length: Math.min(stepCount, parting < 0 ? Infinity : parting + 1) }, (_, place) => {
    const [x, y] = [a.steps[place]!, b.steps[place]!];
    const split = place === parting && !followSameTokens(x, y) && !(hasAllSteps(a) && hasAllSteps(b));
    return split ? undefined : gapOf(x, y, a.afterSampling === true);
  });
  return {
    sameText,
    position,
    cut: !sameText && parting < 0 && !ended && !idsPart(a, b),
    gaps: gaps.map((gap) => gap ?? 0),
    largest: gaps.reduce<number>((largest, gap) => Math.max(largest, gap ?? 0), 0),
    compared: position === undefined ? gaps.some((gap) => gap !== undefined) : gaps[position] !== undefined,
  };
}

/** The tokens that start a character have no entry, so two entries may follow different ones. One byte is one token. */
function followSameTokens(a: GeneratedToken, b: GeneratedToken): boolean {
  const hidden = hiddenBytesOf(a);
  return hidden !== undefined && hidden.length <= 1 && hidden === hiddenBytesOf(b);
}

/** The first part in which two chat replies differ, where either is more than content. */
export function partAtFault({ parts: a }: Answer, { parts: b }: Answer): SaidPart | undefined {
  return a && b && (isStructured(a) || isStructured(b)) ? differingPart(a, b) : undefined;
}

type Side = Pick<Item, 'label' | 'answer'>;

/** What a report shows of a measure. With `partOnly`, or with no tokens to show, that is the differing part's text. */
export function differenceOf(expected: Side, actual: Side, tolerance?: number, partOnly = false): Difference {
  const part = partAtFault(expected.answer, actual.answer);
  const byPart = part && (partOnly || [expected, actual].some(({ answer }) => answer.steps.length === 0));
  const shownOf = ({ answer }: Side): Answer =>
    byPart ? { index: answer.index, text: textOfPart(answer.parts!, part), steps: [] } : answer;
  const [a, b] = linedUp(shownOf(expected), shownOf(actual));
  const measured = measure(a, b);
  // Where the tokens agree and the texts do not, only the texts can show the difference.
  const [left, right] = measured.cut ? [wordsOf(a, b), wordsOf(b, a)] : unitsOf(a, b);
  const parting = left.findIndex((unit, place) => unit.text !== right[place]?.text);
  const from = measured.cut ? (parting < 0 ? left.length : parting) : (measured.position ?? 0);
  const shown = (units: Unit[], start: number, end: number): string[] =>
    units.slice(start, end).map(({ text }) => text);
  return {
    part,
    position: measured.position,
    before: shown(left, Math.max(0, from - TOKENS_BEFORE), from),
    expected: { label: expected.label, tokens: shown(left, from, from + TOKENS_AFTER) },
    actual: { label: actual.label, tokens: shown(right, from, from + TOKENS_AFTER) },
    gaps: measured.gaps.map((gap) => Number(gap.toPrecision(3))),
    largest: measured.largest,
    tolerance,
  };
}

export function isPlaceholder({ logprob, top }: GeneratedToken): boolean {
  return logprob === 0 && top.length === 0;
}

/** The finest terms in which both can be read: tokens with their text, else words. */
function unitsOf(a: Answer, b: Answer): [Unit[], Unit[]] {
  if (a.steps.length > 0 && b.steps.length > 0) return [a.steps, b.steps];
  if (a.text === b.text && hasAllIds(a) && hasAllIds(b)) return [idsOf(a), idsOf(b)];
  return [wordsOf(a, b), wordsOf(b, a)];
}

const idsOf = ({ tokens = [] }: Answer): Unit[] => tokens.map((id) => ({ id, text: ` #${id}` }));

function wordsOf({ text }: Answer, other: Answer): Unit[] {
  // Splitting where the shorter text ends keeps a cut in mid-word from looking like another word.
  const parts = text.startsWith(other.text) ? [other.text, text.slice(other.text.length)] : [text];
  return parts.flatMap((part) => part.match(WORD) ?? []).map((word) => ({ text: word }));
}

/** A stop word takes its entries with it, and only the ids show that another token was chosen there. */
function idsPart(a: Answer, b: Answer): boolean {
  const stopped = [a, b].some(({ finish }) => finish === 'word');
  return stopped && hasAllIds(a) && hasAllIds(b) && a.tokens!.some((id, place) => id !== (b.tokens![place] ?? id));
}

/** Where a stream has lost some tokens' entries, takes them from the other answer too, so that like meets like. */
export function linedUp(a: Answer, b: Answer): [Answer, Answer] {
  if (a.text === b.text || a.steps.length === b.steps.length || a.afterSampling !== b.afterSampling) return [a, b];
  if (a.steps.length < b.steps.length) return linedUp(b, a).toReversed() as [Answer, Answer];
  const lost = (b.generated ?? a.steps.length) - b.steps.length;
  const gapAt = (place: number, step: GeneratedToken): number | undefined =>
    a.steps[place] && gapOf(a.steps[place], step, a.afterSampling === true);
  const skipped = new Set<number>();
  for (const [index, step] of b.steps.entries()) {
    const place = index + skipped.size;
    const here = gapAt(place, step) ?? 0;
    const ahead = here < CLEARLY_ELSEWHERE.gap ? [] : a.steps.slice(place + 1, place + 1 + lost - skipped.size);
    const skip =
      1 +
      ahead.findIndex(
        (twin, by) =>
          sameUnit(twin, step) && CLEARLY_ELSEWHERE.ratio * (gapAt(place + 1 + by, step) ?? Infinity) < here,
      );
    // A split character lacks entries too. Text that only the other answer has was not lost: the two have parted.
    const stretch = a.steps
      .slice(Math.max(0, place - 1), place + skip + 1)
      .map(({ text }) => text)
      .join('');
    if (skip > 0 && a.text.includes(stretch) && !b.text.includes(stretch)) break;
    for (let each = 0; each < skip; each++) skipped.add(place + each);
    if (!a.steps[place + skip] || !sameUnit(a.steps[place + skip]!, step)) break;
  }
  return skipped.size === 0 ? [a, b] : [{ ...a, steps: a.steps.filter((_, place) => !skipped.has(place)) }, b];
}

export function gapOf(a: GeneratedToken, b: GeneratedToken, afterSampling: boolean): number | undefined {
  if (isPlaceholder(a) || isPlaceholder(b)) return undefined;
  const shifts = a.top.flatMap((candidate, rank) => {
    const twin = twinOf(candidate, rank, a.top, b.top);
    return twin ? [candidate.logprob - twin.logprob] : [];
  });
  if (afterSampling) return gapAfterSampling(shifts, a, b);
  if (sameUnit(a, b)) shifts.push(a.logprob - b.logprob);
  // A list with ids and one without spell a part of a character differently, so a missing twin means nothing there.
  const alike = (a.top[0]?.id === undefined) === (b.top[0]?.id === undefined);
  if (alike && a.top.length > 0 && b.top.length > 0) shifts.push(overhang(a.top, b.top), overhang(b.top, a.top));
  return shifts.length === 0 ? undefined : shifts.reduce((largest, shift) => Math.max(largest, Math.abs(shift)), 0);
}

/** A candidate that drift moves across a cut-off rescales all the others, so only their ratios count. */
function gapAfterSampling(shifts: number[], a: GeneratedToken, b: GeneratedToken): number | undefined {
  if (shifts.length === 0)
    return a.top.length > 1 && b.top.length > 1 ? -Math.min(a.top.at(-1)!.logprob, b.top.at(-1)!.logprob) : undefined;
  if (shifts.length === 1) return sameUnit(a, b) ? Math.min(Math.abs(shifts[0]!), SMALLEST_GAP) : undefined;
  const spread = (Math.max(...shifts) - Math.min(...shifts)) / 2;
  return shifts.some((shift) => shift !== 0) ? Math.max(spread, SMALLEST_GAP) : 0;
}

/** Without ids, several tokens may share a text; those are matched in order. */
function twinOf(candidate: Candidate, rank: number, own: Candidate[], others: Candidate[]): Candidate | undefined {
  if (candidate.id !== undefined && others[0]?.id !== undefined) {
    return others[rank]?.id === candidate.id ? others[rank] : others.find(({ id }) => id === candidate.id);
  }
  const isSpeltAlike = ({ text, bytes }: Candidate): boolean => sameToken({ text, bytes }, candidate);
  return others.filter(isSpeltAlike)[own.slice(0, rank).filter(isSpeltAlike).length];
}

/** A candidate missing from the other list has moved at least as far as that list's end. */
function overhang(own: Candidate[], others: Candidate[]): number {
  const missing = own.find((candidate, rank) => !twinOf(candidate, rank, own, others));
  return missing ? Math.max(0, missing.logprob - others.at(-1)!.logprob) : 0;
}

/** Relative to the vectors' length. A score may lie near zero, so its distance is relative to at least 1. */
function distance(a: number[], b: number[]): number {
  if (a.length !== b.length) return 2;
  const norm = (values: number[]): number => Math.sqrt(values.reduce((sum, value) => sum + value * value, 0));
  return norm(a.map((value, place) => value - b[place]!)) / Math.max(norm(a), norm(b), a.length === 1 ? 1 : 0);
}

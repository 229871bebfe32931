// Characters that span several tokens. A server may give such a character one entry, which has the id and the candidates
// of its last token, and the text of the whole.
import type { Answer, Candidate, GeneratedToken } from '../core/history.js';

export const NON_ASCII = /[^\0-\x7f]/;

export type Unit = Pick<Candidate, 'id' | 'text' | 'bytes'>;

export const hasAllIds = ({ tokens, generated }: Answer): boolean =>
  tokens !== undefined && tokens.length === generated;
export const hasAllSteps = ({ steps, generated }: Answer): boolean => steps.length === generated;

/** For a candidate, whose text may be only a part of its entry's. */
export function sameToken(a: Unit, b: Unit): boolean {
  if (a.id !== undefined && b.id !== undefined) return a.id === b.id;
  return a.bytes !== undefined && b.bytes !== undefined ? a.bytes === b.bytes : a.text === b.text;
}

/** For two entries. Two characters may end with one token. */
export function sameUnit(a: Unit, b: Unit): boolean {
  const areWide = a.id !== undefined && b.id !== undefined && NON_ASCII.test(a.text) && NON_ASCII.test(b.text);
  return sameToken(a, b) && (!areWide || a.text === b.text);
}

/** The bytes of the tokens that came before an entry's own, and have no entry. Undefined where the reply does not show them. */
export function hiddenBytesOf(step: GeneratedToken): string | undefined {
  if (!NON_ASCII.test(step.text)) return '';
  const own = step.top.find((candidate) => sameToken(candidate, step))?.bytes;
  if (own === undefined || !step.bytes?.endsWith(own)) return undefined;
  return step.bytes.slice(0, -own.length);
}

/** Whether some of its tokens have no entry, since they are the start of a character. */
export function hidesTokens(answer: Answer): boolean {
  return !hasAllSteps(answer) && answer.steps.some((step) => hiddenBytesOf(step) !== '');
}

/** Each entry at the place of its own token, with gaps for the hidden ones, for as long as that place is certain. */
export function stepsByToken(answer: Answer): (GeneratedToken | undefined)[] {
  const { steps, tokens } = answer;
  const placed: (GeneratedToken | undefined)[] = [];
  for (const [entry, step] of steps.entries()) {
    const fits = (hidden: number): boolean =>
      !tokens || tokens[hasAllIds(answer) ? placed.length + hidden : entry] === step.id;
    const [hidden, another] = (hasAllSteps(answer) ? [0] : hiddenCountsOf(step)).filter(fits);
    if (hidden === undefined || another !== undefined) break;
    placed.push(...Array.from({ length: hidden }, () => undefined), step);
  }
  return placed;
}

/** A token has at least one byte. */
function hiddenCountsOf(step: GeneratedToken): number[] {
  const hidden = hiddenBytesOf(step);
  const most = hidden?.length ?? Buffer.byteLength(step.text) - 1;
  return Array.from({ length: most + 1 }, (_, amount) => amount).slice(hidden ? 1 : 0);
}

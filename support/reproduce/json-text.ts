import { jsonText } from '../core/written-json.js';

/** What a parser, an editor or a terminal might drop, fold into a space or act on. */
const FRAGILE = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Noncharacter_Code_Point}]|[^\S ]/gu;

/** JSON on one line, spaced for reading, that means the same after a trip through Gherkin, a shell or a web page. */
export function jsonLine(value: unknown): string {
  return spaced(jsonText(value));
}

export function spaced(json: string): string {
  return json.replaceAll(/"(?:\\.|[^"\\])*"|[,:]/gsu, (piece) => (piece.length === 1 ? `${piece} ` : hardened(piece)));
}

export function isFragile(text: string): boolean {
  return text.search(FRAGILE) >= 0;
}

function hardened(literal: string): string {
  const spelt = (text: string): string =>
    text.replaceAll(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  // In a doc string, three escaped quotes in a row lose their backslashes.
  return literal
    .replaceAll(/\\"(?=\\")|\\./g, (escape, at: number) => (literal.startsWith('\\"\\"', at) ? spelt('"') : escape))
    .replaceAll(FRAGILE, spelt);
}

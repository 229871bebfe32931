import { createScanner, parseTree } from 'jsonc-parser';

import { SetupError } from '../core/errors.js';
import { type Json, parseJson } from '../core/json.js';
import { JsonMistake, parseJsonText } from '../core/json-text.js';
import { LIMITS } from '../core/limits.js';

const SHOWN_MISTAKES = 10;

export interface Listed {
  value: Json;
  line: number;
  /** Its line; in an array or by itself, its place from 1. */
  number: number;
}

/** A stretch of a file, which is read only once the file is known to be of a sane size. */
export interface Piece {
  line: number;
  read: () => Listed[];
}

/** JSON Lines, one array, or objects that each take several lines. */
export function jsonPiecesOf(path: string, whole: string): Piece[] {
  const pieces = piecesOf(whole);
  const isWhole = pieces.length === 1;
  requireFew(path, isWhole ? elementsIn(pieces[0]!.text) : pieces.length);
  return pieces.map(({ text, line }) => ({
    line,
    read: () => {
      const value = parseJsonText(text);
      if (!isWhole || !Array.isArray(value)) return [{ value, line, number: isWhole ? 1 : line }];
      const lines = linesOfElements(text);
      return value.map((each, place) => ({ value: each, line: line + (lines[place] ?? 0), number: place + 1 }));
    },
  }));
}

/** `take` throws a `SetupError` for a value that it cannot use. All mistakes are reported together, each with its line. */
export function takeAll<Item>(path: string, pieces: readonly Piece[], take: (listed: Listed) => Item): Item[] {
  const items: Item[] = [];
  const mistakes: string[] = [];
  const noting = (line: number, work: () => void): void => {
    try {
      work();
    } catch (error) {
      if (!(error instanceof SetupError)) throw error;
      mistakes.push(`${path}:${line + (error instanceof JsonMistake ? error.line - 1 : 0)}: ${error.message}`);
    }
  };
  for (const { line, read } of pieces) {
    noting(line, () => {
      for (const listed of read()) noting(listed.line, () => items.push(take(listed)));
    });
  }
  if (mistakes.length === 0) return items;
  const rest = mistakes.length > SHOWN_MISTAKES ? [`… and ${mistakes.length - SHOWN_MISTAKES} more.`] : [];
  throw new SetupError([...mistakes.slice(0, SHOWN_MISTAKES), ...rest].join('\n'));
}

/** It is asked before any is parsed, which for millions would take minutes. */
export function requireFew(name: string, amount: number): void {
  if (amount > LIMITS.scenarios)
    throw new SetupError(`${name}: holds more than the limit of ${LIMITS.scenarios} requests. Split it.`);
}

/** Of an array, as far as the limit. */
function elementsIn(text: string): number {
  if (!text.trimStart().startsWith('[')) return 1;
  const scanner = createScanner(text, true);
  let [elements, depth] = [1, 0];
  for (scanner.scan(); scanner.getTokenOffset() < text.length && elements <= LIMITS.scenarios; scanner.scan()) {
    const sign = text[scanner.getTokenOffset()]!;
    depth += Number('[{'.includes(sign)) - Number(']}'.includes(sign));
    elements += Number(sign === ',' && depth === 1);
  }
  return elements;
}

/** A value starts on a line that opens with a brace, unless that stands inside the value before it. */
function piecesOf(text: string): { text: string; line: number }[] {
  const isOne = text.trimStart().startsWith('[') || parseJson(text) !== undefined;
  const pieces: { text: string; line: number }[] = [];
  let before = '';
  for (const [index, line] of text.split('\n').entries()) {
    if (pieces.length > LIMITS.scenarios) break;
    const isBlank = line.trim() === '';
    const opens = !isOne && (line.startsWith('{') || (line.trimStart().startsWith('{') && before.endsWith('}')));
    if (opens || (pieces.length === 0 && !isBlank)) pieces.push({ text: line, line: index + 1 });
    else if (pieces.length > 0) pieces.at(-1)!.text += `\n${line}`;
    if (!isBlank) before = line.trimEnd();
  }
  return pieces;
}

/** From 0. */
function linesOfElements(text: string): number[] {
  let [line, from] = [0, 0];
  return (parseTree(text)?.children ?? []).map(({ offset }) => {
    line += text.slice(from, (from = offset)).split('\n').length - 1;
    return line;
  });
}

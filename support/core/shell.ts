import { SetupError } from './errors.js';

/** Joins words into a line that a POSIX shell, and `splitWords`, take apart again. */
export function joinWords(words: readonly string[]): string {
  return words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`)).join(' ');
}

/** Splits at spaces, honouring quotes. Nothing is expanded, and a backslash escapes only a quote or a space. */
export function splitWords(line: string): string[] {
  const words: string[] = [];
  let word: string | undefined;
  for (const [piece] of line.matchAll(/'[^']*'|"(?:\\"|[^"])*"|\\['" ]|\s+|[^]/g)) {
    if (piece === '"' || piece === "'") {
      throw new SetupError(`the flags ${line} open a ${piece} quote and never close it; add the closing quote.`);
    }
    if (piece.trim() === '') {
      if (word !== undefined) words.push(word);
      word = undefined;
    } else word = (word ?? '') + unquote(piece);
  }
  return word === undefined ? words : [...words, word];
}

function unquote(piece: string): string {
  if (piece.startsWith("'")) return piece.slice(1, -1);
  if (piece.startsWith('"')) return piece.slice(1, -1).replaceAll('\\"', '"');
  return piece.length === 2 && piece.startsWith('\\') ? piece.slice(1) : piece;
}

/** The value that follows the last of `names` among `flags`, as the server would read it. */
export function flagValue(flags: readonly string[], ...names: string[]): string | undefined {
  const index = flags.findLastIndex((flag) => names.includes(flag.replaceAll('_', '-')));
  return index < 0 ? undefined : (flags[index + 1] ?? '');
}

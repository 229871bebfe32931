import stringWidth from 'string-width';

const NAMED: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** Controls, format characters (bidi overrides among them), line separators, and what XML or UTF-8 cannot hold. */
const HIDDEN = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Noncharacter_Code_Point}]/gu;

/**
 * One line that a terminal shows as it is, and that no CI runner takes for a command.
 * Apply it to a line once it is put together, since two harmless pieces can join into `::`. Twice is the same as once.
 */
export function printable(text: string): string {
  return visible(text)
    .replace(/^(\s*)::/, '$1\\::')
    .replace(/##(vso)?\[/g, '##$1\\[');
}

/** Spells out every character that would otherwise act, hide or break the line. */
export function visible(text: string): string {
  return text.replace(HIDDEN, (character) => NAMED[character] ?? spell(character.codePointAt(0) ?? 0));
}

/** Each row as a line, with its cells in columns. */
export function columns(rows: readonly string[][]): string[] {
  const cells = rows.map((row) => row.map(visible));
  const widths = (cells[0] ?? []).map((_, column) => Math.max(...cells.map((row) => stringWidth(row[column]!))));
  return cells.map((row) =>
    row
      .map((cell, column) => padded(cell, widths[column]!))
      .join('  ')
      .trimEnd(),
  );
}

/** To so many columns of a terminal, in which some characters take two and some none. */
export function padded(text: string, width: number): string {
  return text + ' '.repeat(Math.max(0, width - stringWidth(text)));
}

export function duration(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  if (seconds < 60) return `${(milliseconds / 1000).toFixed(1)} s`;
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

function spell(code: number): string {
  const digits = code.toString(16);
  if (code <= 0xff) return `\\x${digits.padStart(2, '0')}`;
  return code <= 0xffff ? `\\u${digits.padStart(4, '0')}` : `\\u{${digits}}`;
}

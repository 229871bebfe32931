const ODD_SPACE = /[^\S\n]+/g;
const INVISIBLE = /[\u200b\u2060\ufeff]/g;
/** A quote that is never closed runs to the end of the line, which keeps the search linear. */
export const QUOTED = /"[^"\\]*(?:\\.[^"\\]*)*"?/g;
const VERBATIM = new RegExp(`(${QUOTED.source}|(?<=\\s)'[^']*'(?=\\s|$))`);

/**
 * Makes every run of spaces, tabs and no-break spaces one space, as a reader sees it. Quoted text, table cells and
 * doc strings are the user's own, and stay as they are. Lines keep their numbers.
 */
export function normaliseFeature(text: string): string {
  let fence: string | undefined;
  const lines = text.split('\n').map((line) => {
    const trimmed = line.replaceAll(INVISIBLE, '').trim();
    const opened = fence === undefined ? /^("""|```)/.exec(trimmed)?.[0] : undefined;
    const verbatim = fence !== undefined || opened !== undefined || trimmed.startsWith('|');
    fence = opened ?? (fence !== undefined && trimmed.startsWith(fence) ? undefined : fence);
    if (verbatim) return line;
    const pieces = line.split(VERBATIM);
    return pieces
      .map((piece, index) => (index % 2 === 1 ? piece : piece.replaceAll(INVISIBLE, '').replaceAll(ODD_SPACE, ' ')))
      .join('');
  });
  return lines.join('\n');
}

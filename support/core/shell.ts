import { split } from 'shlex';

import { SetupError } from './errors.js';

/** Joins words into a line that a POSIX shell, and `splitWords`, take apart again. */
export function joinWords(words: readonly string[]): string {
  return words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`)).join(' ');
}

/** Splits at spaces, honouring quotes. Nothing is expanded, and a backslash escapes only a quote or a space. */
export function splitWords(line: string): string[] {
  // A shell would act on a dollar sign and on a Windows path's backslashes, so those are hidden from the split.
  const hidden = line.replaceAll(/[%$]|\\(?!['" ])/g, encodeURIComponent);
  const spaced = /['"]/.test(line) ? hidden : hidden.replaceAll(/\s/g, ' ');
  // In "C:\slots\", the last quote is the closing one.
  for (const reading of [spaced, spaced.replace(/\\(?="[^"]*$)/, encodeURIComponent)]) {
    try {
      return split(reading).map(decodeURIComponent);
    } catch {}
  }
  throw new SetupError(`the flags ${line} open a quote and never close it; add the closing quote.`);
}

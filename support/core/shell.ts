import { split } from 'shlex';

import { SetupError } from './errors.js';

/** Joins words into a line that a POSIX shell, and `splitWords`, take apart again. */
export function joinWords(words: readonly string[]): string {
  return words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`)).join(' ');
}

/** A line to paste into this machine's shell. Both cmd and PowerShell take double quotes, and a backslash as it is. */
export function commandLine(words: readonly string[], platform = process.platform): string {
  if (platform !== 'win32') return joinWords(words);
  const quoted = (word: string): string =>
    `"${word.replace(/(\\*)("|$)/g, (_, slashes: string, quote: string) => `${slashes}${slashes}${quote && '\\"'}`)}"`;
  return words.map((word) => (/^[\w+=:./\\-]+$/.test(word) ? word : quoted(word))).join(' ');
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

import { printParseErrorCode, visit } from 'jsonc-parser';

import { SetupError } from './errors.js';
import type { Json } from './json.js';
import { LIMITS } from './limits.js';
import { parseAsWritten } from './written-json.js';

/** Where in a text a mistake lies, for the caller to name the file. */
export class JsonMistake extends SetupError {
  constructor(
    message: string,
    /** From 1. */
    readonly line: number,
  ) {
    super(message);
  }
}

/** Parses JSON that a person wrote or pasted. Outside strings, any kind of space is a space. */
export function parseJsonText(text: string): Json {
  const clean = survey(text);
  try {
    return parseAsWritten(clean);
  } catch (error) {
    // JSON.parse does not always say where.
    visit(
      clean,
      {
        onError: (code, position) =>
          refuse(printParseErrorCode(code), lineAt(clean, Math.min(position, clean.trimEnd().length))),
      },
      { disallowComments: true },
    );
    throw error;
  }
}

function refuse(code: string, line: number): never {
  const cause = code.replaceAll(/\B[A-Z]/g, ' $&').toLowerCase();
  throw new JsonMistake(
    `this is not valid JSON (${cause}). Look for a missing quote or comma, a trailing comma, or a cut-off end.`,
    line,
  );
}

/** One pass that bounds the nesting, so that nothing later can overflow the stack, and mends odd spaces. */
function survey(text: string): string {
  const sign = /["[\]{}]|[^\S \t\n\r]|\u200b/g;
  const parts: string[] = [];
  let copied = 0;
  let depth = 0;
  for (let match = sign.exec(text); match; match = sign.exec(text)) {
    const [found] = match;
    if (found === '"') sign.lastIndex = endOfString(text, match.index);
    else if ('[{'.includes(found)) depth++;
    else if (']}'.includes(found)) depth--;
    else {
      parts.push(text.slice(copied, match.index), ' ');
      copied = match.index + 1;
    }
    if (depth > LIMITS.nesting) {
      throw new JsonMistake(
        `the JSON is nested more than ${LIMITS.nesting} deep. Flatten it.`,
        lineAt(text, match.index),
      );
    }
  }
  return parts.join('') + text.slice(copied);
}

function endOfString(text: string, opening: number): number {
  for (let quote = text.indexOf('"', opening + 1); quote >= 0; quote = text.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (text[quote - 1 - backslashes] === '\\') backslashes++;
    if (backslashes % 2 === 0) return quote + 1;
  }
  return text.length;
}

function lineAt(text: string, position: number): number {
  return text.slice(0, position).split('\n').length;
}

import type { z } from 'zod';

import { SetupError } from '../core/errors.js';
import { asObject, type Json } from '../core/json.js';
import { JsonMistake, parseJsonText } from '../core/json-text.js';
import { LIMITS } from '../core/limits.js';
import { readText } from './text-file.js';

const SHOWN_PROBLEMS = 5;

/** Reads one of our formats. `what` names it in errors, such as "a bundle". */
export async function readJsonFile<Value>(
  path: string,
  what: string,
  schema: z.ZodType<Value>,
  maxBytes: number = LIMITS.storedBytes,
): Promise<Value> {
  const text = await readText(path, maxBytes);
  if (text.trim() === '') throw new SetupError(`${path}: is empty, and should hold ${what}.`);
  const value = parse(path, text);
  const { format } = asObject(value);
  if (typeof format === 'number' && format > 1) {
    throw new SetupError(`${path}: has format ${format}, and this version reads format 1. Upgrade Lockstep.`);
  }
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.slice(0, SHOWN_PROBLEMS).map(({ path: keys, message }) => {
    const place = keys.map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`)).join('');
    return `  ${place.replace(/^\./, '') || 'the top level'}: ${message}`;
  });
  throw new SetupError(
    `${path}: is not ${what}. Check that it is the file you meant, or mend these:\n${problems.join('\n')}`,
  );
}

function parse(path: string, text: string): Json {
  try {
    return parseJsonText(text);
  } catch (error) {
    throw error instanceof JsonMistake ? new SetupError(`${path}:${error.line}: ${error.message}`) : error;
  }
}

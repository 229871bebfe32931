import { realpath } from 'node:fs/promises';
import { join } from 'node:path';

import { SetupError } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { type Pin, pinSchema } from '../core/pin.js';
import { jsonPiecesOf, takeAll } from './json-lines.js';
import { asLine, writeOutput } from './output.js';
import { isSameFolder } from './reports.js';
import { readText } from './text-file.js';

const PINS_FILE = 'answers.jsonl';
export const NEW_PINS_FILE = 'answers.new.jsonl';

export async function readPins(path: string): Promise<Pin[]> {
  const fix = `Give --against the ${PINS_FILE} that an earlier check wrote.`;
  const pins = takeAll(path, jsonPiecesOf(path, await readText(path, LIMITS.storedBytes)), ({ value }) => {
    const { data, error } = pinSchema.safeParse(value);
    if (data) return data;
    const { path: keys, message } = error.issues[0]!;
    throw new SetupError(`this is not a pinned answer (${keys.join('.') || 'the line'}: ${message}). ${fix}`);
  });
  if (pins.length === 0) throw new SetupError(`${path}: holds no answer. ${fix}`);
  return pins;
}

/**
 * Earlier pins give way only to those of a whole check, and not if `against` names them, or the next check would pass.
 * Returns a note if these went elsewhere.
 */
export async function writePins(
  folder: string,
  pins: readonly Pin[],
  { whole, against }: { whole: boolean; against: string | undefined },
): Promise<string[]> {
  const path = await realpath(join(folder, PINS_FILE)).catch(() => undefined);
  const reason = path && (await reasonToKeep(path, whole, against));
  const target = reason ? join(folder, NEW_PINS_FILE) : (path ?? join(folder, PINS_FILE));
  await writeOutput(target, pins, (shown) => shown.map(asLine).join(''));
  return reason
    ? [`${PINS_FILE} was left as it is, since ${reason}. This check's answers are in ${NEW_PINS_FILE}.`]
    : [];
}

async function reasonToKeep(path: string, whole: boolean, against: string | undefined): Promise<string | undefined> {
  if (against !== undefined && (await isSameFolder(against, path))) return '--against names it';
  if (!whole) return 'this check has no sound answer to some request';
  return readPins(path).then(
    () => undefined,
    () => 'it does not hold pinned answers',
  );
}

import { writeAtomically } from '../cache/atomic.js';
import { SetupError } from '../core/errors.js';
import { type Pin, pinSchema } from '../core/pin.js';
import { readJsonLines } from './json-lines.js';

export const PINS_FILE = 'answers.jsonl';

export async function readPins(path: string): Promise<Pin[]> {
  const fix = `Give --against the ${PINS_FILE} that an earlier check wrote.`;
  const pins = await readJsonLines(path, ({ value }) => {
    const { data, error } = pinSchema.safeParse(value);
    if (data) return data;
    const { path: keys, message } = error.issues[0]!;
    throw new SetupError(`this is not a pinned answer (${keys.join('.') || 'the line'}: ${message}). ${fix}`);
  });
  if (pins.length === 0) throw new SetupError(`${path}: holds no answer. ${fix}`);
  return pins;
}

export function writePins(path: string, pins: readonly Pin[]): Promise<void> {
  return writeAtomically(path, pins.map((pin) => `${JSON.stringify(pin)}\n`).join(''));
}

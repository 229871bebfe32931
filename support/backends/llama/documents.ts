// Replies that are judged as they stand: those to a GET, or one field of any other.
import type { Parsed, Reply } from '../../core/history.js';
import { asObject, type Json, parseJson } from '../../core/json.js';
import type { Request } from '../../core/plan.js';
import { textOf } from '../../core/written-json.js';

export function readDocument({ judgedField }: Request, { body }: Reply): Parsed {
  const value = (judgedField?.split('.') ?? []).reduce<Json | undefined>(
    (within, key) => (Array.isArray(within) ? within[Number(key)] : new Map(Object.entries(asObject(within))).get(key)),
    parseJson(body) ?? body,
  );
  if (value === undefined) return { answers: [], malformed: `has no field "${judgedField}"` };
  return { answers: [{ index: 0, text: textOf(value), steps: [] }] };
}

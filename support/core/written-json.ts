// JSON as it was written. JavaScript rounds long numbers, drops the ".0" of others, and sorts keys such as "2024".
// Values stay plain here, and what would be lost is noted beside them under symbols, which a spread copies too.
import { visit } from 'jsonc-parser';
import { compareNumber, LosslessNumber, splitNumber, stringify } from 'lossless-json';

import type { Json, JsonObject } from './json.js';

const ORDER = Symbol('the order of its keys');
const SPELT = Symbol('some of its numbers have a spelling');
const spellingKey = (key: string): symbol => Symbol.for(`the spelling of ${key}`);

interface Notes {
  [ORDER]?: string[];
  [SPELT]?: true;
  [spelling: symbol]: unknown;
}

interface Unfinished {
  entries: [string, Json][];
  notes: Notes;
  /** Of the next value. An array has none. */
  key?: string;
}

/** Throws as JSON.parse does. */
export function parseAsWritten(text: string): Json {
  const plain = JSON.parse(text) as Json;
  if (JSON.stringify(plain) === text.trim()) return plain;
  const open: Unfinished[] = [{ entries: [], notes: {} }];
  const begin = (): void => void open.push({ entries: [], notes: {} });
  const add = (value: Json, spelling?: string): void => {
    const { entries, notes, key = String(entries.length) } = open.at(-1)!;
    entries.push([key, value]);
    if (spelling !== undefined && spelling !== String(Number(spelling)))
      Object.assign(notes, { [SPELT]: true, [spellingKey(key)]: spelling });
  };
  visit(text, {
    onObjectBegin: begin,
    onArrayBegin: begin,
    onObjectProperty: (key) => void (open.at(-1)!.key = key),
    onObjectEnd: () => add(objectOf(open.pop()!)),
    onArrayEnd: () => add(arrayOf(open.pop()!)),
    onLiteralValue: (value: Json, offset, length) =>
      add(value, typeof value === 'number' ? text.slice(offset, offset + length) : undefined),
  });
  return open[0]!.entries[0]![1];
}

/** As JSON.stringify, but what was read with `parseAsWritten` comes out as it went in, spacing and escapes aside. */
export function jsonText(value: unknown, indent?: number): string {
  return stringify(value, asWritten, indent) ?? 'null';
}

/** The same for one member, whose spelling only its object knows. */
export function memberText(object: JsonObject, key: string): string {
  return spellingIn(object as Notes, key, object[key]) ?? jsonText(object[key]);
}

/** For a hash of a request. A template may print a schema or a tool as it was written, so only the fields' order is free. */
export function fieldTexts(body: JsonObject): Record<string, string> {
  return Object.fromEntries(Object.keys(body).map((field) => [field, memberText(body, field)]));
}

/** A string as it is, and anything else as JSON. */
export function textOf(value: Json): string {
  return typeof value === 'string' ? value : jsonText(value);
}

/** A shallow copy in which each number that was rounded has all its digits, for a hash. */
export function withExactNumbers(value: unknown): unknown {
  if (!(value as Notes | null | undefined)?.[SPELT]) return value;
  const entries = Object.entries(value as object).map(([key, item]): [string, unknown] => {
    const spelling = spellingIn(value as Notes, key, item);
    const isRounded = spelling && (!Number.isFinite(item) || compareNumber(spelling, String(item)) !== 0);
    return [key, isRounded ? splitNumber(spelling) : item];
  });
  return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}

function objectOf({ entries, notes }: Unfinished): JsonObject {
  const object = Object.fromEntries(entries);
  const order = [...new Set(entries.map(([key]) => key))];
  const isSorted = Object.keys(object).some((key, place) => key !== order[place]);
  return Object.assign(object, notes, isSorted && { [ORDER]: order });
}

function arrayOf({ entries, notes }: Unfinished): Json[] {
  return Object.assign(
    entries.map(([, value]) => value),
    notes,
  );
}

function asWritten(this: Notes, key: string, value: unknown): unknown {
  const spelling = spellingIn(this, key, value);
  if (spelling !== undefined) return new LosslessNumber(spelling);
  const order = (value as Notes | null | undefined)?.[ORDER];
  if (!order) return value;
  return new Proxy(value as object, { ownKeys: (object) => [...new Set([...order, ...Reflect.ownKeys(object)])] });
}

/** A note no longer holds once another value has taken that place. */
function spellingIn(holder: Notes, key: string, value: unknown): string | undefined {
  const spelling = holder[SPELT] && (holder[spellingKey(key)] as string | undefined);
  return spelling !== undefined && Number(spelling) === value ? spelling : undefined;
}

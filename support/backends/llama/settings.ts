// A value from the table, as the flags or the fields that give it to a server.
import { asArray, type Json, type JsonObject } from '../../core/json.js';
import { splitWords } from '../../core/shell.js';
import { textOf } from '../../core/written-json.js';
import { type Option, optionOf, OPTIONS } from './options.js';

/** The values after a flag, one use of it each, where that is not the field's value as it stands. */
const USES: Record<string, (value: Json) => string[]> = {
  logit_bias: (pairs) => (pairs as number[][]).map(([token, bias]) => `${token}${bias! < 0 ? '' : '+'}${bias}`),
  samplers: (names) => [(names as string[]).join(';')],
  stop: (words) => asArray(words).map(textOf),
  dry_sequence_breakers: (words) => asArray(words).map(textOf),
};

export function validValuesOf({ values = [], edges = [] }: Option): Json[] {
  return [...values, ...edges];
}

/** The flags that can give it this value. An adapter's flag loads a file, and is no spelling of its field. */
export function spellingsFor({ flags = [], off = [], fields }: Option, value: Json): string[] {
  if (fields?.includes('lora')) return [];
  return value === false ? off : flags;
}

export function wordsFor(option: Option, value: Json, flag = spellingsFor(option, value)[0]!): string[] {
  if (typeof value === 'boolean') return [flag];
  const uses = USES[option.fields?.[0] ?? '']?.(value) ?? [textOf(value)];
  return uses.flatMap((use) => [flag, use]);
}

export function flagsBeside({ flagsBeside: flags = '' }: Option): string[] {
  return splitWords(flags);
}

/** The fields that give it work: its own, and the setting that it tunes. */
export function fieldsBeside(option: Option): JsonObject {
  const tuned = option.with === undefined ? undefined : optionOf(option.with)!;
  return { ...(tuned && fieldsFor(tuned, tuned.values![0]!)), ...option.beside };
}

export function fieldsFor(option: Option, value: Json, field = option.fields![0]!): JsonObject {
  return { ...fieldsBeside(option), [field]: value };
}

/** The settings that tune this one. */
export function tunersOf({ fields = [] }: Option): Option[] {
  return OPTIONS.filter((other) => other.with !== undefined && fields.includes(other.with));
}

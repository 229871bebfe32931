export type Json = string | number | boolean | null | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** These read replies of unknown shape: a value of another type counts as absent. */
export const asObject = (value: unknown): JsonObject => (isObject(value) ? value : {});
export const asArray = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : []);
export const asNumber = (value: unknown): number | undefined => (typeof value === 'number' ? value : undefined);
export const asString = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

export function parseJson(text: string): Json | undefined {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}

/** `base` with `changes` laid over it. A change to `null` removes the field. */
export function withChanges(base: JsonObject, changes: JsonObject): JsonObject {
  const changed = { ...base, ...changes };
  for (const [key, value] of Object.entries(changes)) if (value === null) delete changed[key];
  return changed;
}

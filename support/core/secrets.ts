// The values that must not leave the program, and the one function that masks them. They belong to the process, so
// that no way out depends on being handed the right list. What is sent, compared or hashed is never masked.

const MASK = 'REDACTED';
/** A shorter one would match ordinary text, so it is masked only after its name. */
const SEARCHABLE_LENGTH = 6;

/** Each pattern, with the length of what it matches. */
const patterns = new Map<string, number>();
const namesOfShort = new Set<string>();
let anySecret: RegExp | undefined;

/** `name` is the flag, header, field or variable that it stands after. */
export function keepSecret(secret: string, name: string): void {
  if (secret === '' || secret === MASK) return;
  const before = patterns.size;
  if (secret.length >= SEARCHABLE_LENGTH) {
    for (const form of formsOf(secret)) patterns.set(escaped(form), form.length);
  } else {
    namesOfShort.add(name);
    patterns.set(String.raw`(?<=${escaped(name)}[\s"'\\:=]{1,6}(?:[A-Z][a-z]+ )?)${escaped(secret)}(?![\w-])`, 0);
  }
  if (patterns.size > before) anySecret = undefined;
}

/** A text, or a copy of JSON data, with every secret masked. Twice is the same as once. */
export function masked<Value>(value: Value): Value {
  return patterns.size === 0 ? value : (maskedAfter('', value) as Value);
}

function maskedAfter(name: unknown, value: unknown): unknown {
  if (typeof value === 'string') {
    // The longest go first, since one secret may hold another.
    anySecret ??= new RegExp([...patterns.keys()].sort((a, b) => patterns.get(b)! - patterns.get(a)!).join('|'), 'g');
    const lead = typeof name === 'string' && namesOfShort.has(name) ? `${name} ` : '';
    return (lead + value).replaceAll(anySecret, MASK).slice(lead.length);
  }
  if (typeof value !== 'object' || value === null) return value;
  const isList = Array.isArray(value);
  // These copies keep how the value's numbers and keys were written.
  const copy = (isList ? Object.assign([], value) : { ...value }) as Record<string, unknown>;
  for (const [key, item] of Object.entries(value)) copy[key] = maskedAfter(isList ? value[Number(key) - 1] : key, item);
  return copy;
}

/** As it stands, in JSON, in an address and in a shell's quotes. */
function formsOf(secret: string): string[] {
  const inAddress = new URLSearchParams({ '': secret }).toString().slice(1);
  return [secret, JSON.stringify(secret).slice(1, -1), inAddress, secret.replaceAll("'", `'\\''`)];
}

function escaped(text: string): string {
  return text.replaceAll(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

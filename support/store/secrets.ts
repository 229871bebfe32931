import type { Plan } from '../core/plan.js';
import { joinWords } from '../core/shell.js';

const SECRET_FLAGS = new Set(['--api-key', '--hf-token', '-hft']);
const MASK = 'REDACTED';
/** A shorter one would match ordinary text, so it is masked only where it follows its flag. */
const SEARCHABLE_LENGTH = 6;

export function secretsIn(plan: Plan): string[] {
  const lists = [
    plan.flags,
    ...plan.actions.flatMap((action) => (action.do === 'launch' ? [action.server.flags] : [])),
  ];
  return lists.flatMap(secretsAmong);
}

export function secretsAmong(flags: readonly string[]): string[] {
  return flags.filter((_, index) => followsSecretFlag(flags, index)).flatMap((value) => [value, ...value.split(',')]);
}

/** A copy of JSON data with every secret masked. */
export function redact<Value>(value: Value, secrets: readonly string[]): Value {
  if (secrets.length === 0) return value;
  const searchable = secrets
    .filter(({ length }) => length >= SEARCHABLE_LENGTH)
    .flatMap((secret) => [joinWords([secret]), secret]);
  const text = JSON.stringify(value, (_key, item: unknown) => {
    if (Array.isArray(item)) return item.map((each: unknown, index) => (followsSecretFlag(item, index) ? MASK : each));
    if (typeof item !== 'string') return item;
    const masked = searchable.reduce((rest, secret) => rest.replaceAll(secret, MASK), item);
    return masked.replaceAll(/(--api[-_]key|--hf[-_]token) \S+/g, `$1 ${MASK}`);
  });
  return JSON.parse(text) as Value;
}

function followsSecretFlag(items: readonly unknown[], index: number): boolean {
  const flag = items[index - 1];
  return typeof flag === 'string' && SECRET_FLAGS.has(flag.replaceAll('_', '-'));
}

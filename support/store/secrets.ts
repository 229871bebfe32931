import { isSecretFlag, SECRET_IN_TEXT } from '../backends/llama/options.js';
import { requestsOf, serversOf } from '../core/actions.js';
import type { Plan } from '../core/plan.js';
import { joinWords } from '../core/shell.js';

const MASK = 'REDACTED';
/** A shorter one would match ordinary text, so it is masked only where it follows its flag. */
const SEARCHABLE_LENGTH = 6;
const SECRET_HEADER = /authorization|cookie|key|token|secret/;

export function secretsIn(plan: Plan): string[] {
  const presets = serversOf(plan).flatMap(({ router }) => (router ? [router, ...router.models] : []));
  const keys = requestsOf(plan)
    .flatMap(({ headers = {} }) => Object.entries(headers))
    .flatMap(([name, value]) => (SECRET_HEADER.test(name) ? value.replace(/^\w+ /, '') : []));
  return [...[plan, ...serversOf(plan), ...presets].flatMap(({ flags }) => secretsAmong(flags)), ...keys];
}

export function secretsAmong(flags: readonly string[]): string[] {
  return flags.filter((_, index) => isSecretFlag(flags[index - 1])).flatMap((value) => [value, ...value.split(',')]);
}

/** A copy of JSON data with every secret masked. */
export function redact<Value>(value: Value, secrets: readonly string[]): Value {
  if (secrets.length === 0) return value;
  const searchable = secrets
    .filter(({ length }) => length >= SEARCHABLE_LENGTH)
    .flatMap((secret) => [joinWords([secret]), secret]);
  const text = JSON.stringify(value, (_key, item: unknown) => {
    if (Array.isArray(item)) return item.map((each: unknown, index) => (isSecretFlag(item[index - 1]) ? MASK : each));
    if (typeof item !== 'string') return item;
    const masked = searchable.reduce((rest, secret) => rest.replaceAll(secret, MASK), item);
    return masked.replaceAll(SECRET_IN_TEXT, `$1 ${MASK}`);
  });
  return JSON.parse(text) as Value;
}

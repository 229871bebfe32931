// Reads how a reference differs from the request that it is compared with.
import { SetupError } from '../support/core/errors.js';
import { LIMITS } from '../support/core/limits.js';
import type { Variation } from '../support/core/plan.js';
import { splitWords } from '../support/core/shell.js';
import { shorten } from '../support/core/wording.js';
import type { RequestQueue } from '../support/plan/queue.js';
import { TOKEN_LIMIT } from '../support/plan/settings.js';
import { settingsIn } from './settings.js';
import { fieldsOf, wholeNumber } from './values.js';

const VARIATIONS: [RegExp, (value: string) => Variation][] = [
  [/alone/, () => ({})],
  [/without speculation/, () => ({ server: { speculation: null } })],
  [/without adapters/, () => ({ server: { adapters: null } })],
  [/without the projector/, () => ({ server: { projector: null } })],
  [/without the router/, () => ({ server: { router: null } })],
  [/without the flags/, () => ({ server: { flags: [] } })],
  [/with (\w+) threads?/, (value) => ({ server: { threads: wholeNumber(value, 1) } })],
  [/with (\w+) slots?/, (value) => ({ server: { slots: wholeNumber(value, 1, LIMITS.slots) } })],
  [/with (\d+) KV cache size/, (value) => ({ server: { context: wholeNumber(value, 1) } })],
  [/with a context size of (\d+)/, (value) => ({ server: { context: wholeNumber(value, 1) } })],
  [/with a (unified|split) KV cache/, (value) => ({ server: { unifiedKv: value === 'unified' } })],
  [/with only the flags "(.*)"/, (value) => ({ server: { flags: splitWords(value.replaceAll('\\"', '"')) } })],
];

export function variationOf(written: string, requests: RequestQueue): Variation {
  const label = written.replace(
    /^(?:when (?:it |it is |they |they are )?(?:runs?|sent) )?(?:alone|on (?:its|their) own)/,
    'alone',
  );
  for (const [pattern, variation] of VARIATIONS) {
    const match = new RegExp(`^${pattern.source}(?:, with (?<fields>\\{.*\\}))?$`).exec(label);
    const fields = match?.groups?.fields;
    if (match) return { label, ...(fields && { fields: fieldsOf(fields) }), ...variation(match[1] ?? '') };
  }
  const settings = /^with (?:\{|.*(?:seed|temp|_))/.test(label) && settingsIn(label.slice('with '.length), requests);
  if (settings && !settings.varied && !(TOKEN_LIMIT in settings.shared))
    return { label, fields: { ...settings.shared, ...settings.json } };
  throw new SetupError(
    `"${shorten(written, 80)}" names no reference. Write it like "alone", "with 1 slot", "with seed 7" or "without the flags"; "lockstep steps variation" has the rest.`,
  );
}

import { checksOf, serversOf } from '../../core/actions.js';
import { SetupError } from '../../core/errors.js';
import type { Plan } from '../../core/plan.js';
import { optionOf } from './options.js';

/**
 * A bundle may come from a stranger. Only flags that we know to be harmless are run from it; any other needs the user
 * to give that flag too, with the same value: the server acts on some flags as it reads them, so a later one undoes nothing.
 */
export function refuseUnsafeFlags(path: string, plan: Plan, userFlags: readonly string[]): void {
  const variations = checksOf(plan).flatMap((check) =>
    'vary' in check ? (check.vary ?? []) : 'between' in check ? check.between : [],
  );
  for (const holder of [plan, ...serversOf(plan), ...variations.map(({ server }) => server)])
    refuseAmong(path, holder?.flags ?? [], userFlags);
  for (const { router } of serversOf(plan)) {
    for (const { flags } of router ? [router, ...router.models] : []) {
      // Any word that opens a preset becomes a key, with or without its hyphens.
      refuseAmong(path, flags.length > 0 && !isFlag(flags[0]!) ? [`--${flags[0]}`] : flags, userFlags);
    }
  }
}

export function areHarmless(flags: readonly string[]): boolean {
  return flags.every((word) => !isFlag(word) || optionOf(word)?.bundle);
}

function refuseAmong(path: string, flags: readonly string[], userFlags: readonly string[]): void {
  for (const [index, flag] of flags.entries()) {
    const vouched = userFlags.some((word, at) => word === flag && valueAt(userFlags, at) === valueAt(flags, index));
    if (!isFlag(flag) || vouched) continue;
    const option = optionOf(flag);
    if (option?.bundle) continue;
    const why = option
      ? 'which can write files or reach beyond this machine'
      : 'which Lockstep does not know to be harmless';
    throw new SetupError(
      `${path}: refused, since it passes the server ${flag}, ${why}. Remove it from the bundle, or vouch for it by giving it and its value yourself after "--".`,
    );
  }
}

const isFlag = (word: string): boolean => /^-(?![\d.])./s.test(word);

function valueAt(words: readonly string[], flagIndex: number): string | undefined {
  const next = words[flagIndex + 1];
  return next === undefined || isFlag(next) ? undefined : next;
}

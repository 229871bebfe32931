// The settings that are known to decide whether a text holds.
import { combined, type Workaround } from '../../core/explanation.js';
import type { Launch, Observed } from '../../core/history.js';
import type { JsonObject } from '../../core/json.js';
import type { Help } from './help.js';
import { flagValue, hasFlag, withValues } from './options.js';

const ONE_SLOT = ['-np', '1'];
const NO_CACHE = '--no-cache-prompt';
/** Each chooses other kernels, or gives them other shapes. None is exact everywhere, and some make matters worse. */
const ARITHMETIC = [['-fa', 'off'], ['--no-repack'], ['-ub', '1'], ['-ctk', 'f32', '-ctv', 'f32']];

export interface Candidates {
  /** In the order in which they are tried. The first changes nothing. */
  usual: Workaround[];
  /** Worth a trial only if none of those is stable. */
  lastResorts: Workaround[];
}

/** For a server with these flags and so many slots, which is sent these bodies. */
export function candidatesFor(help: Help, flags: string[], slots: number, bodies: JsonObject[]): Candidates {
  const isNew = (words: string[]): boolean =>
    withValues(words).every(([flag]) => help.has(flag!)) &&
    withValues(words).some(([flag, value]) =>
      value === undefined ? !hasFlag(flags, flag!) : flagValue(flags, flag!) !== value,
    );
  const asFlags = (serverFlags: string[]): Workaround => ({ serverFlags, requestFields: {} });
  const arithmetic = [
    ...ARITHMETIC,
    isUnified(flags) ? ['-no-kvu'] : ['-kvu'],
    ...(hasFlag(flags, '--spec-type') ? [['--spec-type', 'none']] : []),
  ]
    .filter(isNew)
    // Older builds take no value after -fa, and leave it off.
    .filter(([flag]) => flag !== '-fa' || help.says('-fa', /on.off/))
    .map(asFlags);
  // A request's own field overrules the flag.
  const byFlag = help.has(NO_CACHE) && bodies.every((body) => body.cache_prompt !== true);
  const isCold = bodies.every((body) => body.cache_prompt === false) || (byFlag && hasFlag(flags, NO_CACHE));
  const cold = isCold
    ? []
    : [byFlag ? asFlags([NO_CACHE]) : { serverFlags: [], requestFields: { cache_prompt: false } }];
  const lone = slots > 1 ? [asFlags(ONE_SLOT)] : [];
  const kernels = arithmetic.filter(({ serverFlags: [flag] }) => flag !== '-ub' && flag !== '-kvu');
  const usual = [
    [],
    [...lone, ...cold],
    ...[...cold, ...lone, ...arithmetic].map((each) => [each]),
    ...arithmetic.map((each) => [each, ...cold]),
    [...kernels, ...cold],
    [...arithmetic, ...cold],
  ];
  // Some builds turn -np 1 into several slots, unless they also get -kvu.
  const lastResorts = [
    [...lone, asFlags(help.has('-kvu') ? ['-kvu'] : []), ...cold],
    [...lone, ...arithmetic, ...cold],
  ];
  return { usual: usual.map(combined), lastResorts: lastResorts.map(combined) };
}

/** What takes away the drift that company or the cache gave these requests. Where neither alone gave any, both must go. */
export function cheapestCure(
  { byCompany, byCache }: { byCompany: boolean; byCache: boolean },
  slots: number | undefined,
  requests: readonly Pick<Observed, 'request' | 'asked'>[],
): Workaround {
  const lone = slots !== 1 && (byCompany || !byCache);
  const cold = requests.some(({ asked }) => asked.caches) && (byCache || !byCompany);
  const byField = requests.some(({ request }) => request.body.cache_prompt === true);
  return {
    serverFlags: [...(lone ? ONE_SLOT : []), ...(cold && !byField ? [NO_CACHE] : [])],
    requestFields: cold && byField ? { cache_prompt: false } : {},
  };
}

/** The context, if several slots share one. A running server does not say, and to overflow it would fail others' requests. */
export function sharedContextOf({ slots = 1, contextPerSlot, shared, args }: Launch): number | undefined {
  return slots > 1 && (shared === true || isUnified(args)) ? contextPerSlot : undefined;
}

function isUnified(flags: readonly string[]): boolean {
  return hasFlag(flags, '-kvu') || (Number(flagValue(flags, '-np') ?? -1) < 0 && !hasFlag(flags, '-no-kvu'));
}

export function isOneSlotWithNoCache({ serverFlags, requestFields }: Workaround): boolean {
  return (
    flagValue(serverFlags, '-np') === '1' && (hasFlag(serverFlags, NO_CACHE) || requestFields.cache_prompt === false)
  );
}

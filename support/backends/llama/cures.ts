import { requestsOf, serversOf } from '../../core/actions.js';
import type { Workaround } from '../../core/explanation.js';
import type { JsonObject } from '../../core/json.js';
import type { Plan } from '../../core/plan.js';
import type { CureToTry } from '../target.js';
import { flagValue, hasFlag, optionOf, OPTIONS, withValues } from './options.js';
import { generates } from './request.js';

/** The table's cures that are worth a trial on this plan, whose server was launched with `args`. */
export function curesFor(plan: Plan, args: readonly string[]): CureToTry[] {
  const bodies = requestsOf(plan).flatMap((request) => (generates(request) ? [request.body] : []));
  const plainMemory = serversOf(plan).every(
    ({ model }) => model.kind === 'generated' && ['llama', 'bert'].includes(model.recipe.architecture),
  );
  const isInUse = (flag: string): boolean =>
    hasFlag(args, flag) || bodies.some((body) => optionOf(flag)?.fields?.some((field) => body[field]));
  return OPTIONS.flatMap(({ cures = [] }) => cures)
    .filter(({ when, specialMemory }) => (when?.some(isInUse) ?? true) && !(specialMemory && plainMemory))
    .map((cure) => ({ spellings: cure.try.map(workaroundOf), cautious: cure.cautious === true }))
    .filter(({ spellings }) => !isInForce(spellings[0]!, args, bodies));
}

function workaroundOf(spelling: string | JsonObject): Workaround {
  return typeof spelling === 'string'
    ? { serverFlags: spelling.split(' '), requestFields: {} }
    : { serverFlags: [], requestFields: spelling };
}

/**
 * Whether the launch has this cure already: its first flag has the cure's value, and none of its other flags has a
 * different one.
 */
function isInForce({ serverFlags, requestFields }: Workaround, args: readonly string[], bodies: JsonObject[]): boolean {
  const flagsAre = withValues(serverFlags).every(([flag, value], place) =>
    hasFlag(args, flag!) ? value === undefined || flagValue(args, flag!) === value : place > 0,
  );
  return (
    flagsAre && Object.entries(requestFields).every(([field, value]) => bodies.every((body) => body[field] === value))
  );
}

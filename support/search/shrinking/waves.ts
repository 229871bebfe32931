import { kindOf } from '../../backends/llama/request.js';
import { checksOf, requestsOf } from '../../core/actions.js';
import type { Action, Plan, Request } from '../../core/plan.js';
import { mapActions, mapRequests } from '../../plan/edits.js';
import type { AllowedCuts } from './allowed-cuts.js';
import type { Shrinker } from './shrinker.js';

/** Leaves out requests, and with them restarts and damage to saved slots. */
export async function dropRequests(shrinker: Shrinker, allowed: AllowedCuts): Promise<void> {
  const { plan } = shrinker;
  const mayGo = (request: Request): boolean =>
    allowed.requests || (request.role !== 'setup' && kindOf(request) !== 'other');
  const parts = plan.actions.flatMap((action, index) => {
    if (action.do === 'send') return action.requests.flatMap((each, place) => (mayGo(each) ? `${index}.${place}` : []));
    return allowed.requests && (action.do === 'cut' || action.do === 'sleep' || (action.do === 'launch' && index > 0))
      ? [`${index}`]
      : [];
  });
  const planWith = (kept: string[]): Plan => {
    const [staying, optional] = [new Set(kept), new Set(parts)];
    const stays = (part: string): boolean => staying.has(part) || !optional.has(part);
    return mapActions(plan, (action, index): Action[] => {
      if (action.do !== 'send') return stays(`${index}`) ? [action] : [];
      return [{ ...action, requests: action.requests.filter((_, place) => stays(`${index}.${place}`)) }];
    });
  };
  await shrinker.dropSome(parts, planWith, parts.length < requestsOf(plan).length ? 0 : 1);
}

/** Takes timing out where it plays no part: late arrivals, cancellations, races, and then the gate. */
export async function calmWaves(shrinker: Shrinker, allowed: AllowedCuts): Promise<void> {
  await shrinker.offer(
    mapActions(shrinker.plan, (action) =>
      action.do === 'send' && action.how === 'race' ? { ...action, how: 'together' } : action,
    ),
  );
  await shrinker.offer(mapRequests(shrinker.plan, ({ arrivesAt: _arrivesAt, ...request }) => request));
  await shrinker.offer(mapRequests(shrinker.plan, ({ cancelAfter: _cancelAfter, ...request }) => request));
  for (const [index, action] of shrinker.plan.actions.entries()) {
    if (action.do !== 'send' || action.requests.some(({ arrivesAt }) => arrivesAt)) continue;
    if (!allowed.arrangement && action.requests.length > 1) continue;
    await shrinker.offer({
      ...shrinker.plan,
      actions: shrinker.plan.actions.with(index, { ...action, how: 'serial' }),
    });
  }
}

/** Requests that only bring the finding about become neighbours. That names the victim, and spares their references. */
export async function singleOutVictims(shrinker: Shrinker): Promise<void> {
  const { plan } = shrinker;
  if (!checksOf(plan).every(({ type }) => type === 'alone' || type === 'decoys')) return;
  const subjects = plan.actions.flatMap((action, index) =>
    action.do === 'send' ? action.requests.flatMap(({ role }, place) => (role ? [] : `${index}.${place}`)) : [],
  );
  const planWith = (kept: string[]): Plan =>
    mapActions(plan, (action, index) => {
      if (action.do !== 'send') return action;
      const requests = action.requests.map((request, place): Request =>
        request.role || kept.includes(`${index}.${place}`) ? request : { ...request, role: 'neighbour' },
      );
      return { ...action, requests };
    });
  await shrinker.dropSome(subjects, planWith, 1);
}

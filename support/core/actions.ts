import type { Action, ActionOf, Check, Plan, Request, ServerSpec } from './plan.js';

export function requestsOf({ actions }: Plan): Request[] {
  return actions.flatMap((action) => (action.do === 'send' ? action.requests : []));
}

export function serversOf({ actions }: Pick<Plan, 'actions'>): ServerSpec[] {
  return actions.flatMap((action) => (action.do === 'launch' ? [action.server] : []));
}

export function checksOf({ actions }: Plan): Check[] {
  return actions.flatMap((action) => (action.do === 'check' ? [action.check] : []));
}

/** The waves that the launch at this index serves. */
export function wavesOfLaunch(actions: readonly Action[], launchIndex: number): ActionOf<'send'>[] {
  const next = actions.findIndex((action, index) => index > launchIndex && action.do === 'launch');
  return actions.slice(launchIndex, next < 0 ? undefined : next).filter((action) => action.do === 'send');
}

/** A wave of one needs no gate. */
export function isConcurrent({ how, requests }: ActionOf<'send'>): boolean {
  return how !== 'serial' && (requests.length > 1 || requests[0]?.arrivesAt !== undefined);
}

export function wantsGate(wave: ActionOf<'send'>): boolean {
  return wave.how === 'together' && isConcurrent(wave);
}

/** Whether its client leaves before the reply's end. */
export function isAbandoned({ cancelAfter, leavesAfter }: Request): boolean {
  return (cancelAfter ?? leavesAfter) !== undefined;
}

/** Whether it is sent as its wave starts, and not after another's reply. */
export function leads({ request, place }: { request: Request; place: number }): boolean {
  return !request.follows || place === 0;
}

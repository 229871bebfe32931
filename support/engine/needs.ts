// Fetches what checkers ask to see.
import { type Adjustment, type Backend, StartFailure } from '../backends/target.js';
import type { Checker, Need } from '../checkers/checker.js';
import type { Intent } from '../core/backend.js';
import { Unsupported } from '../core/errors.js';
import { hashOf } from '../core/hash.js';
import type { Observed } from '../core/history.js';
import type { Scope } from './reply-source.js';

type NeedOf<Name extends Need['need']> = Extract<Need, { need: Name }>;

/** The needs that only an execution can meet. Without one, they come back empty. */
export interface PlanAccess {
  rerun?: (need: NeedOf<'rerun' | 'pass'>, adjustment: Required<Adjustment>) => Promise<Observed[]>;
  call?: (need: NeedOf<'send' | 'ask'>) => Promise<Observed[]>;
}

export async function runChecker<Result>(
  checker: Checker<Result>,
  scope: Scope,
  { rerun, call }: PlanAccess = {},
): Promise<Result> {
  const kept = new Map<string, Observed[] | undefined>();
  const once = async (need: Need, work: () => Promise<Observed[]> | undefined): Promise<Observed[] | undefined> => {
    const key = hashOf(need);
    if (!kept.has(key)) kept.set(key, await work());
    return kept.get(key);
  };
  const meet = async (need: Need): Promise<Observed[] | undefined> => {
    if (need.need === 'report') return undefined;
    if (need.need === 'send') return call?.(need);
    if (need.need === 'ask') return once(need, () => call?.(need));
    const adjustment = adjustmentFor(need.intents ?? [], scope.backend);
    if (!adjustment) return undefined;
    return need.need === 'alone' ? alone(need, adjustment, scope) : once(need, () => rerun?.(need, adjustment));
  };
  let step = checker.next();
  while (!step.done) step = checker.next((await meet(step.value)) ?? []);
  return step.value;
}

/** All the intents in one, unless the backend cannot meet them all. */
function adjustmentFor(intents: Intent[], backend: Backend): Required<Adjustment> | undefined {
  const parts = intents.flatMap((intent) => backend.meet(intent) ?? []);
  if (parts.length < intents.length) return undefined;
  return {
    launch: (first) => parts.reduce((setup, part) => part.launch?.(setup) ?? setup, first),
    request: (first) => parts.reduce((request, part) => part.request?.(request) ?? request, first),
  };
}

/** A control that the server cannot run is simply missing. */
async function alone(
  need: NeedOf<'alone'>,
  adjustment: Required<Adjustment>,
  { source, plan, recorder }: Scope,
): Promise<Observed[]> {
  const purpose = need.intents ? 'control' : 'reference';
  try {
    const { server, flags } = adjustment.launch({ server: need.server, flags: plan.flags });
    const { route, method, body, rawBody, renderChat, headers, judgedField } = adjustment.request(need.request);
    const request = { route, method, body, rawBody, renderChat, headers, judgedField };
    const { launch, sent } = await source.alone({ server, flags }, request, purpose);
    const origin = { label: 'the request alone', earlier: 0, request, server, launch };
    return [recorder.exchange(sent, { ...origin, purpose, alone: { server, flags, request } })];
  } catch (error) {
    if (error instanceof StartFailure && error.crashed) recorder.launch(error.crashed);
    if (purpose === 'control' && (error instanceof Unsupported || error instanceof StartFailure)) return [];
    throw error;
  }
}

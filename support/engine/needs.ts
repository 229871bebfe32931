// Fetches what checkers ask to see.
import { type Adjustment, StartFailure, type Target } from '../backends/target.js';
import type { Checker, Need } from '../check/checker.js';
import type { Intent } from '../core/backend.js';
import { withDeadline } from '../core/deadline.js';
import { Unsupported } from '../core/errors.js';
import { hashOf } from '../core/hash.js';
import type { Observed } from '../core/history.js';
import type { Plan, Request } from '../core/plan.js';
import type { Recorder } from './recorder.js';
import type { Reference } from './references.js';
import type { RunContext } from './run-context.js';

/** What the parts of one execution share. */
export interface Scope {
  context: RunContext;
  plan: Plan;
  recorder: Recorder;
}

/** The needs that only an execution can meet. Without one, they come back empty. */
export interface PlanAccess {
  rerun?: (adjustment: Required<Adjustment>) => Promise<Observed[]>;
  send?: (request: Request) => Promise<Observed[]>;
}

export async function runChecker<Result>(
  checker: Checker<Result>,
  scope: Scope,
  { rerun, send }: PlanAccess = {},
): Promise<Result> {
  const reruns = new Map<string, Observed[]>();
  const meet = async (need: Need): Promise<Observed[] | undefined> => {
    if (need.need === 'send') return send?.(need.request);
    const adjustment = adjustmentFor(need.intents ?? [], scope.context.target);
    if (!adjustment) return undefined;
    if (need.need === 'alone') return alone(need, adjustment, scope);
    const key = String(need.intents);
    if (rerun && !reruns.has(key)) reruns.set(key, await rerun(adjustment));
    return reruns.get(key);
  };
  let step = checker.next();
  while (!step.done) step = checker.next((await meet(step.value)) ?? []);
  return step.value;
}

/** All the intents in one, unless the backend cannot meet them all. */
function adjustmentFor(intents: Intent[], target: Target): Required<Adjustment> | undefined {
  const parts = intents.flatMap((intent) => target.meet(intent) ?? []);
  if (parts.length < intents.length) return undefined;
  return {
    launch: (first) => parts.reduce((setup, part) => part.launch?.(setup) ?? setup, first),
    request: (first) => parts.reduce((request, part) => part.request?.(request) ?? request, first),
  };
}

/** A request on a fresh server of its own. A control that the server cannot run is simply missing. */
async function alone(
  need: Extract<Need, { need: 'alone' }>,
  adjustment: Required<Adjustment>,
  { context, plan, recorder }: Scope,
): Promise<Observed[]> {
  const purpose = need.intents ? 'control' : 'reference';
  const { server, flags } = adjustment.launch({ server: need.server, flags: plan.flags });
  const { route, method, body, rawBody, renderChat } = adjustment.request(need.request);
  const request = { route, method, body, rawBody, renderChat };
  const run = async (): Promise<Reference> => {
    const { target, signal } = context;
    const timeoutMs = await context.timeoutMs(plan, target.modelOf(server, flags));
    const fresh = await target.open(server, { purpose, flags, width: 1, gated: false, timeoutMs, signal });
    try {
      const sent = await withDeadline(timeoutMs, signal, async (limit) => {
        const result = await fresh.send(request, limit);
        if (result.reply.cut) await fresh.ping(limit);
        return result;
      });
      return { launch: fresh.launch, sent };
    } finally {
      await fresh.stop();
    }
  };
  try {
    const { launch, sent } = await context.references.get(hashOf([server, request, flags]), run);
    // Whoever asked for it first, it can stand as a reference, and repro.sh must be able to start it.
    if (purpose === 'reference') launch.server = server;
    return [recorder.exchange(sent, { purpose, label: 'the request alone', request, server, launch })];
  } catch (error) {
    if (purpose === 'control' && (error instanceof Unsupported || error instanceof StartFailure)) return [];
    throw error;
  }
}

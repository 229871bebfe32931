import { generates } from '../backends/llama/request.js';
import type { CureToTry } from '../backends/target.js';
import { requestsOf } from '../core/actions.js';
import type { Workaround } from '../core/explanation.js';
import type { Plan } from '../core/plan.js';
import { withFields } from '../core/variation.js';
import type { Outcome } from '../engine/outcome.js';
import { mapActions, mapRequests } from '../plan/edits.js';
import type { Attempt, FailingTrial } from './trial.js';

/** `untestable`: the server does not take the workaround, or with it the plan no longer tests anything. */
export type Effect = 'cures' | 'remains' | 'untestable';

export interface Remedies {
  cures: Workaround[];
  noCures: Workaround[];
}

/** Fills `found` as it goes, so that it is of use even if the search is stopped. */
export async function findCures(
  attempt: Attempt,
  seen: FailingTrial,
  { candidates, tries }: { candidates: CureToTry[]; tries: number },
  found: Remedies,
): Promise<void> {
  let parts: Workaround[] = [];
  for (const { spellings, cautious } of candidates) {
    for (const workaround of spellings) {
      const effect = await effectOf(attempt, seen, workaround, tries);
      if (effect === 'untestable') continue;
      if (effect === 'remains' && cautious) parts.push(workaround);
      (effect === 'cures' ? found.cures : found.noCures).push(workaround);
      break;
    }
  }

  const cure = async (some: Workaround[]): Promise<boolean> =>
    some.length > 1 && (await effectOf(attempt, seen, combined(some), tries)) === 'cures';
  if (found.cures.length > 0 || !(await cure(parts))) return;
  for (const part of parts) {
    const others = parts.filter((other) => other !== part);
    if (await cure(others)) parts = others;
  }
  found.cures.push(combined(parts));
}

export async function effectOf(
  attempt: Attempt,
  { plan, finding }: Pick<FailingTrial, 'plan' | 'finding'>,
  workaround: Workaround,
  tries: number,
): Promise<Effect> {
  // Any change to the arithmetic may happen to rejoin two texts. That is luck, unless the probabilities agree too.
  const drifts = finding.kind === 'drift';
  const changed = withWorkaround(drifts && finding.difference?.largest ? bitForBit(plan) : plan, workaround);
  for (let trial = 0; trial < tries; trial++) {
    const outcome = await attempt(changed);
    const { verdict } = outcome;
    if (verdict.status === 'failed' && (drifts || verdict.finding.kind !== 'drift')) return 'remains';
    if ('reason' in verdict || outcome.unjudged || turnsAway(changed, outcome)) return 'untestable';
  }
  return 'cures';
}

function withWorkaround(plan: Plan, { serverFlags, requestFields }: Workaround): Plan {
  const changed = mapRequests(plan, (request) => (generates(request) ? withFields(request, requestFields) : request));
  return { ...changed, flags: [...plan.flags, ...serverFlags] };
}

function bitForBit(plan: Plan): Plan {
  return mapActions(plan, (action) =>
    action.do === 'check' && (action.check.type === 'equal' || action.check.type === 'alone')
      ? { ...action, check: { ...action.check, by: 'bits' } }
      : action,
  );
}

/** A server that refuses the requests does not crash on them either. */
function turnsAway(plan: Plan, { history }: Outcome): boolean {
  if (plan.actions.some((action) => action.do === 'check' && action.check.type === 'refused')) return false;
  const requests = requestsOf(plan);
  const replies = history.exchanges.filter(({ purpose }) => purpose === 'plan').map(({ reply }) => reply);
  const refused = replies.flatMap(({ status }, place) => (status === 200 ? [] : [requests[place]]));
  return (
    refused.some((request) => request?.role !== 'neighbour') ||
    (refused.length > 0 && refused.length === replies.length)
  );
}

function combined(workarounds: Workaround[]): Workaround {
  return {
    serverFlags: workarounds.flatMap(({ serverFlags }) => serverFlags),
    requestFields: Object.fromEntries(workarounds.flatMap(({ requestFields }) => Object.entries(requestFields))),
  };
}

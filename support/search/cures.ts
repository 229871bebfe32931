import { generates } from '../backends/llama/request.js';
import type { CureToTry } from '../backends/target.js';
import { requestsOf } from '../core/actions.js';
import { combined, type Workaround } from '../core/explanation.js';
import type { Plan } from '../core/plan.js';
import { withFields } from '../core/variation.js';
import { findingsOf, isFatal } from '../core/verdict.js';
import type { Outcome } from '../engine/outcome.js';
import { mapActions, mapRequests } from '../plan/edits.js';
import type { Attempt, FailingTrial } from './trial.js';

/**
 * `untestable`: the server does not take the workaround, or with it the plan no longer tests anything. `hidden`: another
 * finding came in its place, and may be hiding it.
 */
export type Effect = 'cures' | 'remains' | 'hidden' | 'untestable';

export interface Remedies {
  cures: Workaround[];
  noCures: Workaround[];
}

/** Fills `found` as it goes, so that it is of use even if the search is stopped. */
export async function findCures(
  effectWith: (workaround: Workaround) => Promise<Effect>,
  candidates: CureToTry[],
  found: Remedies,
): Promise<void> {
  let parts: Workaround[] = [];
  for (const { spellings, cautious } of candidates) {
    for (const workaround of spellings) {
      const effect = await effectWith(workaround);
      if (effect === 'untestable') continue;
      if (effect === 'hidden') break;
      if (effect === 'remains' && cautious) parts.push(workaround);
      (effect === 'cures' ? found.cures : found.noCures).push(workaround);
      break;
    }
  }

  const cure = async (some: Workaround[]): Promise<boolean> =>
    some.length > 1 && (await effectWith(combined(some))) === 'cures';
  if (found.cures.length > 0 || !(await cure(parts))) return;
  for (const part of parts) {
    const others = parts.filter((other) => other !== part);
    if (await cure(others)) parts = others;
  }
  found.cures.push(combined(parts));
}

export async function effectOf(
  attempt: Attempt,
  { plan, finding, outcome: before }: FailingTrial,
  workaround: Workaround,
  tries: number,
): Promise<Effect> {
  // Any change to the arithmetic may happen to rejoin two texts. That is luck, unless the probabilities agree too.
  const drifts = finding.kind === 'drift';
  const changed = withWorkaround(drifts && finding.difference?.largest ? bitForBit(plan) : plan, workaround);
  for (let trial = 0; trial < tries; trial++) {
    const outcome = await attempt(changed);
    const { verdict } = outcome;
    const findings = findingsOf(verdict);
    if (findings.some(({ kind }) => kind === finding.kind)) return 'remains';
    const old = findingsOf(before.verdict).map(({ kind }) => kind);
    if (findings.some((each) => each.kind !== 'drift' && (!old.includes(each.kind) || isFatal(each)))) return 'hidden';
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

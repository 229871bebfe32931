import { hasCause } from '../../core/cause.js';
import { judgedAt } from '../../core/judged.js';
import type { Action, Check, Plan } from '../../core/plan.js';
import { isFatal } from '../../core/verdict.js';
import type { FailingTrial } from '../trial.js';

/**
 * Plans that end where the finding was made, in the one check that makes it; the plainest first. A plain check asks
 * less of a mended server, which may drift, or rightly refuse the request that once killed it.
 */
export function focusedPlans({ plan, finding }: FailingTrial): Plan[] {
  const end = finding.action ?? plan.actions.length - 1;
  const last = plan.actions[end];
  if (!last) return [];
  const lead = leadUpTo(plan.actions.slice(0, end + 1));
  const ending = (actions: Action[], ...checks: Check[]): Plan => ({
    ...plan,
    actions: [...actions, ...checks.map((check): Action => ({ do: 'check', check }))],
  });

  const plans: Plan[] = [];
  if (isFatal(finding)) {
    const actions: Action[] = lead.filter((action) => action.do !== 'require');
    if (last.do === 'require') actions.push({ do: 'send', how: 'serial', requests: [last.request] });
    plans.push(ending(actions, { type: 'server', is: 'healthy' }));
  }
  // Only a comparison shows whose answer it is, and that a refused request is valid.
  if (finding.kind === 'delivery' && !hasCause(finding, 'misrouted', 'refused'))
    plans.push(ending(lead, { type: 'whole' }));
  if (last.do !== 'check') return plans;
  const checks = [last.check, ...proofOfEffect(last.check, plan.actions[end + 1])];
  if (finding.kind !== 'drift' && (last.check.type === 'equal' || last.check.type === 'alone')) {
    plans.push(ending(lead, { ...last.check, by: 'close' }, ...checks.slice(1)));
  }
  return [...plans, ending(lead, ...checks)];
}

/** The actions without their checks. Requests that an earlier comparison judged stay out of the last one. */
function leadUpTo(actions: Action[]): Action[] {
  const judged = new Set(judgedAt(actions, actions.length));
  return actions.flatMap((action, index): Action[] => {
    if (action.do === 'check') return [];
    if (action.do !== 'send' || judged.has(index)) return [action];
    return [
      { ...action, requests: action.requests.map((request) => ({ ...request, role: request.role ?? 'neighbour' })) },
    ];
  });
}

/** Two ways to give a setting also agree when both are dead, so the check that rules that out stays. */
function proofOfEffect(check: Check, next: Action | undefined): Check[] {
  const blames = check.type === 'alone' && check.blame !== undefined;
  return blames && next?.do === 'check' && next.check.type === 'matters' ? [next.check] : [];
}

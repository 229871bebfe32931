// Looks into a change of behaviour, on both builds: whether it is a fix, and the smallest plan that shows it.
import { sortBehaviour } from '../checkers/behaviour/behaviour.js';
import { isMended } from '../checkers/behaviour/mending.js';
import type { OnBothBuilds } from '../checkers/behaviour/twins.js';
import { isAbandoned } from '../core/actions.js';
import type { Action, ActionOf, Plan, Request } from '../core/plan.js';
import type { Traces } from '../core/trace.js';
import type { Outcome } from '../engine/outcome.js';
import { mapRequests } from '../plan/edits.js';
import { shrinkDetails, shrinkOutline } from './shrinking/shrink.js';
import { Shrinker } from './shrinking/shrinker.js';
import { type Attempt, type FailingTrial, failingTrialOf } from './trial.js';

const ALIVE: Action = { do: 'check', check: { type: 'server', is: 'healthy' } };

/** The replies that the head mends, up to the first change that is no fix. */
export async function mendedIn(
  plan: Plan,
  both: OnBothBuilds<Traces>,
  isGeneral: boolean,
  base: Attempt,
): Promise<string[]> {
  const mended: string[] = [];
  for (;;) {
    const { change } = sortBehaviour(both, isGeneral, mended);
    const alone = change?.hasReference && aloneOf(plan, change.label);
    if (!alone || !isMended(change.label, both, await base(alone))) return mended;
    mended.push(change.label);
  }
}

/**
 * The smallest plan on which the head behaves otherwise than the base. It ends in a check that holds the base's replies,
 * so it can be replayed on any one build. Undefined if the change does not come again.
 */
export async function smallestChange(
  plan: Plan,
  label: string,
  builds: OnBothBuilds<Attempt>,
  isSpent: () => boolean,
): Promise<FailingTrial | undefined> {
  const checked = new Map<Outcome, Plan>();
  const attempt: Attempt = async (candidate) => {
    const before = await builds.base(candidate);
    const { replies = [], traces = [] } = before;
    if (before.verdict.status !== 'passed' || replies.length === 0) return before;
    const check: Action = { do: 'check', check: { type: 'behaviour', as: { replies, traces } } };
    const full = { ...candidate, actions: candidate.actions.with(-1, check) };
    const outcome = await builds.head(full);
    checked.set(outcome, full);
    return outcome;
  };
  // Shrinking keeps a judged request's probabilities, and may take a neighbour's away.
  const judged = (request: Request): Request =>
    request.role === 'neighbour' && !isAbandoned(request) ? { ...request, role: undefined } : request;
  const start = mapRequests({ ...plan, actions: [...leadUpTo(plan, label).actions, ALIVE] }, judged);
  const first = failingTrialOf(start, await attempt(start), { kind: 'setting', cause: 'changed-behaviour' });
  if (!first) return undefined;
  const shrinker = new Shrinker(first, { attempt, tries: 1, isSpent, onSmaller: () => {} });
  await shrinkOutline(shrinker);
  await shrinkDetails(shrinker);
  const { best } = shrinker;
  return { ...best, plan: [...checked].find(([{ history }]) => history === best.outcome.history)![1] };
}

/** The request on a fresh server, after those that set the server up. */
function aloneOf(plan: Plan, label: string): Plan | undefined {
  const { actions, request } = leadUpTo(plan, label);
  if (!request || request.conversation) return undefined;
  const launch = actions.findLastIndex((action) => action.do === 'launch');
  const earlier = actions.slice(launch, -1).flatMap((action) => (action.do === 'send' ? action.requests : []));
  const requests = [...earlier.filter(({ role }) => role === 'setup'), { ...request, arrivesAt: undefined }];
  return { ...plan, actions: [actions[launch]!, { do: 'send', how: 'serial', requests }, ALIVE] };
}

/** What is done up to the wave of the request with this label, which gives its place in the plan, without the checks. */
function leadUpTo({ actions }: Plan, label: string): { actions: Action[]; request: Request | undefined } {
  const doing = actions.filter((action) => action.do !== 'check' && action.do !== 'require');
  const sends = doing.filter((action): action is ActionOf<'send'> => action.do === 'send');
  const placed = sends.flatMap((wave) => wave.requests.map((request) => ({ wave, request })));
  const found = placed[Number(/\d+/.exec(label)?.[0]) - 1];
  return { actions: found ? doing.slice(0, doing.indexOf(found.wave) + 1) : doing, request: found?.request };
}

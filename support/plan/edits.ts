import { requestsOf } from '../core/actions.js';
import { hashOf } from '../core/hash.js';
import type { Action, Plan, Request, ServerSpec } from '../core/plan.js';

export function mapActions(plan: Plan, change: (action: Action, index: number) => Action | Action[]): Plan {
  return { ...plan, actions: plan.actions.flatMap(change) };
}

/** A requirement changes with the request that it stands for. */
export function mapRequests(plan: Plan, change: (request: Request) => Request): Plan {
  return mapActions(plan, (action) => {
    if (action.do === 'send') return { ...action, requests: action.requests.map(change) };
    return action.do === 'require' ? { ...action, request: change(action.request) } : action;
  });
}

export function mapServers(plan: Plan, change: (server: ServerSpec) => ServerSpec): Plan {
  return mapActions(plan, (action) => (action.do === 'launch' ? { ...action, server: change(action.server) } : action));
}

/** Equal for requests that ask the same, whatever their part in the plan. */
export function contentOf({
  route,
  method,
  body,
  rawBody,
  renderChat,
  headers,
  judgedField,
  conversation,
}: Request): string {
  return hashOf({ route, method, body, rawBody, renderChat, headers, judgedField, conversation });
}

/** Without empty waves, requirements for requests that are gone, and launches that another follows at once. */
export function tidy(plan: Plan): Plan {
  const sent = new Set(requestsOf(plan).map(contentOf));
  const kept = plan.actions.filter((action) =>
    action.do === 'send' ? action.requests.length > 0 : action.do !== 'require' || sent.has(contentOf(action.request)),
  );
  const actions = kept.filter((action, index) => action.do !== 'launch' || kept[index + 1]?.do !== 'launch');
  return { ...plan, actions };
}

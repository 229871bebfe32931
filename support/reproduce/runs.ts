// The runs that show a finding: the plan itself, or those of the further runs that its witness compares.
import type { Bundle } from '../core/bundle.js';
import type { Exchange, History, Launch } from '../core/history.js';
import type { Action, Request } from '../core/plan.js';
import type { Reading, Witness } from '../core/witness.js';

export interface ShownRun {
  /** What its replies' names start with. */
  name: string;
  actions: Action[];
  /** These follow every launch's own. */
  flags: string[];
  launches: Launch[];
  /** In the order of its requests. */
  exchanges: Exchange[];
}

export function runsOf({ plan, history, result }: Bundle): ShownRun[] {
  const { action = Infinity, witness } = result.finding!;
  const { exchanges, launches, waves } = history;
  const actions = plan.actions.slice(0, action + 1).map((planned, index) => withTurnsAsSent(planned, index, history));
  // A crash or a hang needs no comparison, and may have struck a reference. A crash may have struck a control run too.
  const broken = exchanges.filter(
    ({ purpose, launch, reply }) =>
      (purpose === 'reference' && reply.cut === 'timeout') ||
      (launches[launch]?.purpose !== 'plan' && launches[launch]?.death !== undefined),
  );
  const needed = [
    ...new Set(witness ? readingsOf(witness).flatMap(({ exchange = -1 }) => exchanges[exchange] ?? []) : broken),
  ];
  const own = {
    name: 'request',
    actions,
    flags: plan.flags,
    launches: launches.filter(({ purpose }) => purpose === 'plan'),
    exchanges: exchanges.filter(({ purpose }) => purpose === 'plan'),
  };
  const isOwnShown = !witness || needed.length === 0 || needed.some(({ purpose }) => purpose === 'plan');
  const passes = [...new Set(needed.flatMap(({ wave = -1 }) => waves[wave]?.pass ?? []))];
  const lone = needed.filter(({ alone }) => alone !== undefined);
  return [
    ...(isOwnShown ? [own] : []),
    ...passes.map((pass, index) => ({ ...own, name: `run-${index + 1}`, ...passOf(pass, actions, history) })),
    ...lone.map((exchange, index): ShownRun => {
      const { server, flags, request } = exchange.alone!;
      return {
        name: lone.length > 1 ? `alone-${index + 1}` : 'alone',
        actions: [
          { do: 'launch', server },
          { do: 'send', how: 'serial', requests: [asSent(request, exchange)] },
        ],
        flags,
        launches: [launches[exchange.launch]!],
        exchanges: [exchange],
      };
    }),
  ];
}

export function readingsOf({ expected, got }: Witness): Reading[] {
  return [expected, got].filter((side) => typeof side === 'object');
}

function passOf(
  pass: string,
  planned: Action[],
  history: History,
): Pick<ShownRun, 'actions' | 'launches' | 'exchanges'> {
  const waves = history.waves.filter((wave) => wave.pass === pass);
  const exchanges = history.exchanges.filter(({ wave = -1 }) => history.waves[wave]?.pass === pass);
  const actions = planned.slice(0, waves.at(-1)!.action + 1).flatMap((action, index): Action[] => {
    if (action.do !== 'send') return ['launch', 'cut', 'sleep'].includes(action.do) ? [action] : [];
    const sent = exchanges.filter(({ wave }) => history.waves[wave!]!.action === index);
    return [{ ...action, requests: sent.map((exchange, place) => asSent(action.requests[place]!, exchange)) }];
  });
  return { actions, exchanges, launches: [...new Set(waves.map(({ launch }) => history.launches[launch]!))] };
}

/** A script cannot read an answer into the next turn, so it sends the conversation as it was recorded. */
function withTurnsAsSent(action: Action, index: number, { exchanges, waves }: History): Action {
  if (action.do !== 'send') return action;
  const sent = exchanges.filter(({ purpose, wave = -1 }) => purpose === 'plan' && waves[wave]?.action === index);
  const requests = action.requests.map((request, place) =>
    request.conversation && sent[place] ? { ...request, ...asSent(request, sent[place]) } : request,
  );
  return { ...action, requests };
}

function asSent({ method, role, arrivesAt, headers }: Request, { path: route, body }: Exchange): Request {
  return {
    route,
    method,
    role,
    arrivesAt,
    headers,
    ...(typeof body === 'string' ? { body: {}, rawBody: body } : { body }),
  };
}

// Stand-ins for "try this plan", for what no real server does on demand.
import { requestsOf } from '#support/core/actions.js';
import { failed, passed } from '#support/core/verdict.js';
import { generated } from '#support/model/catalogue.js';

export const leak = failed('state', 'leak', 'It leaks.');
export const crash = failed('crash', 'SIGABRT', 'It died.');

/** `judge` gets the plan and its requests' bodies, and returns a verdict, or nothing for a pass. */
export function attemptBy(judge) {
  return async (plan) => {
    const requests = requestsOf(plan);
    const verdict =
      (await judge(
        plan,
        requests.map(({ body }) => body),
      )) || passed();
    const finding = verdict.finding && { ...verdict.finding, action: plan.actions.length - 1 };
    const exchanges = requests.map(() => ({ purpose: 'plan', reply: { status: 200 } }));
    return { verdict: { ...verdict, finding }, history: { launches: [], exchanges } };
  };
}

export function planOf(bodies, { check = { type: 'alone', by: 'close' }, ...server } = {}) {
  const requests = bodies.map((body) => ({ route: '/completion', body }));
  const actions = [
    { do: 'launch', server: { model: generated('default'), flags: [], ...server } },
    { do: 'send', how: 'serial', requests },
    { do: 'check', check },
  ];
  return { actions, flags: [] };
}

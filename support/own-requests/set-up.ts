import type { Plan, ServerSpec } from '../core/plan.js';

/** The server that a user's requests are for. */
export interface SetUp extends Pick<Plan, 'tolerance' | 'timeoutSeconds'> {
  server: ServerSpec;
}

/** These actions, on a server of that set-up. */
export function planOf({ server, tolerance, timeoutSeconds }: SetUp, actions: Plan['actions']): Plan {
  return { actions: [{ do: 'launch', server }, ...actions], flags: [], tolerance, timeoutSeconds };
}

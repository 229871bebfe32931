import { isKept, OPTIONS, withValues } from '../../backends/llama/options.js';
import { choicesOf } from '../../backends/llama/request.js';
import { requestsOf, serversOf } from '../../core/actions.js';
import type { Action, Plan, ServerSpec } from '../../core/plan.js';
import { withFields } from '../../core/variation.js';
import { generated } from '../../model/catalogue.js';
import { mapActions, mapRequests, mapServers } from '../../plan/edits.js';
import type { AllowedCuts } from './allowed-cuts.js';
import type { Shrinker } from './shrinker.js';

const OPTIONAL = ['speculation', 'adapters', 'projector', ...OPTIONS.flatMap(({ setting }) => setting ?? [])] as const;

export async function simplifyServers(shrinker: Shrinker, allowed: AllowedCuts): Promise<void> {
  if (allowed.arrangement) {
    await dropSettings(shrinker);
    await dropFlags(shrinker);
    await usePlainModel(shrinker);
  }
  const { plan } = shrinker;
  const [server, another] = serversOf(plan);
  // Where the context is given, the slots divide it, and so decide what fits.
  if (!server || another || !(allowed.requests || (allowed.sizes && server.context === undefined))) return;
  const least = Math.max(1, ...requestsOf(plan).map(({ role, ...request }) => (role ? 1 : choicesOf(request))));
  await shrinker.lower(server.slots ?? 1, least, (slots) => mapServers(plan, (each) => ({ ...each, slots })));
}

async function dropSettings(shrinker: Shrinker): Promise<void> {
  const { plan } = shrinker;
  const present = OPTIONAL.filter((name) => serversOf(plan).some((server) => server[name] !== undefined));
  await shrinker.dropSome(present, (kept) => {
    // Builds differ in what they do with a full context, unless they are told.
    const needed: string[] = kept.includes('context') ? [...kept, 'contextShift', 'unifiedKv'] : kept;
    const gone: string[] = present.filter((name) => !needed.includes(name));
    const simpler = mapServers(
      plan,
      (server) => Object.fromEntries(Object.entries(server).filter(([name]) => !gone.includes(name))) as ServerSpec,
    );
    return gone.includes('adapters') ? mapRequests(simpler, (request) => withFields(request, { lora: null })) : simpler;
  });
}

async function dropFlags(shrinker: Shrinker): Promise<void> {
  const { plan } = shrinker;
  const lists = [plan.flags, ...serversOf(plan).map(({ flags }) => flags)];
  const names = new Set(lists.flatMap(withValues).map(([name]) => name!));
  const optional = [...names].filter((name) => !isKept(name));
  await shrinker.dropSome(optional, (kept): Plan => {
    const fewer = (flags: string[]): string[] =>
      withValues(flags)
        .filter(([name]) => kept.includes(name!) || !optional.includes(name!))
        .flat();
    const simpler = mapServers(plan, (server) => ({ ...server, flags: fewer(server.flags) }));
    return { ...mapActions(simpler, (action) => withReferenceFlags(action, fewer)), flags: fewer(plan.flags) };
  });
}

/** A flag that only the reference kept would make the two differ on any server. */
function withReferenceFlags(action: Action, change: (flags: string[]) => string[]): Action {
  if (action.do !== 'check' || action.check.type !== 'alone' || !action.check.vary?.server?.flags) return action;
  const { vary } = action.check;
  const server = { ...vary.server, flags: change(action.check.vary.server.flags) };
  return { ...action, check: { ...action.check, vary: { ...vary, server } } };
}

/** Only where no answers are compared: a cache shift, for one, changes a deeper model's answer by design. */
async function usePlainModel(shrinker: Shrinker): Promise<void> {
  if (!['crash', 'hang', 'delivery'].includes(shrinker.best.finding.kind)) return;
  const model = generated('default');
  await shrinker.offer(
    mapServers(shrinker.plan, ({ specialModel, ...server }) =>
      server.model.kind === 'generated' ? { ...server, model } : { ...server, specialModel },
    ),
  );
}

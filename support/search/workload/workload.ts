import { hasFlag } from '../../backends/llama/options.js';
import { choicesOf, splitInputs } from '../../backends/llama/request.js';
import { requestsOf } from '../../core/actions.js';
import type { Action, Model, Plan, Request, ServerSpec } from '../../core/plan.js';
import { chatRequests } from './chats.js';
import { Dice } from './dice.js';
import { mistaken } from './mistakes.js';
import { promptPool } from './prompts.js';
import { styleOf, textRequest, vectorRequest } from './requests.js';
import { chatServer, SMALL_CONTEXT_PER_SLOT, textServer, vectorServer } from './servers.js';
import { cancelled, wave } from './waves.js';

/** The generated f32 models drift by up to about 0.005, so this needs no control run and leaves no close calls. */
const GENERATED_TOLERANCE = 0.05;
/** For a chat template, and the shortest answers. */
const SPARE_TOKENS = 96;
const LONG_HISTORY_WAVES = 8;

export interface Preferences extends Pick<Plan, 'flags' | 'tolerance' | 'timeoutSeconds'> {
  seed: number;
  model: Model | undefined;
  /** Drift is a finding too. */
  drift: boolean;
}

/** Plan number `index` of a seed: some waves of requests on one server, judged against each request alone and with decoys. */
export function workloadAt(index: number, { seed, model, drift, flags, tolerance, timeoutSeconds }: Preferences): Plan {
  const dice = Dice.for(seed, index);
  const vectors = !model && dice.chance(0.15);
  const chats = !model && !vectors && dice.chance(0.18);
  const { server, request } = vectors ? vectorTraffic(dice) : chats ? chatTraffic(dice) : textTraffic(dice, model);
  const sleeps = dice.chance(0.03);
  if (sleeps) server.flags.push('--sleep-idle-seconds', '1');
  const mistakes = dice.pick([0, 0, 0.4]);
  const cancellations = vectors ? 0 : dice.pick([0, 0, 0, 0.3]);
  const any = (): Request => {
    if (dice.chance(mistakes)) return mistaken(dice, request(), server);
    return dice.chance(cancellations) ? cancelled(dice, request()) : request();
  };
  // The last request is always judged, and shows what the others left behind.
  const earlier = dice.list(1, dice.chance(0.1) ? LONG_HISTORY_WAVES : 2, () =>
    dice.list(1, dice.pick([3, 3, 5]), any),
  );
  const waves = [...earlier, [request()]].map((requests): Action =>
    // A server that may fall asleep could do so while its gate is being closed.
    sleeps ? { do: 'send', how: 'serial', requests } : wave(dice, requests, server),
  );
  if (sleeps) waves.splice(-1, 0, { do: 'sleep' });
  // A saved slot does not record its adapters, so to restore one under others is the client's own fault.
  const saves = !vectors && !sleeps && !server.adapters && dice.chance(0.15);
  const actions: Action[] = [
    { do: 'launch', server },
    ...(saves ? withSavedSlot(dice, waves, server) : waves).flatMap(withRequirements),
    { do: 'check', check: { type: 'alone', by: drift ? 'bits' : 'close', split: true } },
  ];
  // Drafts and reused chunks follow the prompts' content, and so would give a run with decoys another shape.
  const reuses =
    hasFlag(server.flags, '--cache-reuse') || requestsOf({ actions, flags }).some(({ body }) => body.n_cache_reuse);
  if (!server.speculation && !hasFlag(server.flags, '--spec-type', '--spec-default') && !reuses)
    actions.push({ do: 'check', check: { type: 'decoys', optional: true } });
  const isFine =
    server.model.kind === 'generated' && !server.model.recipe.precision && !hasFlag(server.flags, '-ctk', '-ctv');
  const usual = isFine && !vectors ? GENERATED_TOLERANCE : undefined;
  return { actions, flags, tolerance: tolerance ?? usual, timeoutSeconds };
}

interface Traffic {
  server: ServerSpec;
  request: () => Request;
}

function textTraffic(dice: Dice, model: Model | undefined): Traffic {
  const server = textServer(dice, model);
  const mostTokens = server.context ? SMALL_CONTEXT_PER_SLOT - SPARE_TOKENS : dice.pick([40, 120, 120, 600]);
  const style = styleOf(dice, server, promptPool(dice, mostTokens, dice.chance(0.5)));
  return { server, request: () => textRequest(dice, style) };
}

function chatTraffic(dice: Dice): Traffic {
  const server = chatServer(dice, dice.chance(0.5));
  return { server, request: chatRequests(dice, server, promptPool(dice, 40, true)) };
}

function vectorTraffic(dice: Dice): Traffic {
  const { server, reranks } = vectorServer(dice);
  const prompts = promptPool(dice, 48, reranks || dice.chance(0.5));
  return { server, request: () => vectorRequest(dice, prompts, reranks) };
}

/** Saves a slot after the first wave, and restores it, perhaps into another, before the last. */
function withSavedSlot(dice: Dice, waves: Action[], { slots = 1 }: ServerSpec): Action[] {
  const slotAction = (action: string): Action => {
    const route = `/slots/${dice.between(0, slots - 1)}?action=${action}`;
    return { do: 'send', how: 'serial', requests: [{ route, body: { filename: 'saved' }, role: 'neighbour' }] };
  };
  return [waves[0]!, slotAction('save'), ...waves.slice(1, -1), slotAction('restore'), waves.at(-1)!];
}

/** A build from before several choices were offered ignores the field, which is no fault. */
function withRequirements(action: Action): Action[] {
  const asking = action.do === 'send' ? action.requests.filter((each) => !each.role && choicesOf(each) > 1) : [];
  return [...asking.map((request): Action => ({ do: 'require', request: splitInputs(request)[0]! })), action];
}

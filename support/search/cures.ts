import type { Setting } from '../core/explanation.js';
import type { Plan } from '../core/plan.js';
import { generates, withFields } from '../core/request.js';
import { flagValue } from '../core/shell.js';
import type { Outcome } from '../engine/plan-run.js';
import { mapActions, mapRequests, requestsOf, serversOf } from './plan-edits.js';
import type { Attempt, Sighting } from './trial.js';

/** `untestable`: the server does not take the setting, or with it the plan no longer tests anything. */
export type Effect = 'cures' | 'remains' | 'untestable';

export interface Remedies {
  cures: Setting[];
  noCures: Setting[];
}

const flags = (...serverFlags: string[]): Setting => ({ serverFlags, requestFields: {} });
const fields = (requestFields: Setting['requestFields']): Setting => ({ serverFlags: [], requestFields });

/** Each takes one source of variation away, so that together they may cure what none does alone. */
const CAUTIOUS = new Set(['-ub 1', '-kvu', '-fa off', '--cache-ram 0', '-t 1 -tb 1', '']);

/** Fills `found` as it goes, so that it is of use even if the search is stopped. */
export async function findCures(attempt: Attempt, seen: Sighting, tries: number, found: Remedies): Promise<void> {
  for (const spellings of candidatesFor(seen)) {
    for (const setting of spellings) {
      const effect = await effectOf(attempt, seen, setting, tries);
      if (effect === 'untestable') continue;
      (effect === 'cures' ? found.cures : found.noCures).push(setting);
      break;
    }
  }
  let parts = found.noCures.filter(({ serverFlags }) => CAUTIOUS.has(serverFlags.join(' ')));
  const cure = async (some: Setting[]): Promise<boolean> =>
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
  { plan, finding }: Pick<Sighting, 'plan' | 'finding'>,
  setting: Setting,
  tries: number,
): Promise<Effect> {
  // Any change to the arithmetic may happen to rejoin two texts. That is luck, unless the probabilities agree too.
  const drifts = finding.kind === 'drift';
  const changed = withSetting(drifts && finding.difference?.largest ? bitForBit(plan) : plan, setting);
  for (let trial = 0; trial < tries; trial++) {
    const outcome = await attempt(changed);
    const { verdict } = outcome;
    if (verdict.status === 'failed' && (drifts || verdict.finding.kind !== 'drift')) return 'remains';
    if ('reason' in verdict || outcome.unjudged || turnsAway(changed, outcome)) return 'untestable';
  }
  return 'cures';
}

/** The settings worth a trial, each in the spellings that builds have had. The server itself rejects the wrong ones. */
function candidatesFor({ plan, outcome }: Sighting): Setting[][] {
  const args = outcome.history.launches.find(({ purpose }) => purpose === 'plan')?.args ?? [];
  const has = (...names: string[]): boolean => flagValue(args, ...names) !== undefined;
  const bodies = requestsOf(plan).flatMap((request) => (generates(request) ? [request.body] : []));
  const plainMemory = serversOf(plan).every(
    ({ model }) => model.kind === 'generated' && ['llama', 'bert'].includes(model.recipe.architecture),
  );
  const when = (applies: boolean, ...spellings: Setting[]): Setting[] => (applies ? spellings : []);
  return [
    when(flagValue(args, '-ub', '--ubatch-size') !== '1', flags('-ub', '1')),
    when(flagValue(args, '-fa', '--flash-attn') !== 'off', flags('-fa', 'off')),
    when(flagValue(args, '-fa', '--flash-attn') !== 'on', flags('-fa', 'on'), flags('-fa')),
    has('-kvu', '--kv-unified') ? [flags('-no-kvu')] : [flags('-kvu')],
    when(
      bodies.some((body) => body.cache_prompt !== false),
      fields({ cache_prompt: false }),
    ),
    when(flagValue(args, '-cram', '--cache-ram') !== '0', flags('--cache-ram', '0')),
    when(has('--cache-reuse'), flags('--cache-reuse', '0')),
    when(has('--context-shift'), flags('--no-context-shift')),
    when(!plainMemory, flags('--swa-full')),
    when(!plainMemory, flags('--ctx-checkpoints', '0'), flags('--swa-checkpoints', '0')),
    [flags('-ctk', 'f32', '-ctv', 'f32')],
    when(has('-ctk', '-ctv', '--cache-type-k', '--cache-type-v'), flags('-ctk', 'f16', '-ctv', 'f16')),
    when(flagValue(args, '-t', '--threads') !== '1' || has('-tb', '--threads-batch'), flags('-t', '1', '-tb', '1')),
    when(has('-md', '--model-draft', '--spec-type'), flags('--draft-max', '0'), flags('--spec-draft-n-max', '0')),
    when(
      has('-bs', '--backend-sampling') || bodies.some((body) => body.backend_sampling === true),
      fields({ backend_sampling: false }),
    ),
  ];
}

function withSetting(plan: Plan, { serverFlags, requestFields }: Setting): Plan {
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

function combined(settings: Setting[]): Setting {
  return {
    serverFlags: settings.flatMap(({ serverFlags }) => serverFlags),
    requestFields: Object.fromEntries(settings.flatMap(({ requestFields }) => Object.entries(requestFields))),
  };
}

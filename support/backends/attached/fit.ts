// How much of a plan holds on a server whose configuration is not ours to choose.
import { serversOf } from '../../core/actions.js';
import { hashOf } from '../../core/hash.js';
import type { Plan, ServerSpec } from '../../core/plan.js';
import { count } from '../../core/wording.js';
import type { Detected } from './detection.js';

/** Why a configuration cannot be had. Steps for slots, batches, the context and the model are only left unapplied. */
export function unmetSetting(spec: ServerSpec, flags: string[]): string | undefined {
  // Beside a micro-batch of 1, fused attention and a unified cache are only there to keep batching out of the arithmetic.
  const isNeeded = (setting: boolean | undefined): boolean =>
    setting !== undefined && !(setting && spec.microBatch === 1);
  const needs: [unknown, string][] = [
    [spec.specialModel && spec.model.kind === 'generated', 'a generated model'],
    [spec.adapters?.length, 'adapters'],
    [spec.speculation, 'speculation'],
    [spec.projector, 'the generated projector'],
    [spec.router, 'a router of generated models'],
    [spec.flags.length + flags.length, 'server flags'],
    [spec.threads, 'a thread count'],
    [spec.continuousBatching === false, 'continuous batching to be off'],
    [isNeeded(spec.flashAttention), 'a setting of flash attention'],
    [isNeeded(spec.unifiedKv), 'a kind of KV cache'],
    [spec.contextShift !== undefined, 'a setting of context shift'],
  ];
  const need = needs.find(([needed]) => needed)?.[1];
  return need && `It needs ${need}, which only a server that Lockstep launches can be given.`;
}

/** Why the plan as a whole cannot run. */
export function unmetPlan(plan: Plan): string | undefined {
  const { actions, flags } = plan;
  const specs = serversOf(plan);
  const unmet = specs.map((spec) => unmetSetting(spec, flags)).find((reason) => reason !== undefined);
  if (unmet !== undefined) return unmet;
  if (specs.some((spec, index) => index > 0 && hashOf(spec) === hashOf(specs[index - 1])))
    return 'It needs a restart, and this server was not launched here.';
  if (new Set(specs.map(({ model }) => hashOf(model))).size > 1) return 'It needs several models.';
  if (actions.some((action) => action.do === 'cut')) return "It needs the server's own files.";
  const countsSlots = actions.some((action) => action.do === 'check' && action.check.type === 'slots');
  return countsSlots && specs.some(({ slots }) => slots !== undefined)
    ? 'It checks a slot count that only a server that Lockstep launches can be given.'
    : undefined;
}

export function departuresFrom(spec: ServerSpec, { slots, model }: Detected): string[] {
  const unapplied = [
    spec.slots !== undefined && spec.slots !== slots && count(spec.slots, 'slot'),
    spec.batch !== undefined && `batch size ${spec.batch}`,
    spec.microBatch !== undefined && `micro-batch size ${spec.microBatch}`,
    spec.context !== undefined && `KV cache size ${spec.context}`,
    spec.unifiedKv === true && 'a unified KV cache',
    spec.flashAttention === true && 'flash attention',
    spec.continuousBatching === true && 'continuous batching',
    spec.model.kind !== 'generated' && `the model step, since it serves ${model.name}`,
  ].filter((step) => step !== false);
  return [
    unapplied.length > 0 && `Not applied to the running server: ${unapplied.join(', ')}.`,
    spec.microBatch === 1 &&
      'Without its micro-batch of 1 the scenario cannot ask whether that is exact, so drift is set aside.',
  ].filter((note) => note !== false);
}

// A soak's server. Unlike the hunt's, it may change answers by design, since the base changes them too.
import { optionOf, type Scene } from '../../backends/llama/options.js';
import type { Router, ServerSpec } from '../../core/plan.js';
import { adapterRecipeOf, generated, PROJECTOR } from '../../model/catalogue.js';
import type { Dice } from '../workload/dice.js';
import { ngramFlags, usedOnce } from '../workload/table.js';
import { swarmOfFlags } from './swarm.js';

/** What a kind of soak is made of. A model that is listed twice comes twice as often. */
export interface ServerChoices {
  models: string;
  slots: number[];
  contextPerSlot: number[];
}

export interface SoakServer {
  server: ServerSpec & { slots: number; batch: number };
  /** The tokens that one slot is sure to hold. */
  room: number;
  /** The settings of these scenes have work on it. */
  scenes: Scene[];
}

export function plainServer(dice: Dice, { models, slots: counts, contextPerSlot }: ServerChoices): SoakServer {
  const [name, slots, room] = [dice.pick(models.split(' ')), dice.pick(counts), dice.pick(contextPerSlot)];
  const model = generated(name);
  const batch = dice.pick([32, 32, 64, 128, 512]);
  const server: SoakServer['server'] = { model, specialModel: true, slots, batch, context: slots * room, flags: [] };
  // Where checkpoints lie depends on the micro-batch, so it is never left to the server.
  server.microBatch = Math.min(batch, dice.pick([8, 16, 32, 32, 32]));
  server.unifiedKv = dice.chance(0.4);
  server.contextShift = dice.chance(0.35);
  if (dice.chance(0.4)) server.flashAttention = dice.chance(0.3);
  if (dice.chance(0.08)) server.continuousBatching = false;
  const { architecture, precision, experts, template, script, vocabulary, endBias } = model.recipe;
  const scenes: [Scene, unknown][] = [
    ['window', architecture !== 'llama'],
    ['quantised', precision],
    ['experts', experts],
    ['chat', template && !script],
    ['prefill', template],
    ['thought', script],
    ['infill', vocabulary === 'infill'],
    ['ending', endBias],
    ['shift', server.contextShift],
    ['prompt', !template],
    ['reuse', true],
    ['special', true],
  ];
  return { server, room, scenes: scenes.flatMap(([scene, holds]) => (holds ? scene : [])) };
}

/** Its slots together hold no more than one or two of them may ask for. */
export function crowded(dice: Dice, staged: SoakServer): SoakServer {
  const { server, room } = staged;
  if (!server.unifiedKv || !dice.chance(0.5)) return staged;
  return { ...staged, server: { ...server, context: room * Math.min(server.slots, dice.pick([1, 2])) } };
}

export function withAdapters(dice: Dice, staged: SoakServer): SoakServer {
  const { model } = staged.server;
  if (model.kind !== 'generated' || model.recipe.architecture !== 'llama' || !dice.chance(0.35)) return staged;
  const adapters = ['A', 'B'].map((name) => ({
    name,
    recipe: adapterRecipeOf(name),
    scale: dice.pick([1, 1, 0.5, 0]),
  }));
  return { ...staged, server: { ...staged.server, adapters } };
}

export function withDrafts(dice: Dice, staged: SoakServer): SoakServer {
  const { server, scenes } = staged;
  const name = server.model.kind === 'generated' ? server.model.name : '';
  const maxTokens = dice.pick([1, 3, 4, 6]);
  if (name === 'delta-net-mtp')
    return { ...staged, server: { ...server, speculation: { kind: 'draft-mtp', maxTokens } } };
  if (name === 'repetitive' || name === 'last-token') {
    const flags = dice.chance(0.3) ? usedOnce(dice, optionOf('--spec-type')!) : ngramFlags(dice);
    return { ...staged, server: { ...server, flags: [...server.flags, ...flags] } };
  }
  const speculation = { kind: 'draft', model: name === 'default' ? generated('draft') : undefined, maxTokens };
  return { ...staged, server: { ...server, speculation }, scenes: [...scenes, 'drafts'] };
}

export function withProjector({ server, room, scenes }: SoakServer): SoakServer {
  // A picture must fit one micro-batch.
  const sizes = { batch: Math.max(32, server.batch), microBatch: 32 };
  // A built-in template has no place for it.
  const kept = scenes.filter((scene) => scene !== 'chat');
  return { server: { ...server, ...sizes, projector: PROJECTOR }, room, scenes: [...kept, 'pictures'] };
}

export function forVectors(dice: Dice, { server, room }: SoakServer): SoakServer {
  const reranks = server.model.kind === 'generated' && server.model.recipe.classifier;
  const flags = reranks ? ['--reranking'] : ['--embeddings', '--pooling', dice.pick(['mean', 'last', 'cls', 'none'])];
  const batch = dice.pick([32, 64]);
  return { server: { ...server, batch, microBatch: batch, contextShift: false, flags }, room, scenes: ['embeddings'] };
}

export function routing(dice: Dice, { server, room }: SoakServer): SoakServer {
  const from = dice.pick(['presets', 'presets', 'folder'] as const);
  const preset = (): string[] => (from === 'presets' ? ['--top-k', String(dice.between(2, 9))] : []);
  const models: Router['models'] = ['small', 'last-token'].map((name) => ({
    name,
    model: generated(name),
    flags: preset(),
  }));
  const flags = ['--models-max', String(dice.pick([1, 2]))];
  return { server: { ...server, threads: 1, router: { from, models, flags: [] }, flags }, room, scenes: [] };
}

export function withFlags(dice: Dice, staged: SoakServer): SoakServer {
  const { server, scenes } = staged;
  const flags = [...server.flags, ...swarmOfFlags(dice, server, scenes)];
  return { ...staged, server: { ...server, flags, spareFlags: true } };
}

// Leaves out what changes an answer by design: cache reuse and context shift on more than one layer, and slots that
// share a context too small for all of them.
import type { Model, ServerSpec } from '../../core/plan.js';
import { adapterRecipeOf, generated, PROJECTOR, recipeOf } from '../../model/catalogue.js';
import type { Dice } from './dice.js';
import { flagsFor, ngramFlags } from './table.js';

export const SMALL_CONTEXT_PER_SLOT = 256;

const MODEL_WEIGHTS = {
  default: 2,
  small: 2,
  'often-ending': 1,
  'one-layer': 2,
  recurrent: 1,
  hybrid: 1,
  'sliding-window': 1,
  'delta-net': 1,
  'delta-net-mtp': 1,
  'attention-sinks': 1,
  'latent-attention': 1,
  Q4_0: 1,
};
const TEXT_MODELS = Object.entries(MODEL_WEIGHTS).flatMap(([name, weight]) => Array<string>(weight).fill(name));
const CHAT_MODELS = [
  'chat',
  'chat',
  'chat-ending',
  'thinker',
  'thinker-opened',
  'thinker-channels',
  'caller',
  'caller-xml',
];
const SEEING_MODELS = ['chat', 'chat', 'delta-net', 'attention-sinks'];

/** `given` is the user's model, which takes the place of every generated one. */
export function textServer(dice: Dice, given: Model | undefined): ServerSpec {
  const name = given ? undefined : dice.pick(TEXT_MODELS);
  const server = { ...baseServer(dice, given ?? generated(name!)), contextShift: false };
  if (dice.chance(0.3)) {
    server.batch = dice.pick([32, 64, 128]);
    server.microBatch = server.batch / dice.pick([1, 1, 4]);
  }
  if (!server.unifiedKv && dice.chance(name === 'one-layer' ? 0.6 : 0.1)) {
    server.context = SMALL_CONTEXT_PER_SLOT * server.slots!;
    server.contextShift = name === 'one-layer';
  }
  if (name !== undefined && recipeOf(name).architecture === 'llama' && dice.chance(0.35)) {
    server.adapters = dice.pick([['A'], ['A', 'B']]).map((each) => ({ name: each, recipe: adapterRecipeOf(each) }));
  }
  if (name === 'delta-net-mtp') server.speculation = { kind: 'draft-mtp', maxTokens: dice.pick([1, 3]) };
  else if (dice.chance(0.12)) {
    const model = name === 'default' && dice.chance(0.6) ? generated('draft') : undefined;
    server.speculation = { kind: 'draft', model, maxTokens: dice.pick([2, 4, 8, 16]) };
  } else if (dice.chance(0.08)) server.flags.push(...ngramFlags(dice));
  if (dice.chance(0.08)) server.continuousBatching = false;
  server.flags.push(...flagsFor(dice, server));
  return server;
}

export function vectorServer(dice: Dice): { server: ServerSpec; reranks: boolean } {
  const name = dice.pick(['default', 'default', 'encoder', 'recurrent', 'reranker']);
  const server = baseServer(dice, generated(name));
  const reranks = name === 'reranker';
  server.flags = reranks ? ['--reranking'] : ['--embeddings', '--pooling', dice.pick(['mean', 'mean', 'last', 'cls'])];
  if (dice.chance(0.5)) {
    server.microBatch = dice.pick([64, 128]);
    server.batch = server.microBatch * dice.pick([1, 1, 2]);
  }
  return { server, reranks };
}

/** A model with a chat template, or with a projector. */
export function chatServer(dice: Dice, pictures: boolean): ServerSpec {
  const server = baseServer(dice, generated(dice.pick(pictures ? SEEING_MODELS : CHAT_MODELS)));
  if (pictures) server.projector = PROJECTOR;
  if (dice.chance(0.3)) server.batch = server.microBatch = dice.pick([32, 64]);
  return { ...server, contextShift: false, flags: flagsFor(dice, server) };
}

function baseServer(dice: Dice, model: Model): ServerSpec {
  const server: ServerSpec = { model, slots: dice.pick([1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 9, 17]), flags: [] };
  if (model.kind === 'generated' && model.name !== 'default') server.specialModel = true;
  if (dice.chance(0.3)) server.unifiedKv = true;
  if (dice.chance(0.4)) server.flashAttention = dice.chance(0.3);
  return server;
}

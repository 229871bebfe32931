// Every request here is valid, seeded and bounded. None can reach a byte token that is not a whole character.
import { type Option, OPTIONS } from '../../backends/llama/options.js';
import { fieldsFor, tunersOf, validValuesOf } from '../../backends/llama/settings.js';
import type { JsonObject } from '../../core/json.js';
import type { Request, ServerSpec } from '../../core/plan.js';
import type { Dice } from './dice.js';
import { type Prompt, tokenId } from './prompts.js';
import { suits, valueOf } from './table.js';

const CANDIDATES = 5;

type Trait = (dice: Dice, server: ServerSpec) => JsonObject;

/** The fields whose values depend on the server, or are better drawn than listed. */
const COMPOSED: Record<string, Trait> = {
  logit_bias: (dice) => ({ logit_bias: dice.list(1, 3, () => [tokenId(dice), dice.pick([-5, 5, 12])]) }),
  stop: (dice) => ({ stop: dice.list(1, 2, () => dice.pick(['a ', 'e', 'o b', '.', 'ki'])) }),
  id_slot: (dice, { slots = 1 }) => ({ id_slot: dice.between(0, slots - 1) }),
};

/** Every request sets these itself. */
const BASICS = ['seed', 'temperature', 'n_predict', 'n_cmpl', 'n_probs', 'lora'];

/** The rows that a request may draw. One that tunes another comes with that one. */
export const FIELD_OPTIONS = OPTIONS.filter(
  (option) => option.fields && !option.with && !BASICS.includes(option.fields[0]!) && validValuesOf(option).length > 0,
);

const TRAITS = FIELD_OPTIONS.map(
  (option): Trait =>
    (dice, server) =>
      option.fields![0]! in COMPOSED || suits(option, server) ? fieldsDrawnFor(dice, option, server) : {},
);

export function fieldsDrawnFor(dice: Dice, option: Option, server: ServerSpec): JsonObject {
  const composed = COMPOSED[option.fields![0]!];
  if (composed) return composed(dice, server);
  const all = [option, ...dice.some(tunersOf(option), 0.5)];
  // A setting comes after those that tune it, which bring their own value for it.
  return Object.assign({}, ...all.toReversed().map((each) => fieldsFor(each, valueOf(dice, each)))) as JsonObject;
}

/** What the requests of one plan have in common. Few features, used often, meet each other more than many used once. */
export interface Style {
  server: ServerSpec;
  prompts: Prompt[];
  traits: Trait[];
  /** The chance that a request has several prompts, and that it has several choices. */
  severalPrompts: number;
  severalChoices: number;
}

export function styleOf(dice: Dice, server: ServerSpec, prompts: Prompt[]): Style {
  // A shift with several choices is refused on purpose.
  const mayChoose = (server.slots ?? 1) > 1 && !server.contextShift;
  return {
    server,
    prompts,
    traits: dice.some(TRAITS, 0.1),
    severalPrompts: dice.pick([0, 0, 0.4]),
    severalChoices: mayChoose ? dice.pick([0, 0, 0, 0.4]) : 0,
  };
}

export function textRequest(dice: Dice, style: Style): Request {
  const { server, prompts } = style;
  const prompt = dice.pick(prompts);
  const tokens = dice.pick([1, 4, 8, 8, 16, server.contextShift ? 160 : 32]);
  const fields: JsonObject = { seed: dice.between(0, 3), temperature: dice.pick([0, 0, 0.8, 1.2]) };
  for (const trait of dice.some(style.traits, 0.6)) Object.assign(fields, trait(dice, server));
  if (server.adapters && dice.chance(0.7)) {
    fields.lora = server.adapters.map((_, id) => ({ id, scale: dice.pick([0, 0, 1, 1, 0.5]) }));
  }
  const choices = !('id_slot' in fields) && dice.chance(style.severalChoices) ? dice.between(2, server.slots!) : 1;
  // Asking for probabilities turns backend sampling off.
  const candidates = fields.backend_sampling ? 0 : CANDIDATES;

  const route = typeof prompt === 'string' ? dice.pick(['native', 'native', 'openai', 'chat']) : 'native';
  if (route === 'native') {
    const inputs = dice.chance(style.severalPrompts) ? dice.list(2, 3, () => dice.pick(prompts)) : prompt;
    const body = { prompt: inputs, n_predict: tokens, ...fields, n_probs: candidates, return_tokens: true };
    return { route: '/completion', body: choices > 1 ? { ...body, n_cmpl: choices } : body };
  }
  const body = { max_tokens: tokens, ...fields, ...(choices > 1 ? { n: choices } : {}) };
  if (route === 'openai') return { route: '/v1/completions', body: { prompt, ...body, n_probs: candidates } };
  const recording: JsonObject = candidates > 0 ? { logprobs: true, top_logprobs: candidates } : {};
  return {
    route: '/v1/chat/completions',
    body: { messages: [{ role: 'user', content: prompt }], ...body, ...recording },
  };
}

export function vectorRequest(dice: Dice, prompts: Prompt[], reranks: boolean): Request {
  const inputs = dice.list(1, 3, () => dice.pick(prompts));
  if (reranks) return { route: '/v1/rerank', body: { query: 'the sea', documents: inputs } };
  const [route, field] = dice.pick([
    ['/embedding', 'content'],
    ['/v1/embeddings', 'input'],
  ] as const);
  return { route, body: { [field]: inputs.length === 1 ? inputs[0]! : inputs } };
}

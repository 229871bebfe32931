// The requests of a run with decoys, in llama-server's terms.
import type { Asking, DecoyRequests } from '../../checkers/decoys/requests.js';
import { asArray, asObject, asString, type Json, type JsonObject, parseJson } from '../../core/json.js';
import type { Request } from '../../core/plan.js';
import { ORDINARY_TOKENS } from '../../core/tokens.js';
import { withFields } from '../../core/variation.js';
import { turnsOf } from './chat-forms.js';
import { optionOf } from './options.js';
import { inputsOf, isChat, kindOf } from './request.js';

/** Far above any score, so that no sampler chooses another token. */
const FORCING_BIAS = 1000;

export const LLAMA_DECOYS: DecoyRequests = {
  pool: Array.from({ length: ORDINARY_TOKENS.count }, (_, offset) => ORDINARY_TOKENS.first + offset),

  *words() {
    return (yield* tokensOf('so we go to be me do he no', false))?.slice(1) ?? [];
  },

  *inputsOf(request) {
    if (request.rawBody !== undefined || request.route.includes('infill')) return undefined;
    const kind = kindOf(request);
    if (kind === 'rerank' || kind === 'other') return undefined;
    const rendered = request.renderChat || isChat(request);
    const chat = rendered ? chatOf(request) : undefined;
    const inputs = rendered ? [chat && (yield* ask('/apply-template', chat)).prompt] : inputsOf(request).inputs;
    const all: number[][] = [];
    for (const input of inputs) {
      const tokens = typeof input === 'string' ? yield* tokensOf(input, true) : idsIn(input);
      if (!tokens) return undefined;
      all.push(tokens);
    }
    return all;
  },

  withInputs(request, tokens) {
    const { field, inputs } = inputsOf(request);
    const swapped = inputs.map((input, index) => tokens[index] ?? input);
    return withFields(request, { [field]: swapped.length === 1 ? swapped[0]! : swapped });
  },

  standIn({ body, role, arrivesAt }, prompts, { token, length, choices, decoy }) {
    const scheduling = Object.entries(body).filter(([field]) => optionOf(field)?.schedules);
    return {
      route: '/completion',
      role,
      arrivesAt,
      body: {
        prompt: prompts.length === 1 ? prompts[0]! : prompts,
        n_predict: length,
        ...(choices > 1 && { n_cmpl: choices }),
        ...Object.fromEntries(scheduling),
        ...(decoy ? { seed: 1002, temperature: 1.5 } : { seed: 1001, temperature: 0.5 }),
        logit_bias: [[token, FORCING_BIAS]],
        // On some builds, a neighbour that samples on the backend takes away the other requests' probabilities.
        backend_sampling: false,
      },
    };
  },
};

/** The body of a chat request, as far as it is text. A picture has no tokens to swap. */
function chatOf(request: Request): JsonObject | undefined {
  const { body } = request;
  const system = body.system ?? body.instructions;
  const messages = [...(system === undefined ? [] : [{ role: 'system', content: system }]), ...turnsOf(request).turns];
  const parts = messages.flatMap((message) => asArray(asObject(message).content));
  if (parts.some((part) => asString(asObject(part).text) === undefined)) return undefined;
  if (kindOf(request) === 'chat') return body;
  return 'tools' in body ? undefined : { messages };
}

function* tokensOf(content: string, add_special: boolean): Asking<number[] | undefined> {
  return idsIn((yield* ask('/tokenize', { content, add_special })).tokens);
}

function idsIn(input: Json | undefined): number[] | undefined {
  const ids = asArray(input);
  return ids.length > 0 && ids.every((id) => typeof id === 'number') ? ids : undefined;
}

function* ask(route: string, body: JsonObject): Asking<JsonObject> {
  const [observed] = yield { need: 'ask', request: { route, body } };
  return asObject(parseJson(observed?.reply.body ?? ''));
}

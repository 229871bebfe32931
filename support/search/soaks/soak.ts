// A soak is one launch and a long seeded run of requests. It has no property of its own: a comparison holds the head's
// replies against the base's.
import type { Json, JsonObject } from '../../core/json.js';
import type { Action, Request, ServerSpec } from '../../core/plan.js';
import { withFields } from '../../core/variation.js';
import { Dice } from '../workload/dice.js';
import { sequence } from '../workload/prompts.js';
import { cancelled, inTurn, together } from '../workload/waves.js';
import { SoakChats } from './conversations.js';
import {
  crowded,
  forVectors,
  type ServerChoices,
  plainServer,
  routing,
  type SoakServer,
  withAdapters,
  withDrafts,
  withFlags,
  withProjector,
} from './servers.js';
import { Texts } from './texts.js';

export interface Soak {
  server: ServerSpec;
  actions: Action[];
}

/** The chance that the next wave starts together, and that it is a request which generates nothing. */
interface WaveMix {
  requests: number;
  together: number;
  chores?: number;
}

const SPECIAL_MEMORY = 'one-layer-window sliding-window recurrent hybrid hybrid delta-net';
const SHORT = [1, 1, 2, 4, 8, 12];
const makeup = (models: string, slots: number[], contextPerSlot = [256]): ServerChoices => ({
  models,
  slots,
  contextPerSlot,
});

export const SOAKS: Record<string, (dice: Dice) => Soak> = {
  sampling(dice) {
    const models = 'last-token last-token last-token small small small often-ending multi-byte infill';
    const staged = withFlags(dice, plainServer(dice, makeup(models, [1, 2, 3])));
    const texts = new Texts(dice, staged, { share: 0.3, tokens: [2, 8, 16, 24] });
    return soak(dice, staged, texts, { requests: 40, together: dice.pick([0, 0.2]) });
  },

  cache(dice) {
    const models = `small small small small ${SPECIAL_MEMORY} latent-attention attention-sinks`;
    const plain = crowded(dice, plainServer(dice, makeup(models, [1, 1, 2, 2, 3, 4])));
    const staged = withFlags(dice, withAdapters(dice, plain));
    const texts = new Texts(dice, staged, { share: 0.05, tokens: SHORT, isLong: dice.chance(0.7) });
    return soak(dice, staged, texts, { requests: 44, together: dice.pick([0, 0, 0.25]), chores: dice.pick([0, 0.2]) });
  },

  queue(dice) {
    const plain = crowded(
      dice,
      plainServer(dice, makeup(`small small small small ${SPECIAL_MEMORY}`, [1, 2, 3, 4, 4, 9])),
    );
    const staged = withFlags(dice, withAdapters(dice, plain));
    const texts = new Texts(dice, staged, { share: 0.12, tokens: SHORT, isLong: dice.chance(0.3) });
    return soak(dice, staged, texts, { requests: 36, together: 0.7, chores: 0.1 });
  },

  drafting(dice) {
    const models =
      'small small default repetitive last-token last-token last-token delta-net-mtp delta-net-mtp hybrid one-layer-window';
    const staged = withFlags(dice, withDrafts(dice, plainServer(dice, makeup(models, [1, 1, 2, 3]))));
    const texts = new Texts(dice, staged, { share: 0.25, tokens: [2, 5, 12, 24, 32], isLong: dice.chance(0.3) });
    return soak(dice, staged, texts, { requests: 24, together: dice.pick([0, 0.3]), chores: dice.pick([0, 0.1]) });
  },

  chat(dice) {
    const thinkers = 'thinker thinker-opened thinker-split thinker-looping thinker-channels';
    const callers = 'caller caller-of-two caller-reluctant caller-xml caller-typed caller-channels';
    return chatSoak(dice, plainServer(dice, makeup(`chat-ending ${thinkers} ${callers}`, [1, 1, 2, 3], [2048])));
  },

  picture(dice) {
    return chatSoak(dice, withProjector(plainServer(dice, makeup('chat chat chat delta-net', [1, 2, 3], [1024]))));
  },

  embedding(dice) {
    const plain = plainServer(dice, makeup('small small encoder reranker reranker recurrent hybrid', [1, 2, 3, 4]));
    const staged = withFlags(dice, withAdapters(dice, forVectors(dice, plain)));
    const texts = new Texts(dice, staged, { share: 0, tokens: [1] });
    return soak(dice, staged, { request: () => vectorRequest(dice, staged, texts) }, { requests: 20, together: 0.2 });
  },

  /** A server that stalls for a second falls asleep unasked, so only the first request after the sleep uses the cache. */
  sleep(dice) {
    const plain = withAdapters(dice, plainServer(dice, makeup('small small hybrid', [1])));
    const staged = dice.chance(0.5) ? withDrafts(dice, plain) : plain;
    staged.server.flags.push('--sleep-idle-seconds', '1');
    const texts = new Texts(dice, staged, { share: 0.1, tokens: SHORT });
    const lone = (): Request => withFields(texts.request(), { cache_prompt: false });
    const [before, after] = [dice.list(4, 4, lone), dice.list(4, 4, lone)];
    const waking = withFields(before.at(-1)!, { cache_prompt: true, prompt: texts.prompts.next() });
    return { server: staged.server, actions: [inTurn(...before), { do: 'sleep' }, inTurn(waking, ...after)] };
  },

  router(dice) {
    const staged = routing(dice, plainServer(dice, makeup('small', [1, 2])));
    const texts = new Texts(dice, staged, { share: 0.05, tokens: SHORT });
    const models = ['small', 'small', 'last-token', 'last-token', 'nobody', 'small'];
    const requests = models.map((model) => withFields(texts.request(), { model }));
    const listing: Request = { route: '/v1/models', method: 'GET', body: {} };
    return { server: staged.server, actions: [inTurn(...requests, listing)] };
  },

  /**
   * The moment at which a server sees a client leave is chance, so nothing after it can be held against the base. Those
   * requests are held against themselves alone, and so the server has nothing that changes an answer by design.
   */
  cancellation(dice) {
    const plain = plainServer(dice, makeup('small small small recurrent hybrid', [1, 2, 3]));
    plain.server.contextShift = false;
    const staged = { ...(dice.chance(0.3) ? withDrafts(dice, plain) : plain), scenes: [] };
    const texts = new Texts(dice, staged, { share: 0.3, tokens: SHORT });
    const probes = dice.list(2, 2, (): Request => {
      const body = {
        prompt: texts.prompts.next(),
        n_predict: 8,
        seed: 1,
        temperature: 0.8,
        n_probs: 5,
        return_tokens: true,
      };
      return { route: '/completion', body };
    });
    const leaving = (): Request =>
      cancelled(dice, withFields(texts.request(), { prompt: dice.pick(probes).body.prompt!, n_cmpl: null }));
    const rounds = probes.flatMap((probe): Action[] => [
      { do: 'send', how: 'together', requests: [...dice.list(1, staged.server.slots, leaving), probe] },
      inTurn(leaving(), probe),
    ]);
    return { server: staged.server, actions: [...rounds, { do: 'check', check: { type: 'alone', by: 'close' } }] };
  },
};

/** The same kind and seed always give the same soak. */
export function soakOf(kind: string, seed: number): Soak {
  return SOAKS[kind]!(Dice.for(seed, 0).about(kind));
}

function chatSoak(dice: Dice, plain: SoakServer): Soak {
  const drafts = !plain.server.projector && dice.chance(0.15);
  const staged = withFlags(dice, drafts ? withDrafts(dice, plain) : plain);
  const conversations = new SoakChats(dice, staged, new Texts(dice, staged, { share: 0.04, tokens: SHORT }));
  return soak(dice, staged, conversations, {
    requests: 24,
    together: dice.pick([0, 0, 0.25]),
    chores: dice.pick([0, 0.15]),
  });
}

function soak(
  dice: Dice,
  { server }: SoakServer,
  traffic: { request(): Request; chore?(): Request },
  pace: WaveMix,
): Soak {
  const actions: Action[] = [];
  for (let sent = 0; sent < pace.requests;) {
    const size = dice.chance(pace.together) ? dice.between(2, Math.min(8, server.slots + 3)) : 1;
    const isChore = size === 1 && dice.chance(pace.chores ?? 0);
    const requests = dice.list(size, size, () => (isChore ? traffic.chore!() : traffic.request()));
    actions.push(size > 1 ? together(dice, requests, server) : inTurn(...requests));
    sent += size;
  }
  return { server, actions };
}

function vectorRequest(dice: Dice, { server }: SoakServer, texts: Texts): Request {
  const { prompts } = texts;
  const several = (make: () => Json): Json[] => dice.list(1, server.slots + 2, make);
  if (server.flags.includes('--reranking')) {
    const options = dice.pick<JsonObject>([{}, { top_n: 2 }, { return_text: true }]);
    const body = {
      query: prompts.text(2),
      [dice.pick(['documents', 'documents', 'texts'])]: several(() => prompts.text(2)),
      ...options,
    };
    return { route: '/v1/rerank', body };
  }
  const { embd_normalize, lora } = texts.sampling();
  const input = several(() => (dice.chance(0.2) ? prompts.text(3) : prompts.next().slice(0, server.microBatch)));
  if (dice.chance(0.05)) return { route: '/embedding', body: { content: sequence(dice, 513) } };
  const options = Object.entries({ embd_normalize, lora, encoding_format: dice.pick([undefined, 'float', 'base64']) });
  const body = Object.fromEntries([
    ['input', input],
    ...options.filter(([, value]) => value !== undefined),
  ]) as JsonObject;
  return { route: server.flags.includes('none') ? '/embedding' : dice.pick(['/embedding', '/v1/embeddings']), body };
}

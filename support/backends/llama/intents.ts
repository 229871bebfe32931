// How llama.cpp meets each intent of a checker.
import type { Intent, Traits } from '../../core/backend.js';
import type { JsonObject } from '../../core/json.js';
import { withFields } from '../../core/variation.js';
import type { Adjustment, LaunchSetup } from '../target.js';
import { flagValue, withoutFlags } from './options.js';
import { DRAW_FIELDS } from './request.js';

export const WORDS: Traits['words'] = { unbatched: '-ub 1', probabilities: '"n_probs"', slot: '"id_slot"' };

const CANDIDATES = 10;

export const ADJUSTMENTS: Record<Intent, Adjustment> = {
  unbatched: { launch: (setup) => withMicroBatch(setup, 1) },
  'other batching': {
    launch: (setup) => {
      const size = flagValue([...setup.server.flags, ...setup.flags], '-ub') ?? String(setup.server.microBatch);
      return withMicroBatch(setup, size === '1' ? 512 : 1);
    },
  },
  'plain attention': attention(false),
  'fused attention': attention(true),
  probabilities: fields({ n_probs: CANDIDATES }),
  'sampled probabilities': fields({ n_probs: CANDIDATES, post_sampling_probs: true }),
  draws: fields(DRAW_FIELDS),
  // The server ignores this field, and references are kept by their body.
  repeat: fields({ user: 'repeat' }),
  'first stock prompt': stockPrompt('The lighthouse keeper counted the ships twice, and got two different numbers.'),
  'second stock prompt': stockPrompt(
    'A list of things to pack for a winter crossing of the northern mountains: rope, salt,',
  ),
};

function withMicroBatch({ server, flags }: LaunchSetup, size: number): LaunchSetup {
  return { server, flags: [...flags, '-ub', String(size)] };
}

function attention(flashAttention: boolean): Adjustment {
  return {
    launch: ({ server, flags }) => ({
      server: { ...server, flags: withoutFlags(server.flags, '-fa'), flashAttention },
      flags,
    }),
  };
}

function fields(added: JsonObject): Adjustment {
  return { request: (request) => withFields(request, added) };
}

function stockPrompt(prompt: string): Adjustment {
  const sampling = { seed: 1, temperature: 1, top_p: 1, min_p: 0 };
  const body = { prompt, ...sampling, n_predict: 32, n_probs: CANDIDATES, cache_prompt: false };
  return { request: () => ({ route: '/completion', body }) };
}

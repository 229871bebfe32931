import { optionOf, withoutNeutralFlags } from '../support/backends/llama/options.js';
import { requestsOf } from '../support/core/actions.js';
import { defineChecks, topic } from '../support/gherkin/phrases.js';
import type { JsonObject, Strictness, Variation } from '../support/index.js';

const step = topic('Comparisons');

defineChecks(step, {
  'all predictions are equal': [
    { type: 'equal', by: 'text' },
    'By text, and a chat reply part by part, over every wave since the last comparison. Comparisons in a row judge the same waves.',
  ],
  'all token probabilities are equal': [{ type: 'equal', by: 'bits' }, 'Bit for bit.'],
  'all predictions are different': [
    { type: 'different' },
    'Pairwise, by text. Each choice of a request counts as one.',
  ],
  'the predictions are not all the same': [
    { type: 'different', some: true },
    'For answers so short that two may match by chance.',
  ],
  'no answer depends on the other requests': [
    { type: 'decoys' },
    'Runs the plan again with decoys for their tokens, and demands the same bits. It needs no tolerance.',
  ],
  'no answer depends on the other requests, where decoys can be used': [
    { type: 'decoys', optional: true },
    'The same. On a running server or after a race, it is left out and says so, and the other checks decide.',
  ],
  'each draws the same random numbers as it does alone': [
    { type: 'draws', expect: 'as alone' },
    'The draw check, which sees through drift. It sets top_k 40, top_p 1 and min_p 0.',
  ],
  'all draw the same random numbers': [{ type: 'draws', expect: 'same' }, 'Among themselves, whatever their prompts.'],
  'every resumed stream is the stream that was sent': [
    { type: 'resumed' },
    'Byte for byte, from the offset that it asks for, as far as the first client read.',
  ],
  'all draw different random numbers': [{ type: 'draws', expect: 'different' }, 'Pairwise.'],
});

step(
  'all answers are equal, {strictness}',
  'Then all answers are equal, drift aside',
  '"by text", "bit for bit", or "drift aside", which fails on any difference but drift.',
  (world, by: Strictness) => world.check({ type: 'equal', by }),
);

step(
  'answers with the same token limit are equal, {strictness}',
  'Then answers with the same token limit are equal, drift aside',
  'For requests that were queued at every token limit.',
  (world, by: Strictness) => world.check({ type: 'equal', by, among: 'limit' }),
);

step(
  'each answer is the same as {variation}, {strictness}',
  'Then each answer is the same as alone, bit for bit',
  'Against the same request by itself on a fresh server, which may differ as the variation says.',
  (world, vary: Variation, by: Strictness) => world.check({ type: 'alone', by, vary }),
);

step(
  'each answer is the same as on a plain server, {strictness}',
  'Then each answer is the same as on a plain server, drift aside',
  'Alone, with no speculation, and with none of the flags and fields that should change no answer.',
  (world, by: Strictness) => {
    const { configuration, plan } = world.plan;
    const neutral = requestsOf(plan)
      .flatMap(({ body }) => Object.keys(body))
      .filter((field) => optionOf(field)?.class === 'neutral' && !optionOf(field)?.records);
    const vary = {
      label: 'on a plain server',
      server: { flags: withoutNeutralFlags(configuration.flags), speculation: null },
      fields: Object.fromEntries(neutral.map((field) => [field, null])),
    };
    return world.check({ type: 'alone', by, vary });
  },
);

step(
  'each input gets the same answer as on its own, {strictness}',
  'Then each input gets the same answer as on its own, drift aside',
  'For requests with several prompts, inputs or documents.',
  (world, by: Strictness) => world.check({ type: 'alone', by, split: true }),
);

step(
  'the flags have the effect of {fields}',
  'Then the flags have the effect of {"top_k": 2}',
  'The answer equals that of a server without the flags, given these fields; and the fields do change it.',
  async (world, fields: JsonObject) => {
    const bare = { label: 'with neither', server: { flags: [] } };
    const vary = { ...bare, label: `with ${JSON.stringify(fields)} in place of the flags`, fields };
    return (
      (await world.check({ type: 'alone', by: 'close', vary, blame: 'setting' })) ??
      world.check({ type: 'matters', between: [vary, bare] })
    );
  },
);

step(
  'the setting gives the answer that comes {variation}',
  'Then the setting gives the answer that comes without adapters',
  'Like "the same as", drift aside, where any difference is the fault of a setting.',
  (world, vary: Variation) => world.check({ type: 'alone', by: 'close', vary, blame: 'setting' }),
);

step(
  'the answer must change {variation}',
  'Then the answer must change with {"top_k": null}',
  'A setting has an effect. If the answer stays the same, that is a finding.',
  (world, vary: Variation) => world.check({ type: 'matters', between: [{}, vary], blame: 'setting' }),
);

step(
  'the answer would change {variation}',
  'And the answer would change without adapters',
  'The same as evidence: if the answer stays the same, the scenario is inconclusive.',
  (world, vary: Variation) => world.check({ type: 'matters', between: [{}, vary] }),
);

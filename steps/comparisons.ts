import { optionOf, withoutNeutralFlags } from '../support/backends/llama/options.js';
import { requestsOf } from '../support/core/actions.js';
import type { JsonObject } from '../support/core/json.js';
import type { Strictness, Variation } from '../support/core/plan.js';
import { Then } from '../support/gherkin/authoring.js';
import { topic } from '../support/gherkin/phrases.js';
import type { StepResult, World } from '../support/gherkin/world.js';
import { wholeNumber } from './values.js';

type By = Strictness | undefined;

const about = topic('Comparisons');

Then(
  '{answers} is/are( all)/should( be) (the )same/equal/identical{strictness}',
  about(
    'Over every wave since the last comparison, and a chat reply part by part. Comparisons in a row judge the same waves.',
    'all responses are identical',
    'all answers are equal, drift aside',
  ),
  function (_answers: string, by: By) {
    return this.check({ type: 'equal', by: by ?? 'text' });
  },
);

Then(
  'all( the)/the (token )probabilities/(token )logprobs are/should( be) (the )same/equal/identical{strictness}',
  about('The same, and bit for bit unless it says otherwise.', 'all token probabilities are equal'),
  function (by: By) {
    return this.check({ type: 'equal', by: by ?? 'bits' });
  },
);

Then(
  '{answers} (should )differ(s)/diverge/(are )(should be )different{strictness}',
  about(
    'Each from every other. Each choice of a request counts as one.',
    'the outputs differ',
    'all predictions are different',
  ),
  allDiffer,
);

Then(
  'no two {answers} are (the )same/equal/identical{strictness}',
  about('The same.', 'no two outputs are equal'),
  allDiffer,
);

Then(
  '{answers} are not all (the )same/equal/identical{strictness}',
  about('At least two differ. For answers so short that some may match by chance.', 'the outputs are not all the same'),
  function (_answers: string, by: By) {
    return this.check({ type: 'different', some: true, ...(by && { by }) });
  },
);

Then(
  '{answers} with/for (the )same/equal seed(s) are/should( be) (the )same/equal/identical{strictness}',
  about('Compares only those that share a prompt and a seed.', 'answers with the same seed are identical'),
  sameSeedsAgree,
);

Then(
  '(the )same/equal seed(s) give(s)/produce(s) (the )same/equal/identical {answers}{strictness}',
  about('The same.', 'equal seeds give identical text'),
  sameSeedsAgree,
);

Then(
  '{answers} with/for different seeds (should )differ/diverge/(are )(should be )different{strictness}',
  about('Compares only those that share a prompt and not a seed.', 'answers with different seeds differ'),
  otherSeedsDiverge,
);

Then(
  'different seeds give/produce different {answers}{strictness}',
  about('The same.', 'different seeds give different text'),
  otherSeedsDiverge,
);

Then(
  '{answers} with/for the same token limit are/should( be) (the )same/equal/identical{strictness}',
  about(
    'For requests that were queued at every token limit.',
    'answers with the same token limit are equal, drift aside',
  ),
  function (_answers: string, by: By) {
    return this.check({ type: 'equal', by: by ?? 'text', among: 'limit' });
  },
);

Then(
  '{answers} is/are/should( be) (the )same/equal/identical as/to {variation}{strictness}',
  about(
    'Against the same request by itself on a fresh server, which may differ as the variation says.',
    'each answer is the same as alone, drift aside',
  ),
  function (_answers: string, vary: Variation, by: By) {
    return this.check({ type: 'alone', by: by ?? 'text', vary });
  },
);

Then(
  '{answers} is/are/should( be) the same as on a plain server{strictness}',
  about(
    'Alone, with no speculation, and with none of the flags and fields that should change no answer.',
    'each answer is the same as on a plain server, drift aside',
  ),
  function (_answers: string, by: By) {
    const { configuration, plan } = this.plan;
    const neutral = requestsOf(plan)
      .flatMap(({ body }) => Object.keys(body))
      .filter((field) => optionOf(field)?.class === 'neutral' && !optionOf(field)?.records);
    const vary = {
      label: 'on a plain server',
      server: { flags: withoutNeutralFlags(configuration.flags), speculation: null },
      fields: Object.fromEntries(neutral.map((field) => [field, null])),
    };
    return this.check({ type: 'alone', by: by ?? 'text', vary });
  },
);

Then(
  'each input gets the same answer as on its own{strictness}',
  about(
    'For requests with several prompts, inputs or documents.',
    'each input gets the same answer as on its own, drift aside',
  ),
  function (by: By) {
    return this.check({ type: 'alone', by: by ?? 'text', split: true });
  },
);

Then(
  'the flags have the effect of {fields}{strictness}',
  about(
    'The answer equals that of a server without the flags, given these fields; and the fields do change it. Drift aside, unless it says otherwise.',
    'the flags have the effect of {"top_k": 2}',
  ),
  async function (fields: JsonObject, by: By) {
    const bare = { label: 'with neither', server: { flags: [] } };
    const vary = { ...bare, label: `with ${JSON.stringify(fields)} in place of the flags`, fields };
    return (
      (await this.check({ type: 'alone', by: by ?? 'close', vary, blame: 'setting' })) ??
      this.check({ type: 'matters', between: [vary, bare] })
    );
  },
);

Then(
  'the setting gives the answer that comes {variation}{strictness}',
  about(
    'Like "the same as", where any difference is the fault of a setting. Drift aside, unless it says otherwise.',
    'the setting gives the answer that comes without adapters',
  ),
  function (vary: Variation, by: By) {
    return this.check({ type: 'alone', by: by ?? 'close', vary, blame: 'setting' });
  },
);

Then(
  'the answer/response/output must change {variation}{strictness}',
  about(
    'A setting has an effect: another text, or more than drift. If the answer stays the same, that is a finding.',
    'the answer must change with {"top_k": null}',
  ),
  function (vary: Variation, by: By) {
    return this.check({ type: 'matters', between: [{}, vary], blame: 'setting', ...(by && { by }) });
  },
);

Then(
  'the answer/response/output would change {variation}{strictness}',
  about(
    'The same as evidence: if the answer stays the same, the scenario is inconclusive.',
    'the answer would change without adapters',
  ),
  function (vary: Variation, by: By) {
    return this.check({ type: 'matters', between: [{}, vary], ...(by && { by }) });
  },
);

Then(
  'no answer/response/output depends on the other requests',
  about(
    'Looks for a leak: runs the plan again with decoys for their tokens, and demands the same bits. It needs no tolerance.',
    'no answer depends on the other requests',
  ),
  function () {
    return this.check({ type: 'decoys' });
  },
);

Then(
  'no answer/response/output depends on the other requests, where decoys can be used',
  about(
    'The same. On a running server or after a race, it is left out and says so, and the other checks decide.',
    'no answer depends on the other requests, where decoys can be used',
  ),
  function () {
    return this.check({ type: 'decoys', optional: true });
  },
);

Then(
  'each draws the same random numbers as it does alone',
  about(
    'Compares the random numbers that the sampler drew, whatever the drift. It sets top_k 40, top_p 1 and min_p 0.',
  ),
  function () {
    return this.check({ type: 'draws', expect: 'as alone' });
  },
);

Then('all draw the same random numbers', about('Among themselves, whatever their prompts.'), function () {
  return this.check({ type: 'draws', expect: 'same' });
});

Then('all draw different random numbers', about('Pairwise.'), function () {
  return this.check({ type: 'draws', expect: 'different' });
});

Then(
  '{answers} has/have the same probabilities when (it is )(they are )read as (a )prompt(s)',
  about(
    'Decode against prefill, drift aside: a fresh server gets the prompt and the answer up to its second, middle and last token.',
    'each answer has the same probabilities when it is read as a prompt',
  ),
  function (_answers: string) {
    return this.check({ type: 'prefill' });
  },
);

Then(
  '{answers} has/have the same probabilities when (it is )(they are )read as (a )prompt(s), at token(s) {numbers}',
  about(
    'The same at these tokens, which count from 0.',
    'each answer has the same probabilities when it is read as a prompt, at tokens 1, 16 and 40',
  ),
  function (_answers: string, at: number[]) {
    return this.check({ type: 'prefill', at: at.map((place) => wholeNumber(String(place), 0)) });
  },
);

Then(
  'every resumed stream is the stream that was sent',
  about('Byte for byte, from the offset that it asks for, as far as the first client read.'),
  function () {
    return this.check({ type: 'resumed' });
  },
);

function allDiffer(this: World, _answers: string, by: By): Promise<StepResult> {
  return this.check({ type: 'different', ...(by && { by }) });
}

function sameSeedsAgree(this: World, _answers: string, by: By): Promise<StepResult> {
  return this.check({ type: 'equal', by: by ?? 'text', among: 'seed' });
}

function otherSeedsDiverge(this: World, _answers: string, by: By): Promise<StepResult> {
  return this.check({ type: 'different', among: 'seed', ...(by && { by }) });
}

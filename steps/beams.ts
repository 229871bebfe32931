import { DEFAULTS } from '../support/backends/llama/request-defaults.js';
import { MisplacedStep } from '../support/core/errors.js';
import { asNumber } from '../support/core/json.js';
import { judgedAt } from '../support/core/judged.js';
import type { ActionOf, BeamSearch, CheckOf } from '../support/core/plan.js';
import { type DataTable, Then, When } from '../support/gherkin/authoring.js';
import { topic } from '../support/gherkin/phrases.js';
import type { StepResult, World } from '../support/gherkin/world.js';
import { TOKEN_LIMIT } from '../support/plan/settings.js';
import { beamsOf, recordedTokensOf, searchOf } from './beam-tables.js';

const about = topic('Beam search and references');

When(
  'a beam search runs with:',
  about(
    'Driven through token probabilities, by the rules of transformers. Other rows: "prompt", "end tokens", "scoring".',
    [
      'a beam search runs with:',
      '  | prompt tokens  | 1 300 301 |',
      '  | width          | 4         |',
      '  | returned       | 1         |',
      '  | max tokens     | 20        |',
      '  | length penalty | 1.0       |',
      '  | early stopping | never     |',
    ].join('\n'),
  ),
  function (table: DataTable) {
    const settings = this.plan.requests.useSettings();
    const tokens = asNumber(settings[TOKEN_LIMIT]) ?? -1;
    const defaults = { maxTokens: tokens > 0 ? tokens : DEFAULTS.tokens, cache: settings.cache_prompt === true };
    this.plan.add({ do: 'beams', search: searchOf(table, defaults) });
  },
);

Then(
  'the beams are:',
  about(
    'Of the last search: equal tokens, in order, with each score within 1e-3 of its size. A near-tie is no finding.',
    'the beams are:\n  | tokens    | score   |\n  | 310 412 2 | -1.8342 |',
  ),
  function (table: DataTable) {
    return check(this, beamsOf(table));
  },
);

Then(
  'every search gives the same beams',
  about('Drift aside, over the searches since the last check. A shorter list must be the head of the first.'),
  function () {
    if (searchesToJudge(this).length < 2)
      throw new MisplacedStep('a comparison needs two beam searches. Run another before this step.');
    return check(this, 'the same');
  },
);

Then(
  'the beam is what greedy decoding gives',
  about('For a search of width 1, against one request at temperature 0.'),
  function () {
    if ((searchesToJudge(this).at(-1)?.width ?? 1) !== 1)
      throw new MisplacedStep('only a search of width 1 is greedy. Give the search before this step that width.');
    return check(this, 'greedy');
  },
);

Then(
  "the server's own beam search gives the same beams",
  about('Asks with use_beam_search. The row "scoring" names the rules that the server documents.'),
  function () {
    return check(this, "the server's own");
  },
);

Then(
  'the tokens and logprobs are:',
  about(
    'Of every answer, drift aside, as another implementation recorded them.',
    'the tokens and logprobs are:\n  | token | logprob |\n  | 310   | -0.3253 |',
  ),
  function (table: DataTable) {
    return this.check({ type: 'recorded', tokens: recordedTokensOf(table) });
  },
);

function check(world: World, are: CheckOf<'beams'>['are']): Promise<StepResult> {
  if (searchesToJudge(world).length === 0)
    throw new MisplacedStep('no beam search has run, so there are no beams. Put "a beam search runs with:" first.');
  return world.check({ type: 'beams', are });
}

function searchesToJudge({ plan: { plan } }: World): BeamSearch[] {
  return judgedAt(plan.actions, plan.actions.length, 'beams').map(
    (index) => (plan.actions[index] as ActionOf<'beams'>).search,
  );
}

import { judgedAt } from '../support/core/judged.js';
import type { ActionOf, BeamSearch, CheckOf } from '../support/core/plan.js';
import { topic } from '../support/gherkin/phrases.js';
import { type DataTable, SetupError, type StepResult, type World } from '../support/index.js';
import { beamsOf, recordedTokensOf, searchOf } from './beam-tables.js';

const DEFAULT_TOKENS = 64;

const step = topic('Beam search and references');

step(
  'a beam search runs with:',
  [
    'When a beam search runs with:',
    '  | prompt tokens  | 1 300 301 |',
    '  | width          | 4         |',
    '  | returned       | 1         |',
    '  | max tokens     | 20        |',
    '  | length penalty | 1.0       |',
    '  | early stopping | never     |',
  ].join('\n'),
  'Driven through token probabilities, by the rules of transformers. Other rows: "prompt", "end tokens", "scoring".',
  ({ plan }, table: DataTable) => {
    const { tokens = -1, fields } = plan.defaults;
    const defaults = { maxTokens: tokens > 0 ? tokens : DEFAULT_TOKENS, cache: fields.cache_prompt === true };
    plan.add({ do: 'beams', search: searchOf(table, defaults) });
  },
);

step(
  'the beams are:',
  'Then the beams are:\n  | tokens    | score   |\n  | 310 412 2 | -1.8342 |',
  'Of the last search: equal tokens, in order, with each score within 1e-3 of its size. A near-tie is no finding.',
  (world, table: DataTable) => check(world, beamsOf(table)),
);

step(
  'every search gives the same beams',
  'Then every search gives the same beams',
  'Drift aside, over the searches since the last check. A shorter list must be the head of the first.',
  (world) => {
    if (searchesToJudge(world).length < 2)
      throw new SetupError('a comparison needs two beam searches. Run another before this step.');
    return check(world, 'the same');
  },
);

step(
  'the beam is what greedy decoding gives',
  'Then the beam is what greedy decoding gives',
  'For a search of width 1, against one request at temperature 0.',
  (world) => {
    if ((searchesToJudge(world).at(-1)?.width ?? 1) !== 1)
      throw new SetupError('only a search of width 1 is greedy. Give the search before this step that width.');
    return check(world, 'greedy');
  },
);

step(
  "the server's own beam search gives the same beams",
  "Then the server's own beam search gives the same beams",
  'Asks with use_beam_search. The row "scoring" names the rules that the server documents.',
  (world) => check(world, "the server's own"),
);

step(
  'the tokens and logprobs are:',
  'Then the tokens and logprobs are:\n  | token | logprob |\n  | 310   | -0.3253 |',
  'Of every answer, drift aside, as another implementation recorded them.',
  (world, table: DataTable) => world.check({ type: 'recorded', tokens: recordedTokensOf(table) }),
);

function check(world: World, are: CheckOf<'beams'>['are']): Promise<StepResult> {
  if (searchesToJudge(world).length === 0)
    throw new SetupError('no beam search has run, so there are no beams. Put "a beam search runs with:" first.');
  return world.check({ type: 'beams', are });
}

function searchesToJudge({ plan: { plan } }: World): BeamSearch[] {
  return judgedAt(plan.actions, plan.actions.length, 'beams').map(
    (index) => (plan.actions[index] as ActionOf<'beams'>).search,
  );
}

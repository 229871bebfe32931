import { askedOf } from '../support/backends/llama/asked.js';
import { flagValue } from '../support/backends/llama/options.js';
import { requestsOf } from '../support/core/actions.js';
import { isSubject } from '../support/core/judged.js';
import type { Check, CheckOf, Plan, ServerSpec } from '../support/core/plan.js';
import { Then } from '../support/gherkin/authoring.js';
import { topic } from '../support/gherkin/phrases.js';
import type { StepResult, World } from '../support/gherkin/world.js';

type EvidenceName = CheckOf<'evidence'>['of'];

const about = topic('Evidence');

Then(
  'the cache was hit{once}',
  about(
    'By each request that starts like an earlier one, for more than its first two tokens.',
    'the cache was hit',
    'the cache was hit at least once',
  ),
  eachShows('cache hit'),
);
Then(
  'the cache was missed{once}',
  about('By each such request: the server had let go of it.', 'the cache was missed'),
  eachShows('cache miss'),
);
Then(
  'the cache was in use',
  about('Caching works on this server, even if no request here took anything from it.'),
  shows('working cache'),
);
Then(
  'drafts were made{once}',
  about(
    'For each answer of more than three tokens, accepted or not.',
    'drafts were made',
    'drafts were made at least once',
  ),
  eachShows('drafts'),
);
Then('drafts were accepted{once}', about('By each such answer.', 'drafts were accepted'), eachShows('accepted drafts'));
Then('the context ran full', about('An answer ended before its limit, for want of room.'), shows('full context'));
Then('the context was shifted', about('A request outgrew its context.'), shows('context shift'));
Then('an answer ended by itself', about('With the end token.'), shows('end token'));
Then('a stop word was reached', about('An answer ended at one.'), shows('stop word'));
Then('a character of several bytes came', about('In some answer.'), shows('multi-byte text'));
Then('a neighbour was refused', about('With an error.'), shows('refused neighbour'));
Then(
  'a neighbour was cancelled',
  about("Each whose client leaves, and the server's count of decodes shows that it stopped before its limit."),
  function () {
    return this.check({ type: 'evidence', of: 'cancelled neighbour', each: true });
  },
);
Then('a neighbour was heard', about('It was answered or refused, by a route that exists.'), shows('heard neighbour'));
Then('drafts were made for a neighbour', about('Accepted or not.'), shows('drafting neighbour'));
Then(
  'a used slot was taken',
  about('For a cache that the server may rightly keep or throw away. It must say which it did, and have it in use.'),
  async function () {
    return (await shows('used slot').call(this)) ?? shows('working cache').call(this);
  },
);
Then('a thought came', about('In some answer, apart from its content.'), shows('thought'));
Then('a tool was called', about('By some answer.'), shows('tool call'));

Then(
  'the set-up took part',
  about('Whichever the scenario has: a drafter drafted, the cache was in use, and the adapters changed an answer.'),
  async function () {
    for (const check of signsOfSetUp(this.plan.plan, this.plan.configuration)) {
      const result = await this.check(check);
      if (result) return result;
    }
    return undefined;
  },
);

function eachShows(of: EvidenceName): (this: World, once: boolean) => Promise<StepResult> {
  return function (once) {
    return this.check({ type: 'evidence', of, ...(!once && { each: true }) });
  };
}

function shows(of: EvidenceName): (this: World) => Promise<StepResult> {
  return function () {
    return this.check({ type: 'evidence', of });
  };
}

/** A drafter that looks tokens up may find none for a request, where a model always has a guess. */
function signsOfSetUp(plan: Plan, { speculation, flags, adapters }: ServerSpec): Check[] {
  const drafter = speculation?.kind ?? flagValue(flags, '--spec-type') ?? 'none';
  const requests = requestsOf(plan);
  const asked = requests.map((request) => askedOf(request, flags));
  const mayReuse = asked.some(
    ({ caches, opening }, place) =>
      caches && isSubject(requests[place]!) && asked.findIndex((other) => other.opening === opening) < place,
  );
  const unadapted = { label: 'without adapters', server: { adapters: null }, fields: { lora: null } };
  const signs: (Check | false)[] = [
    drafter !== 'none' && { type: 'evidence', of: 'drafts', each: drafter.startsWith('draft') },
    mayReuse && { type: 'evidence', of: 'working cache' },
    adapters !== undefined && { type: 'matters', between: [{}, unadapted] },
  ];
  return signs.filter((sign) => sign !== false);
}

import type { CheckOf, Variation } from '../support/core/plan.js';
import { Then } from '../support/gherkin/authoring.js';
import { topic } from '../support/gherkin/phrases.js';

type Work = CheckOf<'work'>;

const about = topic('Work');

Then(
  'each/every/the request {works}{bound} {size} token(s)',
  about(
    "By the server's counts. It computes or reuses its prompt's tokens, drafts and accepts others, and leaves some in its slot.",
    'each request computes at most 5 tokens',
    'each request reuses at least 100 tokens',
    'each request drafts 0 tokens',
  ),
  function (that: Work['that'], bound: Work['bound'], tokens: number) {
    return this.check({ type: 'work', that, bound, tokens });
  },
);

Then(
  'each/every/the request {works} {compared} {variation}',
  about(
    'The same, against the request by itself on a fresh server. The two must have the same tokens.',
    'each request drafts as many tokens as alone',
    'each request leaves no more tokens than without speculation',
  ),
  function (that: Work['that'], bound: Work['bound'], tokens: Variation) {
    return this.check({ type: 'work', that, bound, tokens });
  },
);

Then(
  'no request is overtaken',
  about('Requests that start together get their slots in the order of the queue. Some must have had to wait.'),
  function () {
    return this.check({ type: 'order', overtakers: 0 });
  },
);

Then(
  'no request is overtaken more than {count} time(s)',
  about('The same, and so many later requests may go first.', 'no request is overtaken more than 4 times'),
  function (overtakers: number) {
    return this.check({ type: 'order', overtakers });
  },
);

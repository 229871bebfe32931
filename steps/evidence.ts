import type { CheckOf } from '../support/core/plan.js';
import { Then } from '../support/gherkin/authoring.js';
import { topic } from '../support/gherkin/phrases.js';
import type { StepResult, World } from '../support/gherkin/world.js';

const about = topic('Evidence');

Then('the cache was hit', about('More than the start of a prompt came from the cache.'), shows('cache hit'));
Then('drafts were made', about('Accepted or not.'), shows('drafts'));
Then('drafts were accepted', about('Speculation took part.'), shows('accepted drafts'));
Then('the context was shifted', about('A request outgrew its context.'), shows('context shift'));
Then('an answer ended by itself', about('With the end token.'), shows('end token'));
Then('a stop word was reached', about('An answer ended at one.'), shows('stop word'));
Then('a character of several bytes came', about('In some answer.'), shows('multi-byte text'));
Then('a neighbour was refused', about('With an error.'), shows('refused neighbour'));
Then('a neighbour was cancelled', about('Before it had ended.'), shows('cancelled neighbour'));
Then('a neighbour was heard', about('It was answered or refused, by a route that exists.'), shows('heard neighbour'));
Then('drafts were made for a neighbour', about('Accepted or not.'), shows('drafting neighbour'));
Then(
  'a used slot was taken',
  about('For a cache that the server may rightly keep or throw away. It must say which it did.'),
  shows('used slot'),
);
Then('a thought came', about('In some answer, apart from its content.'), shows('thought'));
Then('a tool was called', about('By some answer.'), shows('tool call'));

function shows(of: CheckOf<'evidence'>['of']): (this: World) => Promise<StepResult> {
  return function () {
    return this.check({ type: 'evidence', of });
  };
}

import { SetupError } from '../support/core/errors.js';
import { asArray, asObject, isObject, type Json } from '../support/core/json.js';
import type { CheckOf } from '../support/core/plan.js';
import { Then } from '../support/gherkin/authoring.js';
import { topic } from '../support/gherkin/phrases.js';
import { unescaped } from './values.js';

type TextCheck = CheckOf<'text'>;

const about = topic('Expectations');

Then(
  '{answers} is/are whole',
  about('Nothing is refused, cut or malformed. Every comparison checks this first.', 'every reply is whole'),
  function (_answers: string) {
    return this.check({ type: 'whole' });
  },
);

Then(
  'all( the)/the/both/each/every request(s) (should )succeed(s)',
  about('The same.', 'all requests succeed'),
  function () {
    return this.check({ type: 'whole' });
  },
);

Then(
  'all( the)/the/both/each/every request(s) is/are refused',
  about('With an error, and no crash.', 'every request is refused'),
  function () {
    return this.check({ type: 'refused' });
  },
);

Then(
  '{answers} {holds} {string}',
  about(
    'Exactly, case and all. \\n and \\t mean what they do in JSON.',
    'every text contains "yes"',
    'every text is "yes"',
    'every text lacks "yes"',
  ),
  function (_answers: string, holds: TextCheck['holds'], text: string) {
    return this.check({ type: 'text', holds, text: unescaped(text) });
  },
);

Then(
  'every {chat-part} {holds} {string}',
  about('The same, for the thought or the content of a chat reply.', 'every thought contains "yes"'),
  function (part: TextCheck['part'], holds: TextCheck['holds'], text: string) {
    return this.check({ type: 'text', holds, text: unescaped(text), part });
  },
);

Then(
  '{answers} has/have {size} token(s)',
  about('By the count that the server reports.', 'every answer has 8 tokens'),
  function (_answers: string, tokens: number) {
    return this.check({ type: 'length', tokens });
  },
);

Then(
  'every prompt has {count} token(s)',
  about('By the count that the server reports, cached tokens included.', 'every prompt has 40 tokens'),
  function (tokens: number) {
    return this.check({ type: 'length', tokens, of: 'prompt' });
  },
);

Then('every token comes with its id', about('As many ids as tokens generated.'), function () {
  return this.check({ type: 'complete', part: 'token ids' });
});

Then('every token comes with its probabilities', about('Real ones, and no placeholders.'), function () {
  return this.check({ type: 'complete', part: 'probabilities' });
});

Then(
  '{answers} call(s) {list}',
  about(
    'These tools and no others, in this order. Arguments are compared as JSON.',
    'every answer calls [{"name": "weather", "arguments": {"city": "Oslo"}}]',
  ),
  function (_answers: string, list: Json) {
    return this.check({ type: 'calls', calls: asArray(list).map(callOf) });
  },
);

Then('no tool is called', about('By any answer.'), function () {
  return this.check({ type: 'calls', calls: [] });
});

Then(
  '{answers} end(s) at the limit',
  about("As it says itself, in its route's words.", 'every answer ends at the limit'),
  function (_answers: string) {
    return this.check({ type: 'ending', is: 'limit' });
  },
);

Then(
  '{answers} end(s) by itself/themselves',
  about('With the end token or a stop word, and no call.', 'every answer ends by itself'),
  function (_answers: string) {
    return this.check({ type: 'ending', is: 'stop' });
  },
);

Then(
  '{answers} end(s) with its/their calls',
  about('It says that it waits for their results.', 'every answer ends with its calls'),
  function (_answers: string) {
    return this.check({ type: 'ending', is: 'calls' });
  },
);

Then(
  'the server has {slots} (parallel )slot(s)',
  about('As /props reports. After Given, it sets their number instead.', 'the server has 1 slot'),
  function (slots: number) {
    return this.isInGiven ? this.plan.configure({ slots }) : this.check({ type: 'slots', slots });
  },
);

Then('the server is starting', about('Does nothing: a server starts when it is first needed.'), function () {});

Then('the server is healthy', about('/health answers 200.'), function () {
  const check = { type: 'server', is: 'healthy' } as const;
  // Before any request, the launch waits for the next check, which knows what the server must be ready for.
  return this.plan.requests.hasSent ? this.check(check) : this.plan.check(check);
});

Then(
  'the server is busy',
  about('Judged from the evidence that the last wave ran, side by side where it could.'),
  function () {
    return this.check({ type: 'server', is: 'busy' });
  },
);

Then('the server is idle', about('No slot stays busy, as /slots or /metrics shows.'), function () {
  return this.check({ type: 'server', is: 'idle' });
});

Then('all slots are idle', about('The same.'), function () {
  return this.check({ type: 'server', is: 'idle' });
});

function callOf(call: Json): CheckOf<'calls'>['calls'][number] {
  const { name, arguments: given = {}, ...others } = asObject(call);
  if (typeof name === 'string' && isObject(given) && Object.keys(others).length === 0)
    return { name, arguments: given };
  throw new SetupError(
    `${JSON.stringify(call)} is not a call. Write {"name": "weather", "arguments": {"city": "Oslo"}}.`,
  );
}

import { asArray, asObject, isObject, type Json } from '../support/core/json.js';
import { unescaped } from '../support/gherkin/parameters.js';
import { defineChecks, topic } from '../support/gherkin/phrases.js';
import { SetupError } from '../support/index.js';

const step = topic('Expectations');

defineChecks(step, {
  'every reply is whole': [
    { type: 'whole' },
    'Nothing is refused, cut or malformed. Every comparison checks this first.',
  ],
  'every token comes with its id': [{ type: 'complete', part: 'token ids' }, 'As many ids as tokens generated.'],
  'every token comes with its probabilities': [
    { type: 'complete', part: 'probabilities' },
    'Real ones, and no placeholders.',
  ],
  'every request is refused': [{ type: 'refused' }, 'With an error, and no crash.'],
});

step(
  'every answer has {size} token(s)',
  'Then every answer has 8 tokens',
  'By the count that the server reports.',
  (world, tokens: number) => world.check({ type: 'length', tokens }),
);

for (const holds of ['is', 'contains', 'lacks'] as const) {
  step(
    `every text ${holds} {string}`,
    `Then every text ${holds} "yes"`,
    'Exactly, case and all. \\n and \\t mean what they do in JSON.',
    (world, text: string) => world.check({ type: 'text', holds, text: unescaped(text) }),
  );
}

for (const part of ['thought', 'content'] as const) {
  for (const holds of ['is', 'contains', 'lacks'] as const) {
    step(
      `every ${part} ${holds} {string}`,
      `Then every ${part} ${holds} "yes"`,
      `The same, for the ${part} of a chat reply.`,
      (world, text: string) => world.check({ type: 'text', holds, text: unescaped(text), part }),
    );
  }
}

step(
  'every answer calls {list}',
  'Then every answer calls [{"name": "weather", "arguments": {"city": "Oslo"}}]',
  'These tools and no others, in this order. Arguments are compared as JSON.',
  (world, list: Json) =>
    world.check({
      type: 'calls',
      calls: asArray(list).map((call) => {
        const { name, arguments: given = {}, ...others } = asObject(call);
        if (typeof name === 'string' && isObject(given) && Object.keys(others).length === 0)
          return { name, arguments: given };
        throw new SetupError(
          `${JSON.stringify(call)} is not a call. Write {"name": "weather", "arguments": {"city": "Oslo"}}.`,
        );
      }),
    }),
);

defineChecks(step, {
  'no tool is called': [{ type: 'calls', calls: [] }, 'By any answer.'],
  'every answer ends at the limit': [{ type: 'ending', is: 'limit' }, "As it says itself, in its route's words."],
  'every answer ends by itself': [{ type: 'ending', is: 'stop' }, 'With the end token or a stop word, and no call.'],
  'every answer ends with its calls': [{ type: 'ending', is: 'calls' }, 'It says that it waits for their results.'],
});

step(
  'every prompt has {count} token(s)',
  'Then every prompt has 40 tokens',
  'By the count that the server reports, cached tokens included.',
  (world, tokens: number) => world.check({ type: 'length', tokens, of: 'prompt' }),
);

step('the server has {slots} slot(s)', 'Then the server has 1 slot', 'As /props reports.', (world, slots: number) =>
  world.check({ type: 'slots', slots }),
);

step(
  'the server is starting',
  'Then the server is starting',
  'Does nothing: a server starts when it is first needed.',
  (_world) => {},
);

step('the server is healthy', 'Then the server is healthy', '/health answers 200.', async (world) => {
  const check = { type: 'server', is: 'healthy' } as const;
  // Before any request, the launch waits for the next check, which knows what the server must be ready for.
  if (world.plan.hasSent) return world.check(check);
  world.plan.check(check);
  return undefined;
});

defineChecks(step, {
  'the server is busy': [
    { type: 'server', is: 'busy' },
    'Judged from the evidence that the last wave ran, side by side where it could.',
  ],
  'the server is idle': [{ type: 'server', is: 'idle' }, 'No slot stays busy, as /slots or /metrics shows.'],
  'all slots are idle': [{ type: 'server', is: 'idle' }, 'The same.'],
});

defineChecks(topic('Evidence'), {
  'the cache was hit': [{ type: 'evidence', of: 'cache hit' }, 'More than the start of a prompt came from the cache.'],
  'drafts were made': [{ type: 'evidence', of: 'drafts' }, 'Accepted or not.'],
  'drafts were accepted': [{ type: 'evidence', of: 'accepted drafts' }, 'Speculation took part.'],
  'the context was shifted': [{ type: 'evidence', of: 'context shift' }, 'A request outgrew its context.'],
  'an answer ended by itself': [{ type: 'evidence', of: 'end token' }, 'With the end token.'],
  'a stop word was reached': [{ type: 'evidence', of: 'stop word' }, 'An answer ended at one.'],
  'a character of several bytes came': [{ type: 'evidence', of: 'multi-byte text' }, 'In some answer.'],
  'a neighbour was refused': [{ type: 'evidence', of: 'refused neighbour' }, 'With an error.'],
  'a neighbour was cancelled': [{ type: 'evidence', of: 'cancelled neighbour' }, 'Before it had ended.'],
  'a neighbour was heard': [
    { type: 'evidence', of: 'heard neighbour' },
    'It was answered or refused, by a route that exists.',
  ],
  'drafts were made for a neighbour': [{ type: 'evidence', of: 'drafting neighbour' }, 'Accepted or not.'],
  'a used slot was taken': [
    { type: 'evidence', of: 'used slot' },
    'For a cache that the server may rightly keep or throw away. It must say which it did.',
  ],
  'a thought came': [{ type: 'evidence', of: 'thought' }, 'In some answer, apart from its content.'],
  'a tool was called': [{ type: 'evidence', of: 'tool call' }, 'By some answer.'],
});

import type { CheckOf } from '../support/core/plan.js';
import { unescaped } from '../support/gherkin/parameters.js';
import { topic } from '../support/gherkin/phrases.js';

const step = topic('Expectations');

step(
  'every reply is whole',
  'Then every reply is whole',
  'Nothing is refused, cut or malformed. Every comparison checks this first.',
  (world) => world.check({ type: 'whole' }),
);

step(
  'every token comes with its id',
  'Then every token comes with its id',
  'As many ids as tokens generated.',
  (world) => world.check({ type: 'complete', part: 'token ids' }),
);

step(
  'every token comes with its probabilities',
  'Then every token comes with its probabilities',
  'Real ones, and no placeholders.',
  (world) => world.check({ type: 'complete', part: 'probabilities' }),
);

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

step('every request is refused', 'Then every request is refused', 'With an error, and no crash.', (world) =>
  world.check({ type: 'refused' }),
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

step(
  'the server is busy',
  'Then the server is busy',
  'Judged from the evidence that the last wave ran, side by side where it could.',
  (world) => world.check({ type: 'server', is: 'busy' }),
);

for (const phrase of ['the server is idle', 'all slots are idle']) {
  step(phrase, `Then ${phrase}`, 'No slot stays busy, as /slots or /metrics shows.', (world) =>
    world.check({ type: 'server', is: 'idle' }),
  );
}

const evidence = topic('Evidence');

const SIGNS: [string, CheckOf<'evidence'>['of'], string][] = [
  ['the cache was hit', 'cache hit', 'More than the start of a prompt came from the cache.'],
  ['drafts were made', 'drafts', 'Accepted or not.'],
  ['drafts were accepted', 'accepted drafts', 'Speculation took part.'],
  ['the context was shifted', 'context shift', 'A request outgrew its context.'],
  ['an answer ended by itself', 'end token', 'With the end token.'],
  ['a stop word was reached', 'stop word', 'An answer ended at one.'],
  ['a character of several bytes came', 'multi-byte text', 'In some answer.'],
  ['a neighbour was refused', 'refused neighbour', 'With an error.'],
  ['a neighbour was cancelled', 'cancelled neighbour', 'Before it had ended.'],
];
for (const [phrase, of, meaning] of SIGNS)
  evidence(phrase, `And ${phrase}`, meaning, (world) => world.check({ type: 'evidence', of }));

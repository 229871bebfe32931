import { test } from 'node:test';

import { expect } from 'chai';

import { loadLibrary } from '#support/gherkin/library.js';
import { phrasesOf } from '#support/gherkin/phrases.js';
import { Suite } from '#support/gherkin/suite.js';

import { feature } from '../helpers/features.js';
import { load } from '../helpers/in-process.js';
import { LONG, ROOT } from '../helpers/lockstep.js';

const library = await loadLibrary([], ROOT);
const phrases = phrasesOf(library.stepDefinitions).flatMap(({ keyword, pattern, examples }) =>
  examples.map((example) => ({ pattern, example: `${keyword} ${example}` })),
);

test("each phrase's example is that step, and no other", () => {
  for (const { pattern, example } of phrases) {
    const text = example.split('\n')[0].replace(/^(Given|When|Then|And) /, '');
    const matching = library.stepDefinitions.filter(({ expression }) => expression.match(text));
    expect(
      matching.map((definition) => definition.pattern),
      example,
    ).to.deep.equal([pattern]);
  }
});

test("each phrase's example can stand in a scenario", async () => {
  const [queue, send] = ['Given a prompt "a"', 'When the requests start together'];
  const search = ['When a beam search runs with:', '| prompt tokens | 1 300 |', '| width | 1 |'];
  const chat = 'Given a chat message "a"';
  const turn = (name) => [`Given the conversation ${name} goes on with "b"`, send];
  const talk = [chat, chat, 'And it begins the conversation "A"', send, ...turn(''), ...turn('"A"')];
  const preset = 'Given a router with a preset "a" of the generated model "small" and the flags ""';
  const leadOf = (example) =>
    /every preset/.test(example)
      ? [preset]
      : /conversation|"\/v1\/(messages|responses)"$/.test(example)
        ? [...talk, chat]
        : /^When(?!.* soak )|\b(it|its(?! own| folder)|they|each)\b/.test(example)
          ? [queue, queue]
          : [];
  const scenarios = phrases.map(({ example }, index) => {
    const own = example.replace('pictures/cat.png', 'docs/report.png').split('\n');
    const steps = [queue, send, ...search, ...search, ...leadOf(example), ...own, queue, send];
    return [`Example ${index}`, [...steps, 'Then every reply is whole']];
  });
  expect((await load(feature(Object.fromEntries(scenarios)))).scenarios).to.have.length(phrases.length);
});

test("the shipped features pass the checks that a user's get", LONG, async () => {
  const [asUsers, asShipped] = await Promise.all(
    [{ features: ['features'] }, { tags: ['@exhaustive'], comparing: true }].map((options) =>
      Suite.load({ features: [], steps: [], tags: [], names: [], cwd: ROOT, ...options }),
    ),
  );
  expect(asUsers.scenarios.map(({ id }) => id)).to.deep.equal(asShipped.scenarios.map(({ id }) => id));
  expect(asUsers.scenarios.filter(({ shipped }) => shipped)).to.deep.equal([]);
});

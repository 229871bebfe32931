import { test } from 'node:test';

import { expect } from 'chai';

import { feature, load, refusalOf } from '../helpers/in-process.js';

const STEPS = ['Given a prompt "a"', 'When the request is sent', 'Then every reply is whole'];
const FILES = {
  'in/a.feature': `@seeds\n${feature({ One: STEPS, 'Two (of 3)': STEPS })}`,
  'in/deep/b.feature': `@cache\n${feature({ Three: STEPS })}`,
  'in/._a.feature': 'not Gherkin',
  'other/notes.txt': '',
};
const loaded = (options) => load(FILES, { features: ['in'], ...options });
const idsOf = async (suite) => (await suite).scenarios.map(({ id }) => id);

for (const [options, ids] of [
  [{}, ['a/one', 'a/two-of-3', 'b/three']],
  [{ features: ['in/a.feature', 'in', './in/a.feature'] }, ['a/one', 'a/two-of-3', 'b/three']],
  [{ features: ['in/a.feature:7'] }, ['a/two-of-3']],
  [{ tags: ['not @seeds and not @absent'] }, ['b/three']],
  [{ names: ['Two (of', '^Thr'] }, ['a/two-of-3', 'b/three']],
  [{ shard: { index: 2, total: 2 } }, ['a/two-of-3']],
]) {
  test(`${JSON.stringify(options)} selects ${ids.join(', ')}`, async () => {
    expect(await idsOf(loaded(options))).to.deep.equal(ids);
  });
}

for (const [options, message] of [
  [{ features: ['in/c.feature'] }, /^in\/c\.feature: no such file/],
  [{ features: ['other'] }, /^other: holds no \.feature file/],
  [{ features: ['in/a.feature:4'] }, /^in\/a\.feature:4: no scenario/],
  [{ tags: ['@seed'] }, /no scenario has the tag "@seed".*nearest is @seeds/],
  [{ tags: ['seeds'] }, /nearest is @seeds/],
  [{ tags: ['@seeds and'] }, /Write it like/],
  [{ tags: ['@seeds', '@cache'] }, /No scenario matches/],
  [{ names: ['Four'] }, /matches "Four"/],
]) {
  test(`${JSON.stringify(options)} is refused`, async () => expect(await refusalOf(loaded(options))).to.match(message));
}

test('an id outlives edits to other scenarios, and twins get ids of their own', async () => {
  const [, id] = await idsOf(load(feature({ One: STEPS, Two: STEPS })));
  expect(await idsOf(load(feature({ Two: STEPS, Added: STEPS })))).to.include(id);
  expect(new Set(await idsOf(load(feature({ Two: STEPS, two: STEPS, 'Two!': STEPS })))).size).to.equal(3);
});

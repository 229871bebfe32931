import { test } from 'node:test';

import { expect } from 'chai';

import { feature } from '../helpers/features.js';
import { load } from '../helpers/in-process.js';
import { LONG, ROOT } from '../helpers/lockstep.js';
import { refusalOf } from '../helpers/refusal.js';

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
  [{ features: ['in/a.feature:4'] }, ['a/one']],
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
  [{ features: ['features'] }, /^features: no such file/],
  [{ features: ['other'] }, /^other: holds no \.feature file/],
  [{ features: ['in/a.feature:2'] }, /^in\/a\.feature:2: no scenario/],
  [{ tags: ['@seed'] }, /no scenario has the tag "@seed".*nearest is @seeds/],
  [{ tags: ['seeds'] }, /nearest is @seeds/],
  [{ tags: ['@seeds and'] }, /Write it like/],
  [{ tags: ['@seeds', '@cache'] }, /No scenario matches/],
  [{ names: ['Four'] }, /matches "Four"/],
]) {
  test(`${JSON.stringify(options)} is refused`, async () => expect(await refusalOf(loaded(options))).to.match(message));
}

test("a shipped scenario's place works in any folder, whatever its tier, and beside a file of its name", async () => {
  const file = 'features/generated/memory.feature';
  const { scenarios } = await load({}, { features: [file], cwd: ROOT });
  const { id, line } = scenarios.findLast(({ tags }) => tags.includes('@exhaustive'));
  const elsewhere = await load({}, { features: [`${file}:${line}`] });
  expect(elsewhere.scenarios.map((each) => [each.id, each.shipped])).to.deep.equal([[id, true]]);
  const own = { [file]: feature({ Mine: STEPS }) };
  expect(await idsOf(load(own, { features: [`${file}:2`] }))).to.deep.equal(['memory/mine']);
  expect(await idsOf(load(own, { features: [`${file}:${line} (shipped)`] }))).to.deep.equal([id]);
});

test('an id outlives edits to other scenarios, and twins get ids of their own', async () => {
  const [, id] = await idsOf(load(feature({ One: STEPS, Two: STEPS })));
  expect(await idsOf(load(feature({ Two: STEPS, Added: STEPS })))).to.include(id);
  expect(new Set(await idsOf(load(feature({ Two: STEPS, two: STEPS, 'Two!': STEPS })))).size).to.equal(3);
});

test(
  'shipped exhaustive rows run only if their tag is asked for, which selects both tiers, or by a name of their own',
  LONG,
  async () => {
    const [usual, all, excluded, memory] = await Promise.all(
      [[], ['@exhaustive'], ['not @exhaustive'], ['@exhaustive and @memory']].map((tags) =>
        load({}, { tags, comparing: true }),
      ),
    );
    const rare = all.scenarios.filter(({ tags }) => tags.includes('@exhaustive')).map(({ id }) => id);
    expect(rare.length).to.be.above(1000);
    expect(usual.unselected).to.deep.equal(rare);
    expect(all.unselected).to.deep.equal([]);
    expect(excluded.unselected).to.deep.equal(rare);
    expect(await idsOf(memory)).to.deep.equal((await idsOf(all)).filter((id) => id.startsWith('memory/')));
    const named = await idsOf(load({}, { names: ['^memory/', `^${rare[0]}$`] }));
    expect(named).to.deep.equal([rare[0], ...(await idsOf(usual)).filter((id) => id.startsWith('memory/'))]);
  },
);

test('a tag inside "not (…)" is only excluded, and one under two of them is asked for', LONG, async () => {
  const [grouped, plain, twice] = await Promise.all(
    ['not (@drift or @exhaustive)', 'not @drift', 'not (not @exhaustive)'].map((tags) =>
      idsOf(load({}, { tags: [tags] })),
    ),
  );
  expect(grouped).to.deep.equal(plain);
  expect(twice.length).to.be.above(plain.length + 1000);
});

test("in a user's own feature, @exhaustive is a tag like any other", async () => {
  const files = { ...FILES, 'in/c.feature': `@exhaustive\n${feature({ Four: STEPS })}` };
  expect(await idsOf(load(files, { features: ['in'] }))).to.include('c/four');
  expect(await idsOf(load(files, { features: ['in'], tags: ['@exhaustive'] }))).to.deep.equal(['c/four']);
});

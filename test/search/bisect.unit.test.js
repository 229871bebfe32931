import { test } from 'node:test';

import { expect } from 'chai';

import { failed } from '#support/core/verdict.js';
import { bisectBuilds, bisectionOf, readBuild } from '#support/search/bisect.js';

import { attemptBy, crash, leak, planOf } from './stand-ins.js';

/** A build is a character: x has the finding, . does not, and ? cannot run the plan. */
async function bisect(history) {
  const builds = Array.from(history, (_, place) => ({ name: `${place}`, finding: 'untried' }));
  await bisectBuilds(builds, async (name) => ({
    finding: { x: 'present', '.': 'absent', '?': 'skipped' }[history[name]],
  }));
  const bisection = bisectionOf(builds, false);
  const turns = bisection.changes.map(
    ({ lastUnchanged, finding, firstChanged }) => `${lastUnchanged} ${finding} ${firstChanged}`,
  );
  return { ...bisection, turns, tried: builds.filter(({ finding }) => finding !== 'untried').length };
}

test('it names every change in a short list, and the first at the top', async () => {
  const { turns, lastUnchanged, firstChanged, changes } = await bisect('?.?x..x');
  expect(turns).to.deep.equal(['1 came 3', '3 went 4', '5 came 6']);
  expect([lastUnchanged, firstChanged, changes[0].between]).to.deep.equal(['1', '3', ['2']]);
});

test('it halves a long list, around builds that cannot tell', async () => {
  const { turns, tried } = await bisect(`?${'x'.repeat(99)}??${'.'.repeat(150)}`);
  expect(turns).to.deep.equal(['99 went 102']);
  expect(tried).to.be.below(16);
});

test('ends that agree do not end the search', async () => {
  expect((await bisect(`${'.'.repeat(30)}x${'.'.repeat(9)}`)).turns).to.deep.equal(['29 came 30', '30 went 31']);
  expect(await bisect('.'.repeat(40))).to.include({ firstChanged: null, lastUnchanged: null, tried: 40 });
});

test('drift in place of a bug clears a build, and another bug does not', async () => {
  const verdicts = [leak, failed('drift', 'drift', ''), crash, failed('state', 'other-token', '')];
  const readings = await Promise.all(
    verdicts.map((verdict) =>
      readBuild(
        attemptBy(() => verdict),
        planOf([]),
        leak.finding,
        1,
      ),
    ),
  );
  expect(readings.map(({ finding }) => finding)).to.deep.equal(['present', 'absent', 'skipped', 'skipped']);
});

test('an unsteady finding gets all its trials', async () => {
  let trial = 0;
  const reading = await readBuild(
    attemptBy(() => ++trial === 4 && leak),
    planOf([]),
    leak.finding,
    5,
  );
  expect(reading).to.deep.include({ finding: 'present', trials: { failed: 1, total: 4 } });
});

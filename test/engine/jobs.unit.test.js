import { test } from 'node:test';
import { setImmediate as nextTurn } from 'node:timers/promises';

import { expect } from 'chai';

import { inJobs, jobsUnder } from '#support/engine/jobs.js';

const JOBS = { least: 2, most: 5 };
const IDLE = { busy: 0.1, freeBytes: 8e9 };

test('a job is added while cores are idle, and taken away when they or the memory are full', () => {
  const steps = [
    [IDLE, 3, 4],
    [IDLE, 5, 5],
    [{ ...IDLE, busy: 0.95 }, 3, 3],
    [{ ...IDLE, busy: 1 }, 3, 2],
    [{ ...IDLE, busy: 1 }, 2, 2],
    [{ ...IDLE, freeBytes: 1e9 }, 4, 3],
    [{ ...IDLE, busy: NaN }, 3, 3],
  ];
  for (const [load, now, next] of steps) expect(jobsUnder(load, now, JOBS), JSON.stringify(load)).to.equal(next);
});

test('work that only waits gets more jobs, up to the most, and starts in order', async (context) => {
  context.mock.timers.enable({ apis: ['setInterval'] });
  const started = [];
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const work = (item) => (started.push(item), held);
  const done = inJobs([1, 2, 3, 4, 5, 6, 7], JOBS, work, () => IDLE);
  await nextTurn();
  expect(started).to.deep.equal([1, 2]);
  context.mock.timers.tick(10_000);
  await nextTurn();
  expect(started).to.deep.equal([1, 2, 3, 4, 5]);
  release();
  await done;
  expect(started).to.have.length(7);
});

test('a failure is thrown only once the rest has ended', async () => {
  const ended = [];
  const work = async (item) => {
    if (item === 1) throw new Error('first');
    await nextTurn();
    ended.push(item);
  };
  expect(await inJobs([1, 2, 3], JOBS, work).catch(({ message }) => message)).to.equal('first');
  expect(ended).to.deep.equal([2, 3]);
});

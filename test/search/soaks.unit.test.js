import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';

import { OPTIONS } from '#support/backends/llama/options.js';
import { shortHashOf } from '#support/core/hash.js';
import { planSchema } from '#support/core/plan.js';
import { SOAKS, soakOf } from '#support/search/soaks/soak.js';

import { load } from '../helpers/in-process.js';
import { readJson, ROOT } from '../helpers/lockstep.js';

const comparing = await load({}, { comparing: true });
const isSoak = ({ tags }) => tags.includes('@soak');
const shipped = () =>
  comparing.scenarios.filter(isSoak).map(({ example }) => soakOf(example.kind, Number(example.seed)));

test('a soak is a plan, and its seed decides it', () => {
  for (const kind of Object.keys(SOAKS)) {
    const { server, actions } = soakOf(kind, 1);
    planSchema.parse({ actions: [{ do: 'launch', server }, ...actions], flags: [] });
    expect(soakOf(kind, 1)).to.deep.equal({ server, actions }).and.not.deep.equal(soakOf(kind, 2));
  }
});

test('the shipped seeds still give the soaks whose reach was measured; see docs/measurements.md if they should not', () => {
  const requests = shipped().map(({ actions }) => actions.flatMap(({ requests: sent = [] }) => sent));
  // A new row of the table adds a flag or a field, and leaves the prompts as they are.
  expect(shortHashOf(requests.flat().map(({ route, body }) => [route, body.prompt]))).to.equal('d0f2eb25b08cd6bc');
});

test('a new flag is one row, which some soaks draw and which leaves the others as they were', () => {
  const before = shipped();
  OPTIONS.unshift({ flags: ['--new-cache'], class: 'neutral', values: [8] });
  const after = shipped();
  OPTIONS.shift();
  const drawing = after.filter(({ server }) => server.flags.includes('--new-cache'));
  expect(drawing).not.to.have.length(0);
  expect(after.filter((soak, place) => shortHashOf(soak) !== shortHashOf(before[place]))).to.deep.equal(drawing);
});

test('the soaks have what a few requests lack', () => {
  const text = JSON.stringify(shipped());
  const marks = ['"together"', 'arrivesAt', 'cancelAfter', '"sleep"', 'reasoning_content', 'tool_call_id', 'image/png'];
  expect([...marks, 'action=restore', '"router"'].filter((mark) => !text.includes(mark))).to.deep.equal([]);
});

test('only a comparison runs the soaks unasked, and the tags select them by part of the server', async () => {
  const [plain, asked, sampler] = await Promise.all(
    [{}, { tags: ['@soak'] }, { tags: ['@sampler'], comparing: true }].map((options) => load({}, options)),
  );
  expect(plain.scenarios.filter(isSoak)).to.deep.equal([]);
  expect(asked.scenarios).to.deep.equal(comparing.scenarios.filter(isSoak));
  expect(new Set(sampler.scenarios.filter(isSoak).map(({ example }) => example.kind))).to.have.keys(
    'sampling',
    'drafting',
  );
  const parts = ['@sampler', '@kv', '@scheduler', '@chat'];
  expect(comparing.scenarios.filter(({ tags }) => !parts.some((part) => tags.includes(part)))).to.deep.equal([]);
});

test('--quick runs its whole list, in order: for run the seeds first, and for compare mostly soaks', async () => {
  const listed = readJson(join(ROOT, 'fixtures/quick.json'));
  const [run, compare] = await Promise.all([false, true].map((each) => load({}, { quick: true, comparing: each })));
  expect([run, compare].map(({ scenarios }) => scenarios.map(({ id }) => id))).to.deep.equal([
    listed.run,
    listed.compare,
  ]);
  expect(run.scenarios[0].tags).to.include('@seeds');
  expect(compare.scenarios.filter(isSoak)).to.have.length.above(compare.scenarios.length / 2);
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';

import { FAILING, feature, INCONCLUSIVE, PASSING } from '../helpers/features.js';
import { lockstep, LONG, readJson, runFeature, scratch, serverPath } from '../helpers/lockstep.js';

const TEXT = feature({ Old: FAILING, New: [...FAILING, 'And every answer has 9 tokens'], Mended: PASSING });
const entry = (scenario, reason = 'Mine.') => ({ scenario, kind: 'sampler', reason });
const listOf = (...known) => JSON.stringify({ $schema: './known.schema.json', format: 1, known });
const update = (text, list, ...args) =>
  runFeature(text, { files: { 'known.json': list }, args: ['--update-known', 'known.json', ...args] });
const namesIn = (cwd) => readJson(join(cwd, 'known.json')).known.map(({ scenario, kind }) => `${scenario} ${kind}`);

test('it keeps the reasons of what still occurs, adds what is new, drops what is mended, and the next run is green', async () => {
  const { code, all, cwd } = await update(TEXT, listOf(entry('my/o*'), entry('my/mended'), entry('my/renamed')));
  expect(code, all).to.equal(0);
  expect(all).to.contain('2 added, 2 kept, 1 dropped');
  expect(namesIn(cwd)).to.deep.equal(['my/o* sampler', 'my/renamed sampler', 'my/new sampler', 'my/new setting']);
  const { $schema, known } = readJson(join(cwd, 'known.json'));
  expect([$schema, known[0].reason, known[3].reason]).to.deep.equal([
    './known.schema.json',
    'Mine.',
    'Request 1 has 8 tokens, not 9.',
  ]);
  const again = await lockstep(['run', 'my.feature', '--server', await serverPath(), '--known', 'known.json'], { cwd });
  expect(again.code, again.all).to.equal(0);
});

test('entries for what was not selected, not given or not judged are kept', async () => {
  const names = ['my/mended', 'my/unsure', 'other/one'];
  const text = feature({ Mended: PASSING, Unsure: INCONCLUSIVE });
  const { code, cwd } = await update(text, listOf(...names.map((name) => entry(name))), '--name', 'Unsure');
  expect(code).to.equal(3);
  expect(namesIn(cwd)).to.deep.equal(names.map((name) => `${name} sampler`));
});

test("a run of the shipped features keeps a hunt's entries", async () => {
  const cwd = scratch({ 'known.json': listOf(entry('hunt/sampler-draws'), entry('gone/one')) });
  const args = ['--name', 'an-adapter-at-scale-0', '--update-known', 'known.json', '--server', await serverPath()];
  await lockstep(['run', ...args], { cwd });
  expect(namesIn(cwd)).to.deep.equal(['hunt/sampler-draws sampler', 'gone/one sampler']);
});

test('a new list takes the shipped reasons, for the findings of this run alone', LONG, async () => {
  const cwd = scratch();
  const args = [
    'run',
    '--server',
    await serverPath(),
    '--name',
    'the-choices-repeat',
    '--update-known',
    'new/known.json',
  ];
  expect((await lockstep(args, { cwd })).code).to.equal(0);
  const { known } = readJson(join(cwd, 'new/known.json'));
  expect(known.map(({ reason }) => reason)).to.deep.equal(['With seed 4294967294, the second choice is random.']);
});

test('an empty file is a list with no entries', async () => {
  const { code, cwd } = await update(feature({ Old: FAILING }), '');
  expect([code, namesIn(cwd)]).to.deep.equal([0, ['my/old sampler']]);
});

test('a file that is no known list is refused before the run, and left as it is', async () => {
  const { code, stdout, stderr, cwd } = await update(TEXT, '{"name": "something else"}');
  expect([code, stdout]).to.deep.equal([2, '']);
  expect(stderr).to.match(/^known\.json: is not a known list/);
  expect(readFileSync(join(cwd, 'known.json'), 'utf8')).to.equal('{"name": "something else"}');
});

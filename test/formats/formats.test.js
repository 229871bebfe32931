// The files in format-1/ were written by a release, and are never edited: every later version must open them whole.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect } from 'chai';

import { readKnown } from '#support/store/known.js';
import { readBundle, readRun } from '#support/store/read.js';
import { jsonSchemas } from '#support/store/schemas.js';

import { lockstep, readJson, ROOT, scratch, serverPath } from '../helpers/lockstep.js';

const FOLDER = fileURLToPath(new URL('format-1', import.meta.url));
const [RUN, KNOWN] = ['run.json', 'known.json'].map((name) => join(FOLDER, name));
const BUNDLE = join(FOLDER, 'bundles', readdirSync(join(FOLDER, 'bundles'))[0]);
const published = (name) => readJson(join(ROOT, `schemas/${name}.schema.json`));

function expectValid(name, value) {
  const validate = new Ajv2020({ strict: false }).compile(published(name));
  expect(validate(value), JSON.stringify(validate.errors)).to.equal(true);
  expect(validate({ ...value, format: 2 })).to.equal(false);
}

test('a run, a bundle and a known list of format 1 open with nothing lost', async () => {
  expect(await readRun(FOLDER)).to.deep.equal(readJson(RUN));
  expect(await readBundle(BUNDLE)).to.deep.equal(readJson(BUNDLE));
  expect(await readKnown(KNOWN)).to.deep.equal(readJson(KNOWN).known);
});

test('a cause that this version does not know is read as it stands', async () => {
  const bundle = readJson(BUNDLE);
  bundle.result.finding.cause = 'of another release';
  expect(await readBundle(join(scratch({ 'b.json': JSON.stringify(bundle) }), 'b.json'))).to.deep.equal(bundle);
});

test('a run of format 1 renders again', async () => {
  const { code, run } = await lockstep(['report', FOLDER, '--out', 'again']);
  expect([code, run.scenarios]).to.deep.equal([0, readJson(RUN).scenarios]);
});

test('a bundle of format 1 replays to its finding, and what that writes fits the published schemas', async () => {
  const { code, run, out } = await lockstep(['replay', BUNDLE, '--server', await serverPath()]);
  expect([code, run.scenarios[0].finding.kind]).to.deep.equal([1, readJson(BUNDLE).result.finding.kind]);
  expectValid('run', run);
  expectValid('bundle', readJson(join(out, run.scenarios[0].bundle)));
});

test('the stored files fit the published schemas', () => {
  expectValid('run', readJson(RUN));
  expectValid('bundle', readJson(BUNDLE));
  expectValid('known', readJson(KNOWN));
});

test('the published schemas are up to date; `npm run generate` writes them', () => {
  for (const [name, schema] of Object.entries(jsonSchemas())) expect(published(name), name).to.deep.equal(schema);
});

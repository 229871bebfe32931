import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';

import { BUGS, CATALOGUE, isOpen, knownOn, obstaclesOn } from '#support/runs/catalogue.js';
import { excuseFor, names } from '#support/runs/known.js';

import { findingsPage } from '../../dist/generator/findings.js';
import { load } from '../helpers/in-process.js';
import { ROOT } from '../helpers/lockstep.js';
import { builds, generatedRows, KINDS, llama, rows } from './tables.js';

test('the catalogue excuses drift in the @drift scenarios and no others, so that it holds on any device', async () => {
  const excused = rows.filter(([, id]) => excuseFor(knownOn(llama()), id, 'drift')).map(([, id]) => id);
  const { scenarios } = await load({}, { tags: ['@drift'] });
  expect(excused).to.have.members(scenarios.map(({ id }) => id));
  expect(excused).to.include.members(rows.filter(([codes]) => codes.at(-1) === '~').map(([, id]) => id));
});

test('the catalogue accounts for every expected finding and inconclusive scenario, on its build', () => {
  const missing = builds.flatMap((build, at) => {
    const entries = [...knownOn(llama(build)), ...obstaclesOn(llama(build))];
    return rows
      .filter(([codes, id]) => KINDS[codes[at]] && !excuseFor(entries, id, KINDS[codes[at]]))
      .map(([, id]) => `${id} on ${build}`);
  });
  expect(missing).to.deep.equal([]);
});

test('on b9222 it excuses no scenario of the default tier that passes', async () => {
  const entries = knownOn(llama('b9222')).filter(({ kind }) => kind !== 'drift');
  const codes = new Map([...rows, ...generatedRows].map(([code, id]) => [id, code.at(-1)]));
  const passing = (await load({})).scenarios.map(({ id }) => id).filter((id) => (codes.get(id) ?? '.') === '.');
  expect(passing.filter((id) => entries.some((entry) => names(entry, id)))).to.deep.equal([]);
});

test('each bug has a title of its own, and a scenario that finds it', () => {
  expect(new Set(BUGS.map(({ title }) => title)).size).to.equal(BUGS.length);
  expect(BUGS.filter(({ shows }) => shows.every(({ kind }) => kind === 'inconclusive'))).to.deep.equal([]);
  expect(CATALOGUE.tried).to.include.members(builds);
});

test('the findings page is up to date, and so are the counts in the README; `npm run generate` writes the page', () => {
  const [page, readme] = ['docs/findings.md', 'README.md'].map((path) => readFileSync(join(ROOT, path), 'utf8'));
  expect(findingsPage()).to.equal(page);
  expect(readme).to.contain(
    `[${BUGS.length} in llama.cpp](docs/findings.md), of which ${BUGS.filter(isOpen).length} are`,
  );
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';

import { excuseFor } from '#support/runs/known.js';

import { load } from '../helpers/in-process.js';
import { readJson, ROOT } from '../helpers/lockstep.js';
import { generatedRows, rows } from './tables.js';

test('the known list excuses drift in the @drift scenarios and no others, so that it holds on any device', async () => {
  const { known } = readJson(join(ROOT, 'fixtures/known.json'));
  const excused = rows.filter(([, id]) => excuseFor(known, id, 'drift')).map(([, id]) => id);
  const { scenarios } = await load({}, { tags: ['@drift'] });
  expect(excused).to.have.members(scenarios.map(({ id }) => id));
  expect(excused).to.include.members(rows.filter(([codes]) => codes.at(-1) === '~').map(([, id]) => id));
});

test('docs/findings.md names every scenario that finds a bug', () => {
  const page = readFileSync(join(ROOT, 'docs/findings.md'), 'utf8');
  const named = [...page.matchAll(/`([a-z-]+\/[^`\s]+)`/g)].map(([, scenario]) => ({ scenario, kind: 'any' }));
  const missing = [...rows, ...generatedRows].filter(
    ([codes, id]) => /[A-Z]/.test(codes) && !excuseFor(named, id, 'any'),
  );
  expect(missing.map(([, id]) => id)).to.deep.equal([]);
});

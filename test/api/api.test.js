// What has been released keeps working. A name may be added here, and never removed.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';

import { loadLibrary } from '#support/gherkin/library.js';
import { phrases } from '#support/gherkin/phrases.js';
import * as api from '#support/index.js';

import { lockstep, ROOT, serverPath, surroundings } from '../helpers/lockstep.js';

const linesOf = (name) =>
  readFileSync(new URL(name, import.meta.url), 'utf8')
    .trimEnd()
    .split('\n');

test('the exported values and types are the pinned ones', () => {
  const declared = readFileSync(join(ROOT, 'dist/support/index.d.ts'), 'utf8');
  const names = [...declared.matchAll(/\{([^}]*)\}/g)].flatMap(([, list]) => list.match(/(?!type\b|as\b)\b\w+/g));
  expect([...new Set(names)].toSorted()).to.deep.equal(linesOf('exports.txt'));
  expect(names).to.include.members(Object.keys(api));
});

test('the step phrases are the pinned ones', async () => {
  await loadLibrary([], ROOT);
  expect(phrases.map(({ pattern }) => pattern).toSorted()).to.deep.equal(linesOf('phrases.txt'));
});

test('the commands and their options are the pinned ones', async () => {
  const commands = [...(await lockstep(['--help'])).stdout.matchAll(/^ {2}([a-z]+) \[options\]/gm)].map(
    ([, name]) => name,
  );
  const lines = [];
  for (const command of commands.toSorted()) {
    const { stdout } = await lockstep([command, '--help']);
    lines.push([command, ...[...stdout.matchAll(/^ {2}(--[a-z-]+)/gm)].map(([, flag]) => flag).toSorted()].join(' '));
  }
  expect(lines).to.deep.equal(linesOf('commands.txt'));
});

test('a program can build a plan and run it', async () => {
  const builder = new api.PlanBuilder({ flags: [] });
  builder.configure({ model: api.generated('small'), slots: 2 });
  for (const seed of [1, 2]) builder.queue({ route: '/completion', body: { prompt: api.filler(1, 8), seed } });
  builder.send('together');
  builder.check({ type: 'equal', by: 'text' });
  const context = new api.Rig(await api.Launcher.find(await serverPath(), surroundings));
  const { verdict, start } = await api.runPlan(builder.plan, context);
  expect([start, verdict.finding.kind]).to.deep.equal(['gate', 'sampler']);
});

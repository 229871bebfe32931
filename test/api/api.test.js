// What the manual of a release shows keeps working.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';

import { loadLibrary } from '#support/gherkin/library.js';
import { phrasesOf } from '#support/gherkin/phrases.js';
import * as api from '#support/index.js';

import { lockstep, ROOT } from '../helpers/lockstep.js';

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
  const phrases = phrasesOf((await loadLibrary([], ROOT)).stepDefinitions);
  expect(phrases.map(({ pattern }) => pattern).toSorted()).to.deep.equal(linesOf('phrases.txt'));
});

test('each released step is still one phrase', async () => {
  const { stepDefinitions } = await loadLibrary([], ROOT);
  for (const step of linesOf('released-steps.txt'))
    expect(
      stepDefinitions.filter(({ expression }) => expression.match(step)),
      step,
    ).to.have.length(1);
});

test('the commands and their options are the pinned ones', async () => {
  const commands = [...(await lockstep(['--help'])).stdout.matchAll(/^ {2}(?!lockstep|help)([a-z]+) /gm)].map(
    ([, name]) => name,
  );
  const lines = [];
  for (const command of commands.toSorted()) {
    const { stdout } = await lockstep([command, '--help']);
    lines.push([command, ...[...stdout.matchAll(/^ {2}(--[a-z-]+)/gm)].map(([, flag]) => flag).toSorted()].join(' '));
  }
  expect(lines).to.deep.equal(linesOf('commands.txt'));
});

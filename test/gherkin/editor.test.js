import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';

import { loadLibrary } from '#support/gherkin/library.js';
import { phrasesOf } from '#support/gherkin/phrases.js';

import { ROOT, scenario } from '../helpers/lockstep.js';
import { editorIn } from '../editor/service.js';

const editor = await editorIn(ROOT);
const phrases = phrasesOf((await loadLibrary([], ROOT)).stepDefinitions);

test("Cucumber's language service finds every phrase", () => {
  expect(editor.errors).to.deep.equal([]);
  expect(editor.patterns).to.have.members(phrases.map(({ pattern }) => pattern));
});

test('it marks a step that does not exist, and no example', () => {
  const examples = phrases.flatMap(({ keyword, examples: own }) => own.map((example) => `${keyword} ${example}`));
  expect(editor.complaintsOf(scenario(...examples, 'Given 4 slits'))).to.deep.equal(['Undefined step: 4 slits']);
});

test('it marks nothing in the written features', () => {
  const names = readdirSync(join(ROOT, 'features')).filter((name) => name.endsWith('.feature'));
  const complaints = names.flatMap((name) => editor.complaintsOf(readFileSync(join(ROOT, 'features', name), 'utf8')));
  expect(names).to.include('seeds.feature');
  expect(complaints).to.deep.equal([]);
});

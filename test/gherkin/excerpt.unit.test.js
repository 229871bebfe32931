import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { AstBuilder, GherkinClassicTokenMatcher, Parser } from '@cucumber/gherkin';
import { IdGenerator } from '@cucumber/messages';
import { expect } from 'chai';

import { excerptsOf, textOf } from '#support/gherkin/excerpt.js';
import { scenariosOf } from '#support/gherkin/scenarios.js';

import { ROOT } from '../helpers/lockstep.js';

const parse = (text) =>
  new Parser(new AstBuilder(IdGenerator.incrementing()), new GherkinClassicTokenMatcher()).parse(text);
const meaningOf = ({ name, tags, pickle }) => [name, tags, pickle.steps.map(({ text, argument }) => [text, argument])];

function expectFaithful(text) {
  const document = parse(text);
  const excerpts = excerptsOf(document.feature);
  const lines = text.split('\n');
  const scenarios = scenariosOf(document, 'a.feature');
  for (const scenario of scenarios) {
    const alone = scenariosOf(parse(textOf(lines, excerpts.get(scenario.line))), 'a.feature');
    expect(alone.map(meaningOf), scenario.id).to.deep.equal([meaningOf(scenario)]);
  }
  return scenarios.length;
}

test('an excerpt holds one scenario, with the language, tags, backgrounds and rule that are its own', () => {
  const text = `# language: de
    @all
    Funktionalität: Alles
      Grundlage:
        Angenommen first
      @one
      # Between two tags
      @two
      Szenario: Plain
        Wenn a text
          """
          Szenario: Not one
          """
      @rule
      Regel: First
        Grundlage:
          Angenommen second
        Szenariogrundriss: Row <n>
          Wenn a table
            | <n> |
          @small
          Beispiele:
            | n |
            | 1 |
            # Between two rows
            | 2 |
          Beispiele: With no table
          @large
          Beispiele:
            | n  |
            | 30 |
      Regel: Second
        Szenario: Last
          Dann the end`;
  expect(expectFaithful(text)).to.equal(5);
});

test('every written scenario means in its excerpt what it means in its file', () => {
  const names = readdirSync(join(ROOT, 'features')).filter((name) => name.endsWith('.feature'));
  const sizes = names.map((name) => expectFaithful(readFileSync(join(ROOT, 'features', name), 'utf8')));
  expect(sizes.length).to.be.above(10);
});

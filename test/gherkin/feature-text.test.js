import { test } from 'node:test';

import { expect } from 'chai';
import fc from 'fast-check';

import { normaliseFeature } from '#support/gherkin/feature-text.js';

import { SAVINGS } from '../helpers/editors.js';
import { playOne } from '../helpers/in-process.js';
import { holds, textOf } from '../helpers/properties.js';

const anyText = textOf('a', ' ', '\t', '\u00A0', '\u200B', '\n', '"', "'", '\\', '|', '"""', '```', '#');
const spaces = fc.string({ unit: fc.constantFrom(' ', '\t', '\u00A0', '\u202F', '\u3000'), minLength: 1 });

test('lines keep their numbers, and only spaces change', () => {
  const visible = (text) => text.replaceAll(/[^\S\n]|\u200B/g, '');
  holds(anyText, (text) => expect(visible(normaliseFeature(text))).to.equal(visible(text)));
});

test('any spacing between words is one space, while quotes, cells and doc strings stay as they are', () => {
  holds(spaces, spaces, (outer, inner) => {
    const lines = (space) => [
      ['Given', 'a', 'prompt', `"b${inner}\\"${inner}c"`, 'or', `'d${inner}e'`].join(space),
      `| f${inner}g |\n"""\nh${inner}i\n"""`,
      `Then${space}more`,
    ];
    expect(normaliseFeature(lines(outer).join('\n'))).to.equal(lines(' ').join('\n'));
  });
});

const CLEAN = `@mine
Feature: Café
  Scenario Outline: Two slots agree
    Given the generated model "small"
    And <slots> slots
    And 4 max tokens to predict
    And a prompt:
      """
      Déjà
      vu
      """
    And a request to "/completion":
      """
      {"prompt":"Hello"}
      """
    When the requests are sent one after another
    Then all predictions are different

    Examples:
      | slots |
      | 2     |
`;

const TYPINGS = {
  tabs: (text) => text.replaceAll(/^ +/gm, (indent) => '\t'.repeat(indent.length / 2)),
  'doubled spaces': (text) => text.replaceAll(/(?<=\S) /g, '  '),
  'no-break spaces': (text) => text.replaceAll(' ', '\u00A0'),
  'trailing spaces': (text) => text.replaceAll(/(?<!Déjà|vu)\n/g, ' \t\n'),
  'no last line end': (text) => text.trimEnd(),
};

const essenceOf = ({ id, name, line, tags, status, plan, outputHash }) => ({
  id,
  name,
  line,
  tags,
  status,
  plan,
  outputHash,
});
const clean = essenceOf(await playOne(CLEAN));

for (const [way, change] of Object.entries({ ...SAVINGS, ...TYPINGS })) {
  test(`${way} gives the clean file's result`, async () => {
    expect(essenceOf(await playOne(change(CLEAN)))).to.deep.equal({ ...clean, status: 'passed' });
  });
}

test('Windows-1252 is refused at its line, with the fix', async () => {
  const error = await playOne(Buffer.from(CLEAN, 'latin1')).catch((thrown) => thrown);
  expect(error.message).to.match(/^my\.feature:2: .*save it as UTF-8/);
});

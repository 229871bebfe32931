import { test } from 'node:test';

import { expect } from 'chai';
import fc from 'fast-check';

import { JsonMistake, parseJsonText } from '#support/core/json-text.js';
import { LIMITS } from '#support/core/limits.js';

import { holds, textOf } from '../helpers/properties.js';

function mistakeIn(text) {
  try {
    parseJsonText(text);
    return undefined;
  } catch (error) {
    expect(error).to.be.instanceOf(JsonMistake);
    return error;
  }
}

test('JSON reads the same whatever space indents it, and strings are left alone', () => {
  const strings = textOf('"', '\\', '[', '}', '\u00A0', '\u200B', 'a');
  const values = fc.oneof(fc.jsonValue({ maxDepth: 4 }), fc.dictionary(strings, fc.array(strings)));
  holds(values, fc.constantFrom(' ', '\t', '\u00A0', '\u3000', '\u200B'), (value, indent) =>
    expect(JSON.stringify(parseJsonText(JSON.stringify(value, undefined, indent)))).to.equal(JSON.stringify(value)),
  );
});

test('any text is read, or refused with a line that it has', () => {
  holds(textOf('{', '}', '[', ']', '"', ':', ',', '1', 'a', '\n', '\\', 'true', '😀'), (text) =>
    expect(mistakeIn(text)?.line ?? 1).to.be.within(1, text.split('\n').length),
  );
});

test('a mistake is placed on its line', () => {
  const wrong = fc.constantFrom("'text'", 'True', 'NaN', '“curly”', '1 2', '// comment', '01', '😀', '"a\tb"');
  holds(wrong, fc.nat(8), (value, row) => {
    const rows = Array.from({ length: 9 }, (_, index) => `  "k${index}": ${index === row ? value : index}`);
    expect(mistakeIn(`{\n${rows.join(',\n')}\n}`).line).to.equal(row + 2);
  });
});

test('nesting is bounded before it can overflow the stack', () => {
  const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);
  expect(mistakeIn(nested(LIMITS.nesting))).to.equal(undefined);
  expect(mistakeIn(nested(1e6)).message).to.contain(`more than ${LIMITS.nesting} deep`);
  expect(mistakeIn(JSON.stringify(nested(1000)))).to.equal(undefined);
});

import { test } from 'node:test';

import { expect } from 'chai';
import fc from 'fast-check';

import { hashOf } from '#support/core/hash.js';
import { withChanges } from '#support/core/json.js';
import { jsonText, parseAsWritten } from '#support/core/written-json.js';

import { holds } from '../helpers/properties.js';

const NUMBERS = ['1', '1.0', '-0', '1e3', '1E+400', '0.10000000000000001', '12345678901234567890', '"1.0"', 'null'];
const { value: texts } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.array(tie('item')).map((items) => `[${items.join()}]`),
    tie('object'),
  ),
  item: fc.oneof({ maxDepth: 3 }, fc.constantFrom(...NUMBERS), tie('value')),
  object: fc
    .uniqueArray(fc.tuple(fc.constantFrom('b', 'a', '2024', '7', '__proto__', ''), tie('item')), {
      selector: ([key]) => key,
    })
    .map((entries) => `{${entries.map(([key, item]) => `"${key}":${item}`).join()}}`),
}));

test('any JSON comes out as it went in, and is plain data meanwhile', () => {
  holds(texts, (text) => {
    expect(jsonText(parseAsWritten(text))).to.equal(text);
    expect(JSON.stringify(parseAsWritten(text))).to.equal(JSON.stringify(JSON.parse(text)));
  });
});

test('a change leaves the other fields as they were written', () => {
  const body = parseAsWritten('{"top_p": 1.0, "9": 1.0, "seed": 12345678901234567890, "n": 2.0}');
  expect(jsonText(withChanges(body, { top_p: 0.5, n: null, more: 1 }))).to.equal(
    '{"top_p":0.5,"9":1.0,"seed":12345678901234567890,"more":1}',
  );
});

test('a hash sees every digit, and no spelling or order', () => {
  const hash = (text) => hashOf(parseAsWritten(text));
  expect(hash('[12345678901234567890]')).to.not.equal(hash('[12345678901234567891]'));
  expect(hash('{"b": 1.0, "1": [1e30]}')).to.equal(hashOf({ 1: [1e30], b: 1 }));
});

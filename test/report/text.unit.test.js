import { test } from 'node:test';

import { expect } from 'chai';
import fc from 'fast-check';

import { duration, printable } from '#support/report/text.js';

import { commandsIn } from './readers.js';
import { UNPRINTABLE } from './samples.js';

test('ordinary text in any script is left alone', () => {
  const text = 'std::vector über 日本語 🦙 a\\b';
  expect(printable(text)).to.equal(text);
});

test('what would act or hide is spelt out', () => {
  expect(printable('a\n\x1b[2J\u202e\ud800\u{e0041}')).to.equal('a\\n\\x1b[2J\\u202e\\ud800\\u{e0041}');
});

test('no text comes out as a workflow command, and a second pass changes nothing', () => {
  const pieces = [':', '::', '#', '[', 'error', ' ', '\t', '\n', '\r', '\u00a0', '\u200b', '\x85', '\\', '\ud83d'];
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...pieces) }), (text) => {
      const line = printable(text);
      expect(commandsIn(`  ${line}`)).to.deep.equal([]);
      expect(line).not.to.match(UNPRINTABLE);
      expect(printable(line)).to.equal(line);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test('a duration never shows sixty seconds', () => {
  expect([1234, 59_990, 119_600].map(duration)).to.deep.equal(['1.2 s', '1 min 0 s', '2 min 0 s']);
});

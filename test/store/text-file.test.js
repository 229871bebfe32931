import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';
import fc from 'fast-check';

import { readKnown } from '#support/store/known.js';
import { readBundle } from '#support/store/read.js';
import { decodeText, readText } from '#support/store/text-file.js';

import { SAVINGS } from '../helpers/editors.js';
import { refusalOf } from '../helpers/in-process.js';
import { scratch } from '../helpers/lockstep.js';
import { holds, textOf } from '../helpers/properties.js';

const fileOf = (content) => join(scratch({ 'a.json': content }), 'a.json');
const entry = { scenario: 'café/*', kind: 'drift', reason: 'Floats – as ever.' };
const listOf = (...known) => JSON.stringify({ format: 1, known }, undefined, 2);

test('text reads the same however it was saved', () => {
  const start = fc.constantFrom('#', '{', '\n', 'F', '\u00A0');
  holds(
    start,
    textOf('a', ' ', '\n', '\t', 'é', '模', '😀', '€'),
    fc.constantFrom(...Object.keys(SAVINGS)),
    (first, rest, way) => expect(decodeText(SAVINGS[way](first + rest))).to.equal(first + rest),
  );
});

test('any bytes give some text, with no carriage return', () => {
  holds(fc.uint8Array(), (bytes) => expect(decodeText(Buffer.from(bytes))).not.to.contain('\r'));
});

test('what is not UTF-8 is read as Windows-1252', () => {
  expect(decodeText(Buffer.from([0x63, 0xe9, 0x80, 0x93, 0xa0]))).to.equal('cé€“\u00A0');
});

test('a missing file, a folder and an endless file are each named', async () => {
  expect(await refusalOf(readText(join(scratch(), 'gone'), 10))).to.match(/gone: no such file/);
  expect(await refusalOf(readText(scratch(), 1e6))).to.contain('is a folder');
  expect(await refusalOf(readText('/dev/zero', 2 ** 20))).to.contain('limit of 1 MiB');
});

test('a known list survives every way of saving it', async () => {
  for (const [way, save] of Object.entries(SAVINGS)) {
    expect(await readKnown(fileOf(save(listOf(entry)))), way).to.deep.equal([entry]);
  }
});

for (const [name, content, message] of [
  ['an empty file', ' \n', /a\.json: is empty/],
  ['a trailing comma', '{\n"format": 1,\n}', /a\.json:3: .*trailing comma/],
  ['a later format', '{"format": 2}', /format 2.*Upgrade/],
  ['an unknown kind', listOf({ ...entry, kind: 'drfit' }), /known\[0\]\.kind: .*"drift"/],
  ['a blank reason', listOf({ ...entry, reason: ' ' }), /known\[0\]\.reason/],
  ['a misspelt key', listOf({ ...entry, scenaro: 'a' }), /scenaro/],
  ['a bare array', '[]', /is not a known list/],
]) {
  test(`${name} is refused as a known list`, async () => {
    expect(await refusalOf(readKnown(fileOf(content)))).to.match(message);
  });
}

test('a file of another of our formats is not taken for a bundle', async () => {
  expect(await refusalOf(readBundle(fileOf(listOf(entry))))).to.contain('is not a bundle');
});

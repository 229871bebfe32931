import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';

import { expect } from 'chai';
import fc from 'fast-check';

import { readKnown } from '#support/store/known.js';
import { readBundle } from '#support/store/read.js';
import { readText } from '#support/store/text-file.js';

import { SAVINGS } from '../helpers/editors.js';
import { scratch } from '../helpers/lockstep.js';
import { textOf } from '../helpers/properties.js';
import { refusalOf } from '../helpers/refusal.js';

const fileOf = (content) => join(scratch({ 'a.json': content }), 'a.json');
const entry = { scenario: 'café/*', kind: 'drift', reason: 'Floats – as ever.' };
const listOf = (...known) => JSON.stringify({ format: 1, known }, undefined, 2);

const textIn = (bytes) => readText(fileOf(bytes), 2 ** 20);

test('text reads the same however it was saved', async () => {
  for (const words of [
    '',
    ...fc.sample(textOf('a', ' ', '\n', '\t', 'é', '模', '😀', '€', '\u00A0'), { seed: 1, numRuns: 20 }),
  ]) {
    const text = `Feature: Mine\n  Scenario: One\n    Given a prompt "${words}"\n`;
    for (const [way, save] of Object.entries(SAVINGS)) expect(await textIn(save(text)), way).to.equal(text);
  }
});

test('any bytes give some text with no carriage return, or are refused as no text', async () => {
  for (const bytes of fc.sample(fc.uint8Array(), { seed: 1, numRuns: 150 })) {
    await textIn(Buffer.from([...bytes, 0x0d])).then(
      (text) => expect(text).not.to.contain('\r'),
      (error) => expect(error.message).to.match(/a\.json:\d+: .*save it as UTF-8/),
    );
  }
});

test('UTF-16 with no mark, or with half a character, is refused', async () => {
  const text = 'One\nTwo \ud83d\n';
  expect(await refusalOf(textIn(Buffer.from(text, 'utf16le')))).to.match(/a\.json:1: .*save it as UTF-8/);
  expect(await refusalOf(textIn(SAVINGS['UTF-16BE'](text)))).to.match(/a\.json:2: .*save it as UTF-8/);
});

test('the one odd character of a long file is read rightly or refused by its line, even at its end', async () => {
  const text = `${'# A line.\r'.repeat(50_000)}café`;
  expect((await textIn(Buffer.from(`\uFFFD${text}`))).slice(-4)).to.equal('café');
  const mixed = Buffer.concat([Buffer.from('\uFFFD'), Buffer.from(text, 'latin1')]);
  expect(await refusalOf(textIn(mixed))).to.match(/a\.json:50001: .*save it as UTF-8/);
});

test('a packed file is refused', async () => {
  expect(await refusalOf(textIn(gzipSync(listOf(entry))))).to.contain('is not a text file');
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

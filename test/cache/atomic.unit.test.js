import { mkdir, readFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { expect } from 'chai';
import { publishAtomically, writeAtomically } from '#support/cache/atomic.js';
import { refusalOf } from '../helpers/refusal.js';
import { filesIn, temporaryFolder } from './stand-ins.js';

test('a file is written with its folders and its mode', async (context) => {
  const path = join(await temporaryFolder(context), 'a', 'b', 'x'.repeat(255));
  await writeAtomically(path, 'text', 0o700);
  expect(await readFile(path, 'utf8')).to.equal('text');
  expect((await stat(path)).mode & 0o777).to.equal(0o700);
});

test('writers that race leave one whole file', async (context) => {
  const folder = await temporaryFolder(context);
  const contents = ['a', 'b', 'c', 'd'].map((letter) => letter.repeat(2_000_000));
  await Promise.all(contents.map((content) => writeAtomically(join(folder, 'file'), content)));
  expect(contents.includes(await readFile(join(folder, 'file'), 'utf8'))).to.equal(true);
  expect(await filesIn(folder)).to.deep.equal(['file']);
});

for (const [code, cause] of Object.entries({ ENOSPC: 'disk is full', EROFS: 'read-only', EACCES: 'permission' })) {
  test(`${code} half-way is explained, and leaves the old file alone`, async (context) => {
    const folder = await temporaryFolder(context);
    const path = join(folder, 'file');
    await writeFile(path, 'old');
    const writing = publishAtomically(path, async (temporary) => {
      await writeFile(temporary, 'ne');
      throw Object.assign(new Error(code), { code });
    });
    expect(await refusalOf(writing))
      .to.include(path)
      .and.include(cause);
    expect(await readFile(path, 'utf8')).to.equal('old');
    expect(await filesIn(folder)).to.deep.equal(['file']);
  });
}

test('a file or a folder in the way is explained', async (context) => {
  const folder = await temporaryFolder(context);
  await writeFile(join(folder, 'file'), '');
  await mkdir(join(folder, 'folder'));
  expect(await refusalOf(writeAtomically(join(folder, 'file', 'a'), ''))).to.include('is a file');
  expect(await refusalOf(writeAtomically(join(folder, 'file', 'a', 'b'), ''))).to.include('is a file');
  expect(await refusalOf(writeAtomically(join(folder, 'folder'), ''))).to.include('a folder has that name');
  expect(await filesIn(folder)).to.deep.equal(['file']);
});

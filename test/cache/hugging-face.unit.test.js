import { readFile, truncate } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { test } from 'node:test';
import { expect } from 'chai';
import { huggingFaceFile } from '#support/cache/hugging-face.js';
import { refusalOf } from '../helpers/refusal.js';
import { filesIn, serving, standInHost, temporaryFolder } from './stand-ins.js';

const ROOT = '/owner/name/resolve/main';

async function setUp(context, answer, env = {}) {
  const hub = await standInHost(context, answer);
  const notes = [];
  const options = {
    cacheDir: await temporaryFolder(context),
    env: { HF_ENDPOINT: `${hub.url}/`, ...env },
    notify: (note) => notes.push(note),
  };
  return { hub, notes, options, get: (file) => huggingFaceFile('owner/name', file, options) };
}

test('a file is downloaded once, and again if it has been cut short', async (context) => {
  const { hub, notes, get } = await setUp(context, serving({ [`${ROOT}/sub/a%20%23b.gguf`]: 'GGUF content' }));
  const [path, same] = await Promise.all([get('sub/a #b.gguf'), get('sub/a #b.gguf')]);
  expect([same, await get('sub/a #b.gguf')]).to.deep.equal([path, path]);
  expect(hub.requests).to.have.length(1);
  expect(notes).to.deep.equal([`Downloading sub/a #b.gguf from owner/name at ${hub.url}`]);

  await truncate(path, 6);
  expect(await readFile(await get('sub/a #b.gguf'), 'utf8')).to.equal('GGUF content');
});

test('a split model comes whole, and a second try fetches only what is missing', async (context) => {
  const parts = [1, 2, 3].map((part) => `m-0000${part}-of-00003.gguf`);
  const files = { [`${ROOT}/${parts[0]}`]: 'GGUF1', [`${ROOT}/${parts[1]}`]: 'GGUF2' };
  const { hub, get } = await setUp(context, serving(files));
  expect(await refusalOf(get(parts[0]))).to.include(parts[2]);

  files[`${ROOT}/${parts[2]}`] = 'GGUF3';
  const path = await get(parts[1]);
  expect(basename(path)).to.equal(parts[0]);
  expect(await filesIn(dirname(path))).to.include.members(parts);
  expect(hub.requests).to.have.length(4);
});

test('the token follows a redirect within the hub, and not out of it', async (context) => {
  const storage = await standInHost(context, serving({ '/blob?signed': 'GGUF content' }));
  const redirect = (request, response) =>
    response.writeHead(302, { location: request.url === '/moved' ? `${storage.url}/blob?signed` : '/moved' }).end();
  const { hub, get } = await setUp(context, redirect, { HF_TOKEN: 'token\n' });
  expect(await readFile(await get('m.gguf'), 'utf8')).to.equal('GGUF content');
  expect(hub.requests.map(({ headers }) => headers.authorization)).to.deep.equal(['Bearer token', 'Bearer token']);
  expect(storage.requests[0].headers).not.to.have.property('authorization');
});

const ADVICE = { 401: 'set HF_TOKEN', 403: 'terms', 404: 'no such file', 503: 'again later', 200: 'not a GGUF file' };
for (const [status, advice] of Object.entries(ADVICE)) {
  test(`a web page with status ${status} is explained, and not kept`, async (context) => {
    const { options, get } = await setUp(context, (_, response) => response.writeHead(Number(status)).end('<html>'));
    expect(await refusalOf(get('m.gguf')))
      .to.include(`${ROOT}/m.gguf`)
      .and.include(advice);
    expect(await filesIn(options.cacheDir)).to.deep.equal([]);
  });
}

test('names that would leave the cache or the repository are refused unsent', async (context) => {
  const { hub, options, get } = await setUp(context, serving({}));
  for (const repo of ['', '..', '../x', 'a/..', '/a', 'a/b/c', 'a/b?c', 'a\\b', 'a/b\n']) {
    expect(await refusalOf(huggingFaceFile(repo, 'm.gguf', options))).to.include('owner/name');
  }
  for (const file of ['', '..', '../m', 'a/../../m', '/m', 'a//m', 'a/', '..\\m', 'C:m', 'm\0', '\ud800']) {
    expect(await refusalOf(get(file))).to.include('is not a file inside');
  }
  for (const file of ['m-00000-of-00000.gguf', 'm-00003-of-00002.gguf', 'm-00001-of-99999.gguf']) {
    expect(await refusalOf(get(file))).to.include('no such part');
  }
  expect(hub.requests).to.deep.equal([]);
});

test('an endpoint that is no address is named', async (context) => {
  const { get } = await setUp(context, serving({}), { HF_ENDPOINT: 'not an address' });
  expect(await refusalOf(get('m.gguf'))).to.include('HF_ENDPOINT');
});

import { once } from 'node:events';
import { readFile, utimes, writeFile } from 'node:fs/promises';
import { connect } from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';
import { expect } from 'chai';
import { download } from '#support/cache/download.js';
import { refusalOf } from '../helpers/refusal.js';
import { filesIn, serving, standInHost, temporaryFolder } from './stand-ins.js';

const FAULTS = {
  'a connection cut half-way': [
    (_, response) => response.writeHead(200, { 'content-length': 100 }).write('half', () => response.destroy()),
    'the download failed',
  ],
  'a file shorter than announced': [
    (_, response) => response.writeHead(200, { 'x-linked-size': 9 }).end('half'),
    '4 of 9 bytes',
  ],
  'a host that never answers': [() => undefined, 'stopped sending'],
  'a host that stalls': [(_, response) => response.write('half'), 'stopped sending'],
  'a loop of redirects': [(_, response) => response.writeHead(302, { location: '/again' }).end(), 'Redirect loop'],
  'endless redirects': [({ url }, response) => response.writeHead(302, { location: `${url}x` }).end(), 'status 302'],
  'a redirect out of HTTP': [(_, response) => response.writeHead(302, { location: 'data:,text' }).end(), 'not secure'],
  'a part of the file': [(_, response) => response.writeHead(206).end('half'), 'status 206'],
};

for (const [fault, [answer, cause]] of Object.entries(FAULTS)) {
  test(`${fault} is explained, and leaves nothing`, async (context) => {
    const folder = await temporaryFolder(context);
    const host = await standInHost(context, answer);
    const idleTimeoutMs = cause === 'stopped sending' ? 50 : undefined;
    const message = await refusalOf(
      download(new URL(`${host.url}/file?secret`), join(folder, 'file'), { env: {}, idleTimeoutMs }),
    );
    expect(message).to.include(`${host.url}/file: `).and.include(cause);
    expect(await filesIn(folder)).to.deep.equal([]);
  });
}

test('a host that hangs up is explained', async (context) => {
  const host = await standInHost(context, (request) => request.socket.destroy());
  const path = join(await temporaryFolder(context), 'file');
  expect(await refusalOf(download(new URL(host.url), path, { env: {} }))).to.include('Check the network');
});

test('the proxy variables are honoured', async (context) => {
  const path = join(await temporaryFolder(context), 'file');
  const host = await standInHost(context, serving({ '/file': 'content' }));
  const proxy = await standInHost(context, serving({ [`${host.url}/file`]: 'content' }));
  let connections = 0;
  proxy.server.on('connection', () => connections++);
  proxy.server.on('connect', async (_, client) => {
    const upstream = connect(host.server.address().port, '127.0.0.1');
    await once(upstream, 'connect');
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    client
      .on('error', () => upstream.destroy())
      .pipe(upstream)
      .pipe(client);
  });
  const url = new URL(`${host.url}/file`);

  await download(url, path, { env: { HTTP_PROXY: proxy.url, NO_PROXY: '127.0.0.1' } });
  expect(connections).to.equal(0);
  await download(url, path, { env: { http_proxy: new URL(proxy.url).host } });
  expect(connections).to.equal(1);
  expect(await readFile(path, 'utf8')).to.equal('content');
  expect(await refusalOf(download(url, path, { env: { HTTP_PROXY: 'not a proxy' } }))).to.include('HTTP_PROXY');
});

test('what a killed download left is removed once it is old, and nothing else is', async (context) => {
  const folder = await temporaryFolder(context);
  const [old, young] = ['0', '1'].map((digit) => `.lockstep-${digit.repeat(16)}.tmp`);
  for (const name of [old, young, 'other']) await writeFile(join(folder, name), '');
  for (const name of [old, 'other']) await utimes(join(folder, name), 0, 0);
  const host = await standInHost(context, serving({ '/': 'content' }));
  await download(new URL(host.url), join(folder, 'file'), { env: {} });
  expect(await filesIn(folder)).to.have.members([young, 'other', 'file']);
});

import { once } from 'node:events';
import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Its name holds a space and non-ASCII letters, so that every test also tries those. */
export async function temporaryFolder(context) {
  const folder = await mkdtemp(join(tmpdir(), 'lockstep café 模型 '));
  context.after(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

export async function filesIn(folder) {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  return entries.filter((entry) => entry.isFile()).map((entry) => entry.name);
}

/** A loopback host that records its requests. */
export async function standInHost(context, answer) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request);
    answer(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  context.after(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests, server };
}

/** Answers from a table of paths, and with 404 otherwise. */
export function serving(files) {
  return (request, response) => response.writeHead(request.url in files ? 200 : 404).end(files[request.url]);
}

// Real servers that are already running when Lockstep is called, each on a free loopback port.
import { createServer } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

import { execa } from 'execa';

import { reservePort } from '#support/backends/shared/port.js';

import { plainEnv, scratch, serverPath } from './lockstep.js';
import { modelPath } from './models.js';
import { onPath } from './programs.js';

const START_MS = 60_000;

/** With `model: null` it is a router. */
export async function startLlama({ build, model = 'default', flags = [] } = {}) {
  const [file, path, { number }] = await Promise.all([serverPath(build), model && modelPath(model), reservePort()]);
  const args = [...(path ? ['-m', path] : []), '-t', '1', '--host', '127.0.0.1', '--port', String(number), ...flags];
  return started(file, args, {}, `http://127.0.0.1:${number}`, '/health');
}

const ollamaPath = process.env.OLLAMA_BIN_PATH || onPath(['ollama']);
/** For a test's `skip` option. */
export const withoutOllama =
  !ollamaPath &&
  process.env.LOCKSTEP_TEST_ALL !== '1' &&
  'Ollama is not installed. Put it on PATH, or name it in OLLAMA_BIN_PATH.';

/** An Ollama with a home of its own, which serves a generated model as "tiny". */
export async function startOllama(parallel, model = 'default', more = '') {
  if (!ollamaPath) throw new Error('LOCKSTEP_TEST_ALL=1 needs Ollama. Put it on PATH, or name it in OLLAMA_BIN_PATH.');
  const home = scratch({ Modelfile: `FROM ${await modelPath(model)}\nPARAMETER num_thread 1\n${more}` });
  const host = `127.0.0.1:${(await reservePort()).number}`;
  const env = {
    HOME: home,
    OLLAMA_HOST: host,
    OLLAMA_MODELS: join(home, 'models'),
    OLLAMA_NO_CLOUD: '1',
    OLLAMA_NUM_PARALLEL: String(parallel),
  };
  const server = await started(ollamaPath, ['serve'], env, `http://${host}`, '/api/version');
  try {
    await execa(ollamaPath, ['create', 'tiny', '-f', join(home, 'Modelfile')], { env });
  } catch (error) {
    await server.stop();
    throw error;
  }
  return server;
}

/** `answer` gets each call's path, JSON body and headers, and returns `{ status, body }`. `calls` lists them all. */
export async function startStandIn(answer) {
  const calls = [];
  const serve = async (incoming, outgoing) => {
    const text = String(await buffer(incoming));
    const call = {
      path: incoming.url,
      text,
      body: text.startsWith('{') ? JSON.parse(text) : undefined,
      headers: incoming.headers,
    };
    calls.push(call);
    const { status = 200, body = '', type = 'application/json' } = await answer(call);
    outgoing.writeHead(status, { 'content-type': type }).end(typeof body === 'string' ? body : JSON.stringify(body));
  };
  const server = createServer((incoming, outgoing) => void serve(incoming, outgoing).catch(() => outgoing.destroy()));
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const stop = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}`, calls, stop };
}

/** Passes a stand-in's call on to a real server. */
export async function forward(url, { path, text }) {
  const response = await fetch(url + path, {
    headers: { connection: 'close' },
    ...(text && { method: 'POST', body: text }),
  });
  return { status: response.status, body: await response.text(), type: response.headers.get('content-type') };
}

async function started(file, args, env, url, healthPath) {
  const child = execa(file, args, { env: { ...plainEnv, ...env }, extendEnv: false, stdio: 'ignore', reject: false });
  // Ollama ends its runner only if it is asked to stop, and not if it is killed.
  const stop = async () => {
    child.kill('SIGTERM');
    await child;
  };
  for (const deadline = Date.now() + START_MS; Date.now() < deadline && child.exitCode === null; await sleep(20)) {
    if ((await forward(url, { path: healthPath }).catch(() => {}))?.status === 200) return { url, stop };
  }
  await stop();
  throw new Error(`${file} ${args.join(' ')} did not start.`);
}

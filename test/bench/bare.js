// The baseline: makes the launches and sends the requests of a script file, one launch at a time, and checks nothing.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const LISTENING = 'server is listening on';
const SILENCE_MS = 200;

const { server, launches } = JSON.parse(readFileSync(process.argv[2], 'utf8'));
const folder = mkdtempSync(join(tmpdir(), 'lockstep-bench-'));
const env = { ...process.env, GGML_NO_BACKTRACE: '1' };

for (const { args, waves } of launches) {
  const port = args[args.indexOf('--port') + 1];
  const local = args.map((arg, index) => (args[index - 1] === '--slot-save-path' ? `${folder}/` : arg));
  const child = spawn(server, local, { stdio: ['ignore', 'ignore', 'pipe'], env });
  const exited = once(child, 'exit');
  const listens = new Promise((resolve) =>
    child.stderr.on('data', (text) => text.includes(LISTENING) && resolve(true)),
  );
  // A few scenarios silence the log.
  while (!(await Promise.race([listens, exited, sleep(SILENCE_MS, false, { ref: false })])))
    if ((await send(port, { path: '/health' })) === 200) break;
  for (const wave of waves) await Promise.all(wave.map((call) => send(port, call)));
  child.kill('SIGKILL');
  await exited;
}
rmSync(folder, { recursive: true });

function send(port, { path, body, cancelled, leavesAfter = 30 }) {
  return new Promise((resolve) => {
    const options = { host: '127.0.0.1', port, path, method: body === undefined ? 'GET' : 'POST', agent: false };
    const sent = request({ ...options, signal: AbortSignal.timeout(1000 * leavesAfter) }, (reply) => {
      reply.on('data', () => cancelled && sent.destroy());
      reply.on('close', () => resolve(reply.statusCode));
    });
    sent.on('error', () => resolve(0)).end(typeof body === 'object' ? JSON.stringify(body) : body);
  });
}

// Stands where llama-server would, starts the real one behind itself, and plants one fault in its completions.
import { spawn } from 'node:child_process';
import { createServer, request as forward } from 'node:http';
import { buffer } from 'node:stream/consumers';

import { FAULTS } from './planted-faults.js';

const [real, planted, log, ...args] = process.argv.slice(2);
const valueOf = (flag) => (args.includes(flag) ? args[args.lastIndexOf(flag) + 1] : undefined);
const [name, when] = (valueOf('--alias') ?? planted).split('@');
const fault = FAULTS[name];

const server = spawn(real, args.with(args.lastIndexOf('--port') + 1, '0'), { stdio: ['ignore', 'ignore', 'pipe'] });
server.on('close', (code, signal) => (signal ? process.kill(process.pid, signal) : process.exit(code)));
if (log === 'logging') server.stderr.pipe(process.stderr);
const port = await new Promise((resolve) => {
  let text = '';
  server.stderr.on('data', function read(chunk) {
    const found = /listening on http:\/\/127\.0\.0\.1:(\d+)\s/.exec((text += String(chunk)));
    if (!found) return;
    server.stderr.off('data', read);
    resolve(found[1]);
  });
});

const inFlight = new Set();
createServer((incoming, outgoing) => void serve(incoming, outgoing).catch(() => outgoing.destroy())).listen(
  Number(valueOf('--port')),
  '127.0.0.1',
);

async function serve(incoming, outgoing) {
  const sent = await buffer(incoming);
  if (fault.refuses?.test(incoming.url))
    return outgoing.writeHead(501).end('{"error":{"message":"Not with this model"}}');
  if (!/completions?$/.test(incoming.url)) return relay(outgoing, await ask(incoming, sent));

  const call = { body: JSON.parse(String(sent)), ahead: inFlight.size, neighbours: [...inFlight], outgoing, server };
  for (const other of inFlight) other.neighbours.push(call);
  inFlight.add(call);
  const applies = () => when !== 'company' || call.neighbours.length > 0;
  call.asked = structuredClone(call.body);
  if (applies()) fault.request?.(call);
  call.reply = ask(incoming, JSON.stringify(call.body));
  const reply = await call.reply;
  inFlight.delete(call);
  if (!applies()) return relay(outgoing, reply);
  if (fault.deliver) return fault.deliver(call, reply);
  if (!fault.edit || reply.status !== 200) return relay(outgoing, reply);
  const answer = JSON.parse(reply.text);
  return relay(outgoing, { ...reply, text: JSON.stringify((await fault.edit(answer, call)) ?? answer) });
}

function ask({ method, url: path, headers: { authorization = '' } }, body) {
  return new Promise((resolve, reject) => {
    const headers = { 'content-type': 'application/json', authorization };
    const answered = (response) => {
      const head = { status: response.statusCode, type: response.headers['content-type'] ?? 'text/plain' };
      buffer(response).then((bytes) => resolve({ ...head, text: String(bytes) }), reject);
    };
    forward({ host: '127.0.0.1', port, method, path, headers, agent: false }, answered).on('error', reject).end(body);
  });
}

function relay(outgoing, { status, type, text }) {
  outgoing.writeHead(status, { 'content-type': type }).end(text);
}

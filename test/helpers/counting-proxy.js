// Stands in front of every server that one command launches, numbers their calls, and plants faults at chosen ones.
// It lives in the test's process, since a proxy for each launch would cost more than the launch does.
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { createServer as createSocketServer } from 'node:net';
import { createInterface } from 'node:readline';
import { buffer } from 'node:stream/consumers';

import { reservePort } from '#support/backends/shared/port.js';

import { lockstep } from './lockstep.js';
import { wrapper } from './wrappers.js';

export const LAST_WORDS = 'GGML_ASSERT(planted) failed';
/** The signal and the last words of each way to die. */
const DEATHS = { death: `ABRT ${LAST_WORDS}`, kill: 'KILL', segfault: 'SEGV' };

/** A program to give as --server. It tells the proxy of itself, and becomes the real server on the port that it is given. */
export function proxiedServer(name, flags = '') {
  return wrapper(`exec 9<>"/dev/tcp/127.0.0.1/$PROXY_PORT"
echo "$$ ${name} $*" >&9
read -r port <&9
(read -r signal words <&9 && echo "$words" >&2 && kill -"$signal" $$) &
exec "$real" "$@" ${flags} --port "$port"`);
}

/**
 * `choose` gets each call and its number, may change its `body`, and returns the fault to plant, if any: a death, "500",
 * "cut" or "token". `calls` lists them in their order, and `env` leads a proxied server to this proxy.
 */
async function startProxy(choose = () => {}) {
  const calls = [];
  const strike = (call) => choose(call, calls.push(call) - 1);
  const switchboard = createSocketServer((socket) => void front(socket, strike)).listen(0, '127.0.0.1');
  await once(switchboard, 'listening');
  return { calls, env: { PROXY_PORT: String(switchboard.address().port) }, stop: () => switchboard.close() };
}

/** Runs the command line behind such a proxy. */
export async function behindProxy(choose, args, options = {}) {
  const { calls, env, stop } = await startProxy(choose);
  return { ...(await lockstep(args, { ...options, env: { ...options.env, ...env } }).finally(stop)), calls };
}

/** Plants a fault at the first call that fits, and at no other. */
export function onlyOnce(fault, fits) {
  let struck = false;
  return (call, place) => (!struck && (struck = Boolean(fits(call, place))) ? fault : undefined);
}

/** The socket stays open for as long as its server lives. */
async function front(socket, strike) {
  const closed = new Promise((resolve) => socket.on('error', () => {}).on('close', resolve));
  const [line] = await once(createInterface(socket), 'line');
  const [pid, server, ...args] = line.split(' ');
  const inner = await reservePort();
  const launch = { server, args: args.join(' '), pid: Number(pid), port: inner.number };
  const outer = createServer((...call) => void serve(launch, strike, socket, ...call).catch(() => call[1].destroy()));
  outer.on('error', () => socket.destroy());
  outer.listen(Number(args.at(-1)), '127.0.0.1', () => socket.write(`${inner.number}\n`));
  await closed;
  outer.close().closeAllConnections();
  inner.release();
}

async function serve(launch, strike, socket, incoming, outgoing) {
  const call = { ...launch, route: incoming.url, body: String(await buffer(incoming)) };
  const ask = () => forward(launch.port, incoming, call.body, outgoing);
  // How often a server is asked while it loads is chance, so only the call that finds it ready counts.
  const early = incoming.url === '/health' ? await ask() : undefined;
  const fault = early && early.status !== 200 ? undefined : strike(call);
  if (fault in DEATHS) return void socket.write(`${DEATHS[fault]}\n`);
  if (fault === '500') return void outgoing.writeHead(500).end('{"error":{"code":500,"message":"Planted"}}');
  const { status, headers, text } = early ?? (await ask());
  outgoing.writeHead(status, headers);
  if (fault === 'cut') outgoing.write(text.slice(0, text.length / 2), () => outgoing.destroy());
  else outgoing.end(fault === 'token' ? withOtherToken(text) : text);
}

async function forward(port, { method, url: path }, body, outgoing) {
  const onward = request({ host: '127.0.0.1', port, method, path, agent: false }).end(body);
  outgoing.on('close', () => onward.on('error', () => {}).destroy());
  const [reply] = await once(onward, 'response');
  const headers = { 'content-type': reply.headers['content-type'] ?? 'text/plain' };
  return { status: reply.statusCode, headers, text: String(await buffer(reply)) };
}

/** The last token of a native reply becomes another, in its text, its ids and its probabilities alike. */
function withOtherToken(text) {
  const reply = JSON.parse(text);
  const answer = [reply].flat().at(-1);
  const step = answer.completion_probabilities?.at(-1);
  const other = (step?.top_logprobs ?? step?.top_probs)?.findLast(({ id }) => id !== step.id);
  answer.content = other ? answer.content.slice(0, -step.token.length) + other.token : `${answer.content} zo`;
  if (other) Object.assign(step, other);
  answer.tokens &&= answer.tokens.map((id, place, { length }) => (place === length - 1 ? (other?.id ?? 0) : id));
  return JSON.stringify(reply);
}

// Numbers the calls to every server that one command launches, and plants faults at chosen ones.
import { once } from 'node:events';
import { request } from 'node:http';
import { buffer } from 'node:stream/consumers';

import { behindSwitchboard } from './switchboard.js';

export const LAST_WORDS = 'GGML_ASSERT(planted) failed';
/** The signal and the last words of each way to die. */
const DEATHS = { death: `ABRT ${LAST_WORDS}`, kill: 'KILL', segfault: 'SEGV' };

/**
 * Runs the command line. `choose` gets each call and its number, may change its `body`, and returns the fault to plant,
 * if any: a death, "500", "cut" or "token". The result's `calls` lists them in their order.
 */
export async function behindProxy(choose, args, options) {
  const calls = [];
  const strike = (call) => {
    const place = calls.push(call) - 1;
    return choose?.(call, place);
  };
  return { ...(await behindSwitchboard((...call) => serve(strike, ...call), args, options)), calls };
}

/** Plants a fault at the first call that fits, and at no other. */
export function onlyOnce(fault, fits) {
  let struck = false;
  return (call, place) => (!struck && (struck = Boolean(fits(call, place))) ? fault : undefined);
}

async function serve(strike, launch, socket, incoming, outgoing) {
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

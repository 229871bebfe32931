// Runs shipped scenarios on a real server from which one thing has been taken away.
import { once } from 'node:events';
import { request } from 'node:http';
import { text as textOf } from 'node:stream/consumers';

import { isObject, parseJson } from '#support/core/json.js';

import { named } from '../helpers/lockstep.js';
import { behindSwitchboard, proxiedServer } from '../helpers/switchboard.js';

/** The ids of those that still pass. */
export async function passingWithout(thing, ids) {
  const server = await proxiedServer('server', thing.flags, thing.first);
  const args = ['run', '--strict', '--server', server, ...(thing.args ?? []), ...named(ids)];
  const { scenarios, all } = await behindSwitchboard((...call) => serve(thing, ...call), args);
  if (scenarios?.length !== ids.length) throw new Error(all);
  return scenarios.filter(({ status }) => status === 'passed').map(({ id }) => id);
}

async function serve(thing, launch, _socket, incoming, outgoing) {
  const { method, url: path } = incoming;
  const { 'content-length': _length, ...headers } = incoming.headers;
  const sent = await textOf(incoming);
  const body = thing.body && isObject(parseJson(sent)) ? JSON.stringify(thing.body(JSON.parse(sent))) : sent;
  const onward = request({ host: '127.0.0.1', port: launch.port, method, path, headers, agent: false }).end(body);
  if (!thing.staysOn) outgoing.on('close', () => onward.on('error', () => {}).destroy());
  const [reply] = await once(onward, 'response');
  outgoing.writeHead(reply.statusCode, { 'content-type': reply.headers['content-type'] ?? 'text/plain' });
  if (thing.reply && method === 'GET') return void outgoing.end(thing.reply(await textOf(reply), launch));
  for await (const chunk of reply) outgoing.write(chunk);
  outgoing.end();
}

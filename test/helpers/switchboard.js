// Stands in front of every server that one command launches. It lives in the test's process, since a proxy for each
// launch would cost more than the launch does.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createSocketServer } from 'node:net';
import { createInterface } from 'node:readline';

import { reservePort } from '#support/backends/shared/port.js';

import { lockstep } from './lockstep.js';
import { wrapper } from './wrappers.js';

/**
 * A program to give as --server. It tells the proxy of itself, and becomes the real server on the port that it is given.
 * `first` is a line of bash that may change its arguments.
 */
export function proxiedServer(name, flags = '', first = '') {
  return wrapper(`exec 9<>"/dev/tcp/127.0.0.1/$PROXY_PORT"
echo "$$ ${name} $*" >&9
read -r port <&9
(read -r signal words <&9 && echo "$words" >&2 && kill -"$signal" $$) &
${first}
exec "$real" "$@" ${flags} --port "$port"`);
}

/** Runs the command line. `serve` gets each call with its launch, and with the socket on which that takes a signal. */
export async function behindSwitchboard(serve, args, options = {}) {
  const switchboard = createSocketServer((socket) => void front(socket, serve)).listen(0, '127.0.0.1');
  await once(switchboard, 'listening');
  const env = { ...options.env, PROXY_PORT: String(switchboard.address().port) };
  return lockstep(args, { ...options, env }).finally(() => switchboard.close());
}

/** The socket stays open for as long as its server lives. */
async function front(socket, serve) {
  const closed = new Promise((resolve) => socket.on('error', () => {}).on('close', resolve));
  const [line] = await once(createInterface(socket), 'line');
  const [pid, server, ...args] = line.split(' ');
  const inner = await reservePort();
  const launch = { server, args: args.join(' '), pid: Number(pid), port: inner.number };
  const outer = createServer((...call) => void serve(launch, socket, ...call).catch(() => call[1].destroy()));
  outer.on('error', () => socket.destroy());
  outer.listen(Number(args.at(-1)), '127.0.0.1', () => socket.write(`${inner.number}\n`));
  await closed;
  outer.close().closeAllConnections();
  inner.release();
}

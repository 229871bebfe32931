import { randomInt } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:net';

import { SetupError } from '../../core/errors.js';

/** Below the ports that systems hand to outgoing connections, so that none of those can take ours. */
const FIRST_PORT = 15_000;
const PORT_COUNT = 17_000;
const ATTEMPTS = 200;

let next = randomInt(PORT_COUNT);

/**
 * If a server cannot bind a port that looked free, another run's closed connections linger on these ports, so the
 * search jumps ahead.
 */
export function moveToOtherPorts(): void {
  next = randomInt(PORT_COUNT);
}

export interface Port {
  number: number;
  release(): void;
}

/**
 * Many builds will share a port with another llama-server, and split the connections. So the UDP port of the same
 * number is held as a lock against other runs, for as long as the server lives. Old builds cannot report port 0.
 */
export async function reservePort(): Promise<Port> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const number = FIRST_PORT + (next++ % PORT_COUNT);
    const lock = createSocket('udp4').unref();
    try {
      await once(lock.bind({ port: number, address: '127.0.0.1', exclusive: true }), 'listening');
      const trial = createServer().listen({ port: number, host: '127.0.0.1', exclusive: true });
      await once(trial, 'listening');
      await once(trial.close(), 'close');
      return { number, release: () => lock.close() };
    } catch {
      lock.close();
    }
  }
  throw new SetupError(`127.0.0.1: ${ATTEMPTS} ports in a row could not be bound. Check that loopback is up.`);
}

/**
 * Whether Linux lists a socket on the port. A closed connection that lingers there keeps older builds from binding it,
 * though Node can. The list takes too long to read before every launch.
 */
export async function isOccupied({ number }: Port): Promise<boolean> {
  const sockets = await readFile('/proc/net/tcp', 'utf8').catch(() => '');
  return new RegExp(`^ *\\d+: \\w+:${number.toString(16)} `, 'im').test(sockets);
}

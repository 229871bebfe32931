import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';

import { joinWords } from '#support/core/shell.js';

import { SMALL } from '../helpers/features.js';
import { expectOutcome, playOne } from '../helpers/in-process.js';
import { scenario } from '../helpers/lockstep.js';
import { wrapper } from '../helpers/wrappers.js';

const ONE = scenario(SMALL, 'And a prompt "Hello"', 'When the request is sent', 'Then every reply is whole');
const NOTE_PORT = 'port=${!#}; echo $port >>"$here/ports"';
const portsOf = (server) =>
  readFileSync(join(dirname(server), 'ports'), 'utf8')
    .trim()
    .split('\n');
const node = (program) => `${joinWords([process.execPath, '-e', program])} $port`;

/** Closes a connection from the listening side, which leaves it lingering on the port as a newer build's does. */
const LINGER = node(`const net = require('net'), port = process.argv[1];
  const server = net.createServer((socket) => { socket.destroy(); server.close(); });
  server.listen(port, '127.0.0.1', () => net.connect(port, '127.0.0.1').resume());`);

test(
  'an old build that cannot bind gets another port, though its log does not say why it ended',
  { skip: process.platform !== 'linux' && 'only Linux lists its sockets in a file' },
  async () => {
    const server = await wrapper(
      `${NOTE_PORT}
    if mkdir "$here/tried" 2>/dev/null; then ${LINGER}; exec "$real" "$@" >/dev/null 2>&1; fi
    exec "$real" "$@"`,
      { build: 'b5649' },
    );
    const result = await playOne(ONE, { server });
    expectOutcome(result, 'passed');
    expect(result.history.launches[0].args).to.include(portsOf(server)[1]).and.not.include(portsOf(server)[0]);
  },
);

test('a server that ends after it has answered is not launched again, though its own connection lingers', async () => {
  const server = await wrapper(`${NOTE_PORT}
    exec ${node(`require('http').createServer((request, reply) => {
      reply.writeHead(503).end();
      setTimeout(() => process.exit(1), 200);
    }).listen(process.argv[1], '127.0.0.1');`)}`);
  expectOutcome(await playOne(ONE, { server }), 'error');
  expect(portsOf(server)).to.have.length(1);
});

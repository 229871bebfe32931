// A proxy on loopback for one server. It adds no key of its own, and passes on every byte as it comes.
import { once } from 'node:events';
// oxlint-disable-next-line lockstep/layers -- undici has no server
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';

import { getStreamAsBuffer } from 'get-stream';
import { Client } from 'undici';

import { codeOf, messageOf, SetupError } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import { CLIENT_OPTIONS, type Endpoint } from '../shared/http.js';

const LOOPBACK = '127.0.0.1';
/** A web page can point a name of its own at loopback, and must not reach the server that way. */
const LOCAL_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;
/** These describe one connection, and not the message. */
const OF_THE_HOP = /^(host|connection|keep-alive|transfer-encoding|te|trailer|upgrade|expect|proxy-.*)$/;

export interface RelayedRequest {
  method: string;
  path: string;
  headers: IncomingHttpHeaders;
  body: Buffer;
}

export interface Watcher {
  /** The request is passed on once this has ended. */
  onRequest: (request: RelayedRequest) => Promise<void>;
  onFailure: (problem: string) => void;
}

/** With port 0, it takes a free one. */
export async function startRelay(
  endpoint: Endpoint,
  port: number,
  watcher: Watcher,
): Promise<{ url: string; stop: () => void }> {
  const server = createServer({ requestTimeout: 0 }, (incoming, outgoing) => {
    const leaving = new AbortController();
    outgoing.on('close', () => leaving.abort());
    pass(endpoint, incoming, outgoing, watcher, leaving.signal).catch((error: unknown) => {
      if (leaving.signal.aborted) return;
      const problem = `A request could not be passed on to ${endpoint.origin}: ${codeOf(error) ?? messageOf(error)}. Check that the server is running there.`;
      watcher.onFailure(problem);
      if (outgoing.headersSent) outgoing.destroy();
      else refuse(outgoing, 502, problem);
    });
  });
  await once(server.listen(port, LOOPBACK), 'listening').catch((error: unknown) => {
    throw new SetupError(`--port: cannot listen on ${port} (${codeOf(error)}). Give another, or leave it out.`);
  });
  const url = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`;
  return { url, stop: () => server.close().closeAllConnections() };
}

async function pass(
  { origin, prefix }: Endpoint,
  incoming: IncomingMessage,
  outgoing: ServerResponse,
  { onRequest }: Watcher,
  signal: AbortSignal,
): Promise<void> {
  const { method = 'GET', url: path = '', headers } = incoming;
  if (!path.startsWith('/') || !LOCAL_HOST.test(headers.host ?? LOOPBACK))
    return refuse(outgoing, 403, `Use this address as the server's own, by the name ${LOOPBACK} or localhost.`);
  const body = await getStreamAsBuffer(incoming, { maxBuffer: LIMITS.replyBytes });
  await onRequest({ method, path, headers, body });
  const client = new Client(origin, CLIENT_OPTIONS);
  const request = { method, path: prefix + path, headers: endToEnd(headers), body, signal };
  await client
    .stream(request, (response) => {
      outgoing.writeHead(response.statusCode, endToEnd(response.headers)).flushHeaders();
      return outgoing;
    })
    .finally(() => client.destroy());
}

function endToEnd(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !OF_THE_HOP.test(name)));
}

function refuse(outgoing: ServerResponse, status: number, message: string): void {
  outgoing.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify({ error: { message } }));
}

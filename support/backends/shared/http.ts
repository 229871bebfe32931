import { Writable } from 'node:stream';

import { Client } from 'undici';

import type { Reply } from '../../core/history.js';
import type { JsonObject } from '../../core/json.js';
import { LIMITS } from '../../core/limits.js';
import type { Request } from '../../core/plan.js';
import { jsonText } from '../../core/written-json.js';

const KEPT_OF_OVERSIZED_BYTES = 65_536;
/** No keep-alive, of HTTP or of TCP, and no time limit but the caller's signal. */
export const CLIENT_OPTIONS = {
  pipelining: 0,
  connect: { keepAlive: false, timeout: 0 },
  headersTimeout: 0,
  bodyTimeout: 0,
};

export interface Endpoint {
  origin: string;
  /** What every path starts with, or the empty string. */
  prefix: string;
  apiKey?: string;
}

export interface HttpRequest {
  path: string;
  /** With none, the call is a GET. */
  body?: JsonObject | string;
  headers?: Record<string, string>;
  /** Leave after this many stream events. */
  cancelAfter?: number;
  /** Leave after this many seconds. */
  leavesAfter?: number;
}

export function callOf({ route, method, body, rawBody, headers, cancelAfter, leavesAfter }: Request): HttpRequest {
  return { path: route, body: method ? undefined : (rawBody ?? body), headers, cancelAfter, leavesAfter };
}

export interface Received extends Reply {
  streamedMs?: [number, number];
}

/** Never throws: whatever goes wrong is part of the reply, beside all that had arrived. */
export async function call(
  endpoint: Endpoint,
  { path, body, headers, cancelAfter, leavesAfter }: HttpRequest,
  signal: AbortSignal,
): Promise<Received> {
  const chunks: Buffer[] = [];
  const reply: Received = { body: '' };
  const leaving = leavesAfter === undefined ? undefined : AbortSignal.timeout(Math.ceil(1000 * leavesAfter));
  let [bytes, events, streamed] = [0, 0, false];
  const collector = new Writable({
    write(chunk: Buffer, _encoding, done) {
      chunks.push(chunk);
      bytes += chunk.length;
      if (streamed) reply.streamedMs = [reply.streamedMs?.[0] ?? performance.now(), performance.now()];
      if (streamed && cancelAfter !== undefined) events += chunk.toString('latin1').match(/}\r?\n/g)?.length ?? 0;
      if (bytes > LIMITS.replyBytes) reply.cut = 'size';
      else if (events >= (cancelAfter ?? Infinity)) reply.cut = 'cancelled';
      done(reply.cut && new Error('The client leaves.'));
    },
  });
  // A connection of its own: an idle one holds one of the server's few HTTP threads, and reuse after a stream fails.
  const client = new Client(endpoint.origin, CLIENT_OPTIONS);
  try {
    await client.stream(
      {
        path: endpoint.prefix + path,
        method: body === undefined ? 'GET' : 'POST',
        headers: {
          'content-type': 'application/json',
          ...(endpoint.apiKey === undefined ? {} : { authorization: `Bearer ${endpoint.apiKey}` }),
          ...headers,
        },
        body: typeof body === 'object' ? jsonText(body) : body,
        signal: leaving ? AbortSignal.any([signal, leaving]) : signal,
      },
      (response) => {
        reply.status = response.statusCode;
        streamed = /event-stream|ndjson/.test(String(response.headers['content-type']));
        return collector;
      },
    );
  } catch {
    reply.cut ??= signal.aborted ? 'timeout' : leaving?.aborted ? 'cancelled' : 'connection';
    // After a whole reply the connection has closed by itself.
    await client.destroy();
  }
  const endless = reply.cut === 'size' || reply.cut === 'timeout';
  reply.body = Buffer.concat(chunks, endless ? Math.min(bytes, KEPT_OF_OVERSIZED_BYTES) : bytes).toString();
  return reply;
}

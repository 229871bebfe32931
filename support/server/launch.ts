import { readFileSync } from 'node:fs';

import type { Launch } from '../core/history.js';
import type { ServerSpec } from '../core/plan.js';
import { flagValue } from '../core/shell.js';
import { Gate } from './gate.js';
import type { Endpoint } from './http.js';
import { LlamaApi } from './llama-api.js';
import type { Log } from './log.js';
import { moveToOtherPorts, reservePort } from './port.js';
import { type Process, startProcess, within } from './process.js';
import { startFailure } from './start-failure.js';
import type { OpenOptions, Server } from './target.js';

/** A broken connection reaches us a moment before the exit that caused it, or long before if a core is dumped. */
const EXIT_WAIT_MS = 5000;
const POLL_MS = { usual: 40, loading: 200 };
/** A server binds with other socket options than our check does, and another program may come between the two. */
const BIND_ATTEMPTS = 10;

export interface Command {
  file: string;
  args: string[];
  env: NodeJS.ProcessEnv;
  spec: ServerSpec;
}

/** Starts a server on a free loopback port, and waits until it is ready. */
export async function launch(command: Command, options: OpenOptions, attempt = 1): Promise<Server> {
  options.signal.throwIfAborted();
  const port = await reservePort();
  const args = [...command.args, '--host', '127.0.0.1', '--port', String(port.number)];
  const endpoint = {
    origin: `http://127.0.0.1:${port.number}`,
    prefix: flagValue(args, '--api-prefix') ?? '',
    apiKey: apiKeyIn(args),
  };
  const child = startProcess(command.file, args, command.env, options.folder);
  const kill = (): void => void child.kill();
  options.signal.addEventListener('abort', kill);
  void child.ended.then(() => {
    options.signal.removeEventListener('abort', kill);
    port.release();
  });

  const api = new LlamaApi(endpoint);
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), options.timeoutMs);
  void child.ended.then(() => limit.abort());
  const ready = await becomesReady(api, child.log, limit.signal);
  const { slots, contextPerSlot } = ready ? await api.properties(limit.signal) : {};
  clearTimeout(timer);
  if (ready)
    return serverOf(child, api, endpoint, { purpose: options.purpose, args, slots, contextPerSlot, log: '' }, options);

  await child.kill();
  options.signal.throwIfAborted();
  if (attempt < BIND_ATTEMPTS && /couldn't bind/.test(child.log.tail())) {
    moveToOtherPorts();
    return launch(command, options, attempt + 1);
  }
  const death = child.death();
  const what =
    death === undefined
      ? `used up its ${Math.round(options.timeoutMs / 1000)} seconds (see --timeout)`
      : `ended with ${death}`;
  throw startFailure(what, [command.file, ...args], command.spec, child.log);
}

/**
 * Asks when the log says that the server is idle, since every refused connection costs time, and else now and then.
 * Healthy is not enough: older builds wipe their KV cache on their first idle pass, even if a request got in before it.
 */
async function becomesReady(api: LlamaApi, log: Log, signal: AbortSignal): Promise<boolean> {
  const seen = { output: false, listening: false, idle: false };
  let wake = (): void => {};
  const unwatch = log.watch((lines) => {
    seen.output = true;
    seen.listening ||= lines.includes('listening on');
    seen.idle ||= lines.includes('all slots are idle');
    if (seen.idle) wake();
  });
  signal.addEventListener('abort', () => wake());
  try {
    while (!signal.aborted) {
      const pauseMs = seen.output && !seen.listening && !seen.idle ? POLL_MS.loading : POLL_MS.usual;
      await within(pauseMs, new Promise<void>((resolve) => (wake = resolve)));
      if ((await api.get('/health', signal)).status !== 200) continue;
      // With no word from the log, round trips through the scheduler give it its idle pass.
      for (let trip = 0; trip < 2 && !seen.idle; trip++) await api.get('/metrics', signal);
      return true;
    }
    return false;
  } finally {
    unwatch();
  }
}

function serverOf(
  child: Process,
  api: LlamaApi,
  endpoint: Endpoint,
  record: Launch,
  { gated, folder }: OpenOptions,
): Server {
  const update = (): void => {
    record.death = child.death();
    record.log = child.log.tail();
  };
  return {
    launch: record,
    notes: [],
    gate: gated && folder !== undefined ? new Gate(endpoint, child.log, folder) : undefined,
    send: (request, signal) => api.send(request, signal),
    health: (signal) => api.get('/health', signal),
    busySlots: (signal) => api.busySlots(signal),
    counters: (signal) => api.counters(signal),
    ping: async (signal) => {
      const reply = await api.get('/metrics', signal);
      if (reply.cut === 'connection' || child.death() !== undefined) await within(EXIT_WAIT_MS, child.ended);
      if (reply.cut) update();
      return reply;
    },
    stop: async () => {
      await child.kill();
      update();
    },
  };
}

function apiKeyIn(args: string[]): string | undefined {
  const file = flagValue(args, '--api-key-file');
  try {
    return (flagValue(args, '--api-key') ?? (file && readFileSync(file, 'utf8')))?.split(/[,\r\n]/)[0];
  } catch {
    // The server will say that it cannot read the file.
    return undefined;
  }
}

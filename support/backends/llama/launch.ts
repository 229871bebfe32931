import { readFileSync } from 'node:fs';

import { countdown, within } from '../../core/deadline.js';
import type { Launch, Reply } from '../../core/history.js';
import { keepSecret } from '../../core/secrets.js';
import type { Endpoint } from '../shared/http.js';
import type { Log } from '../shared/log.js';
import { isOccupied, moveToOtherPorts, reservePort } from '../shared/port.js';
import { type Process, startProcess } from '../shared/process.js';
import { SanitizerWatch } from '../shared/sanitizer.js';
import { type OpenOptions, type Server, StartFailure } from '../target.js';
import { LlamaApi } from './api.js';
import { serverEnvironment, SYSTEM_CONFIG } from './environment.js';
import { flagValue } from './options.js';
import { type Command, startFailure } from './start-failure.js';

/** A broken connection reaches us a moment before the exit that caused it, or long before if a core is dumped. */
const EXIT_WAIT_MS = 5000;
const POLL_MS = 40;
/** While a server goes on printing it is still loading, and is asked only every so many polls. */
const POLLS_WHILE_LOADING = 5;
/** A server binds with other socket options than our check does, and another program may come between the two. */
const BIND_ATTEMPTS = 10;

interface Start extends Command {
  env: NodeJS.ProcessEnv;
  /** It is asked to end, where it would be killed. */
  cleanExit: boolean;
}

export interface Launched {
  server: Server;
  api: LlamaApi;
  endpoint: Endpoint;
  log: Log;
}

/** Starts a server on a free loopback port, and waits until it is ready. */
export async function launch(command: Start, options: OpenOptions, attempt = 1): Promise<Launched> {
  options.signal.throwIfAborted();
  const port = await reservePort();
  const args = [...command.args, '--host', '127.0.0.1', '--port', String(port.number)];
  const endpoint = {
    origin: `http://127.0.0.1:${port.number}`,
    prefix: flagValue(args, '--api-prefix') ?? '',
    apiKey: apiKeyIn(args),
  };
  const child = startProcess([...command.program, ...args], serverEnvironment(command.env), options.folder);
  const sanitizer = new SanitizerWatch(child.log);
  const kill = (): void => void child.kill();
  options.signal.addEventListener('abort', kill);
  void child.ended.then(() => {
    options.signal.removeEventListener('abort', kill);
    port.release();
  });

  const api = new LlamaApi(endpoint);
  const limit = new AbortController();
  const timer = countdown(options.timeoutMs, () => limit.abort());
  let config: string | undefined;
  const unwatch = child.log.watch((lines) => (config ??= SYSTEM_CONFIG.exec(lines)?.[0]));
  void child.ended.then(() => limit.abort());
  const reached = await waitUntilReady(api, child.log, limit.signal);
  const ready = reached === 'ready';
  const properties = ready ? await api.properties(limit.signal) : undefined;
  if (ready && !properties) await noticeDeath(child, api, limit.signal);
  timer.cancel();
  unwatch();
  if (properties && config === undefined) {
    const record = { purpose: options.purpose, args, ...properties, log: '' };
    return { server: serverOf(child, api, record, sanitizer, command.cleanExit), api, endpoint, log: child.log };
  }

  await child.kill();
  options.signal.throwIfAborted();
  if (config !== undefined) {
    throw new StartFailure(
      `${config}: the server takes settings from this file, and cannot be told not to. Move it away for the run, and give the settings that you want after "--".`,
    );
  }
  const death = child.death();
  // A server may exit before it has logged why. If it never answered, a socket on its port is not its own.
  const failedToBind =
    /couldn't bind/.test(child.log.tail()) ||
    (reached === 'no answer' && death === 'exit code 1' && (await isOccupied(port)));
  if (attempt < BIND_ATTEMPTS && failedToBind) {
    moveToOtherPorts();
    return launch(command, options, attempt + 1);
  }
  const stall = ready
    ? 'failed to give its properties'
    : `used up its ${Math.round(options.timeoutMs / 1000)} seconds (see --timeout)`;
  const what = death === undefined ? stall : `ended with ${death}`;
  const failure = startFailure(what, { ...command, args }, child.log.tail());
  if (failure instanceof StartFailure && death !== undefined && (ready || death.startsWith('SIG') || sanitizer.report))
    failure.crashed = { purpose: options.purpose, args, death, report: sanitizer.report, log: child.log.tail() };
  throw failure;
}

/**
 * Every refused connection costs time, so it asks when the log falls quiet. The words for an idle server only shorten the wait.
 * Healthy is not enough: older builds wipe their KV cache on their first idle pass, even if a request got in before it.
 */
async function waitUntilReady(
  api: LlamaApi,
  log: Log,
  signal: AbortSignal,
): Promise<'ready' | 'loading' | 'no answer'> {
  const seen = { output: false, idle: false, answer: false };
  let wake = (): void => {};
  const unwatch = log.watch((lines) => {
    seen.output = true;
    seen.idle ||= lines.includes('all slots are idle');
    if (seen.idle) wake();
  });
  signal.addEventListener('abort', () => wake());
  try {
    for (let poll = 1; !signal.aborted; poll++) {
      seen.output = false;
      await within(POLL_MS, new Promise<void>((resolve) => (wake = resolve)));
      if (seen.output && !seen.idle && poll % POLLS_WHILE_LOADING !== 0) continue;
      const { status } = await api.get('/health', signal);
      seen.answer ||= status !== undefined;
      if (status !== 200) continue;
      // Round trips through the scheduler give it its idle pass.
      for (let trip = 0; trip < 2 && !seen.idle; trip++) await api.get('/metrics', signal);
      return 'ready';
    }
    return seen.answer ? 'loading' : 'no answer';
  } finally {
    unwatch();
  }
}

function serverOf(
  child: Process,
  api: LlamaApi,
  record: Launch,
  sanitizer: SanitizerWatch,
  cleanExit: boolean,
): Server {
  const update = (): void => {
    record.death = child.death();
    record.report = sanitizer.report;
    record.log = child.log.tail();
  };
  return {
    launch: record,
    notes: [],
    send: (request, signal) => {
      sanitizer.noteSent(request.rawBody ?? JSON.stringify(request.body));
      return api.send(request, signal);
    },
    health: (signal) => api.get('/health', signal),
    busySlots: (signal) => api.busySlots(signal),
    asleep: (signal) => api.asleep(signal),
    counters: (signal) => api.counters(signal),
    ping: async (signal) => {
      const reply = await noticeDeath(child, api, signal);
      if (reply.cut) update();
      return reply;
    },
    stop: async () => {
      await (cleanExit ? child.end() : child.kill());
      update();
    },
  };
}

/** A round trip through the scheduler, after which a server that has died is known to have. */
async function noticeDeath(child: Process, api: LlamaApi, signal: AbortSignal): Promise<Reply> {
  const reply = await api.get('/metrics', signal);
  if (reply.cut === 'connection' || child.death() !== undefined) await within(EXIT_WAIT_MS, child.ended);
  return reply;
}

function apiKeyIn(args: string[]): string | undefined {
  const file = flagValue(args, '--api-key-file');
  try {
    const keys = (flagValue(args, '--api-key') ?? (file && readFileSync(file, 'utf8')))?.split(/[,\r\n]/) ?? [];
    for (const key of keys) keepSecret(key, '--api-key');
    return keys[0];
  } catch {
    // The server will say that it cannot read the file.
    return undefined;
  }
}

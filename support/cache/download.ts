import { createWriteStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { type Dispatcher, EnvHttpProxyAgent, interceptors, request } from 'undici';
import { codeOf, messageOf, SetupError } from '../core/errors.js';
import { publishAtomically, TEMPORARY_NAME } from './atomic.js';
import { sweep } from './sweep.js';

const MAX_REDIRECTS = 10;
const IDLE_TIMEOUT_MS = 60_000;

export interface DownloadOptions {
  env: NodeJS.ProcessEnv;
  /** Sent to the first URL's origin, and to no other. */
  token?: string;
  /** Throws to keep a complete download out of the cache. */
  verify?: (temporary: string) => Promise<void>;
  idleTimeoutMs?: number;
}

/** The host answered, but not with the file. Callers know best what each status means for their user. */
export class RefusedDownload extends SetupError {
  constructor(
    url: URL,
    readonly status: number,
  ) {
    super(`${shown(url)}: the host answered with status ${status}. Try again later.`);
  }
}

/** `path` appears once the whole file is there. */
export async function download(url: URL, path: string, options: DownloadOptions): Promise<void> {
  await sweep(dirname(path), TEMPORARY_NAME);
  await connected(url, options, (dispatcher) =>
    publishAtomically(path, async (temporary) => {
      const { body, announcedBytes } = await follow(url, dispatcher, options.token);
      await pipeline(body, createWriteStream(temporary, { flags: 'wx' }));
      const { size } = await stat(temporary);
      if (announcedBytes !== undefined && size !== announcedBytes)
        throw new Error(`${size} of ${announcedBytes} bytes came`);
      await options.verify?.(temporary);
    }),
  );
}

export function fetchText(url: URL, options: DownloadOptions): Promise<string> {
  return connected(url, options, async (dispatcher) => (await follow(url, dispatcher, options.token)).body.text());
}

async function connected<Result>(
  url: URL,
  options: DownloadOptions,
  work: (dispatcher: Dispatcher) => Promise<Result>,
): Promise<Result> {
  const dispatcher = dispatcherFor(options);
  try {
    return await work(dispatcher);
  } catch (error) {
    if (error instanceof SetupError) throw error;
    throw new SetupError(
      `${shown(url)}: the download failed (${causeOf(error)}). ` +
        'Check the network, set HTTPS_PROXY if it needs a proxy, and try again.',
      { cause: error },
    );
  } finally {
    await dispatcher.destroy();
  }
}

/** The address of `path` under the base that an environment variable gives. */
export function urlUnder(variable: string, base: string, path: string): URL {
  const text = `${base.replace(/\/+$/, '')}/${path}`;
  if (/^https?:\/\//i.test(base) && URL.canParse(text)) return new URL(text);
  throw new SetupError(`${variable} is not an http or https address. Correct it, or unset it.`);
}

/** Without the password or signed query that an address may hold. */
export function shown(url: URL): string {
  return url.origin + url.pathname;
}

function dispatcherFor({ env, idleTimeoutMs = IDLE_TIMEOUT_MS }: DownloadOptions): Dispatcher {
  // An empty string, unlike undefined, keeps undici from looking at this process's own environment.
  const variable = (name: string): string => env[name] || env[name.toUpperCase()] || '';
  const proxy = (name: string): string => variable(name).replace(/^(?!\w+:\/\/)(?=.)/, 'http://');
  try {
    return new EnvHttpProxyAgent({
      httpProxy: proxy('http_proxy'),
      httpsProxy: proxy('https_proxy'),
      noProxy: variable('no_proxy'),
      connect: { keepAlive: false },
      headersTimeout: idleTimeoutMs,
      bodyTimeout: idleTimeoutMs,
    });
  } catch (error) {
    throw new SetupError(
      `HTTP_PROXY or HTTPS_PROXY cannot be used (${messageOf(error)}). Write it as http://host:port.`,
    );
  }
}

async function follow(
  first: URL,
  dispatcher: Dispatcher,
  token: string | undefined,
): Promise<{ body: Dispatcher.ResponseData['body']; announcedBytes: number | undefined }> {
  let announcedBytes: number | undefined;
  // Below the redirects, this sees every hop.
  const watch: Dispatcher.DispatcherComposeInterceptor = (dispatch) => (options, handler) => {
    const { protocol } = new URL(String(options.origin));
    const onResponseStart = handler.onResponseStart!.bind(handler);
    handler.onResponseStart = (controller, status, headers) => {
      // undici holds a body to its Content-Length. Hugging Face also gives the size when it redirects to its storage.
      if (/^\d+$/.test(String(headers['x-linked-size']))) announcedBytes ??= Number(headers['x-linked-size']);
      const next = typeof headers.location === 'string' ? new URL(headers.location, options.origin).protocol : protocol;
      if (next !== 'https:' && next !== protocol) throw new Error(`it was redirected to ${next}, which is not secure`);
      onResponseStart(controller, status, headers);
    };
    return dispatch(options, handler);
  };
  const { statusCode, body } = await request(first, {
    dispatcher: dispatcher.compose(watch, interceptors.redirect({ maxRedirections: MAX_REDIRECTS })),
    headers: {
      'user-agent': 'llama-lockstep',
      'accept-encoding': 'identity',
      authorization: token ? `Bearer ${token}` : undefined,
    },
  }).catch((error: unknown) => {
    // Drops the code: a firewall's EPERM would otherwise be taken for a folder's.
    throw new Error(causeOf(error), { cause: error });
  });
  if (statusCode === 200) return { body, announcedBytes };
  body.on('error', () => undefined).destroy();
  throw new RefusedDownload(first, statusCode);
}

function causeOf(error: unknown): string {
  const code = codeOf(error);
  if (code === 'UND_ERR_HEADERS_TIMEOUT' || code === 'UND_ERR_BODY_TIMEOUT') return 'the host stopped sending';
  // A failure to reach any of a host's addresses has a code and no message.
  return messageOf(error) || String(code);
}

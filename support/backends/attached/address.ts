import { SetupError } from '../../core/errors.js';
import type { Endpoint } from '../shared/http.js';

export const KEY_VARIABLE = 'LOCKSTEP_API_KEY';

/** No message repeats the URL, since a mistaken one may hold a secret. */
export function endpointOf(text: string, env: NodeJS.ProcessEnv): Endpoint {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !['http:', 'https:'].includes(url.protocol))
    throw new SetupError('--url: this is not an http or https address. Write it like http://localhost:8080.');
  if (url.username || url.password || url.search) {
    throw new SetupError(
      `--url: the address holds a user name, a password or a query, which would end up in the reports. Remove that, and put the key in ${KEY_VARIABLE}.`,
    );
  }
  // Clients of OpenAI's API are given a base that ends in /v1.
  const prefix = url.pathname.replace(/(\/v1)?\/*$/, '');
  return { origin: url.origin, prefix, apiKey: keyFor(url, env) };
}

/** OPENAI_API_KEY is meant for one host, so it goes only to the one that OPENAI_BASE_URL names. */
function keyFor(url: URL, env: NodeJS.ProcessEnv): string | undefined {
  const base = env.OPENAI_BASE_URL ?? '';
  const named = URL.canParse(base) && new URL(base).origin === url.origin;
  const variable = env[KEY_VARIABLE]?.trim() || !named ? KEY_VARIABLE : 'OPENAI_API_KEY';
  const key = env[variable]?.trim() || undefined;
  if (key !== undefined && /[^ -~]/.test(key))
    throw new SetupError(`${variable}: holds a character that cannot be sent in a header. Copy the key again.`);
  return key;
}

import { SetupError } from '../../core/errors.js';
import { keepSecret } from '../../core/secrets.js';
import type { Endpoint } from '../shared/http.js';

export const KEY_VARIABLE = 'LOCKSTEP_API_KEY';

/** Such as "api" or "v2". Some gateways take a key as a part of the path, and nothing else tells one from a name. */
const PLAIN_WORD = /^([a-z]{1,11}|v\d\w{0,5})$/;

/** No message repeats the URL, since a mistaken one may hold a secret. `models` are names that its path may hold. */
export function endpointOf(text: string, env: NodeJS.ProcessEnv, models: readonly unknown[] = []): Endpoint {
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
  for (const part of prefix.split('/')) if (!PLAIN_WORD.test(part) && !models.includes(part)) keepSecret(part, '/');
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
  keepSecret(key ?? '', 'Bearer');
  return key;
}

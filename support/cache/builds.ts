import { resolve } from 'node:path';
import { SetupError } from '../core/errors.js';
import type { CacheOptions } from './folder.js';
import { installedServer } from './receipt.js';
import { singleFlight } from './single-flight.js';

/** Whether the text is one of llama.cpp's release names, such as b9222. */
export function isBuildName(text: string): boolean {
  return /^b\d+$/.test(text);
}

/** The path of a build's llama-server, which is installed on first use, and again if it has been damaged. */
export async function installBuild(name: string, options: CacheOptions): Promise<string> {
  if (!isBuildName(name)) {
    throw new SetupError(`${JSON.stringify(name)} is not a llama.cpp build. Write "b" and its number, as in b9222.`);
  }
  const buildDir = resolve(options.cacheDir, 'builds', name);
  return singleFlight(
    buildDir,
    async () => (await installedServer(buildDir)) ?? (await import('./install.js')).install(name, buildDir, options),
  );
}

import { resolve, sep } from 'node:path';
import type { CacheOptions } from './folder.js';
import { isBuildName, LATEST } from './names.js';
import { installedServer } from './receipt.js';
import type { Release } from './releases.js';
import { singleFlight } from './single-flight.js';

const once = singleFlight<string>();

/** Whether Lockstep installed this server, however it was named. */
export function isInstalled(path: string, { cacheDir }: Pick<CacheOptions, 'cacheDir'>): boolean {
  return path.startsWith(resolve(cacheDir, 'builds') + sep);
}

/**
 * The build that a name stands for, and its server, which is installed on first use and again if it has been damaged.
 * For `latest` it asks upstream every time.
 */
export async function installBuild(given: string, options: CacheOptions): Promise<{ name: string; path: string }> {
  if (isBuildName(given)) return { name: given, path: await installOnce(given, options) };
  const { buildOfVersion, newestRelease } = await import('./releases.js');
  const release = given === LATEST ? await newestRelease(options.env) : undefined;
  const name = release?.name ?? (await buildOfVersion(given, options));
  options.notify(`${given} is llama.cpp ${name}.`);
  return { name, path: await installOnce(name, options, release) };
}

function installOnce(name: string, options: CacheOptions, release?: Release): Promise<string> {
  const buildDir = resolve(options.cacheDir, 'builds', name);
  return once(
    buildDir,
    async () =>
      (await installedServer(buildDir)) ?? (await import('./install.js')).install(name, buildDir, options, release),
  );
}

import { resolve, sep } from 'node:path';
import { SetupError } from '../core/errors.js';
import type { CacheOptions } from './folder.js';
import { installedServer } from './receipt.js';
import type { Release } from './release.js';
import { singleFlight } from './single-flight.js';

/** Stands for upstream's newest release. */
export const LATEST = 'latest';

const once = singleFlight<string>();

/** Whether Lockstep installed this server, however it was named. */
export function isInstalled(path: string, { cacheDir }: Pick<CacheOptions, 'cacheDir'>): boolean {
  return path.startsWith(resolve(cacheDir, 'builds') + sep);
}

export function isInstallable(text: string): boolean {
  return text === LATEST || isBuildName(text);
}

/** Whether the text is one of llama.cpp's release names, such as b9222. */
export function isBuildName(text: string): boolean {
  return /^b\d+$/.test(text);
}

/** The path of a build's llama-server, which is installed on first use, and again if it has been damaged. */
export async function installBuild(name: string, options: CacheOptions): Promise<string> {
  if (!isBuildName(name)) {
    throw new SetupError(`${JSON.stringify(name)} is not a llama.cpp build. Write "b" and its number, as in b9222.`);
  }
  return installOnce(name, options);
}

/** Asks which release is the newest, every time. */
export async function installLatest(options: CacheOptions): Promise<{ name: string; path: string }> {
  const release = await (await import('./latest.js')).newestRelease(options.env);
  return { name: release.name, path: await installOnce(release.name, options, release) };
}

function installOnce(name: string, options: CacheOptions, release?: Release): Promise<string> {
  const buildDir = resolve(options.cacheDir, 'builds', name);
  return once(
    buildDir,
    async () =>
      (await installedServer(buildDir)) ?? (await import('./install.js')).install(name, buildDir, options, release),
  );
}

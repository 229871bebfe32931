import { homedir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';

/** Where models and server builds are kept between runs. The folder need not exist yet. */
export function cacheFolder(env: NodeJS.ProcessEnv): string {
  if (env.LOCKSTEP_CACHE) return resolve(env.LOCKSTEP_CACHE);
  // The XDG specification has a relative path ignored.
  if (env.XDG_CACHE_HOME && isAbsolute(env.XDG_CACHE_HOME)) return join(env.XDG_CACHE_HOME, 'lockstep');
  if (process.platform === 'win32') {
    return join(env.LOCALAPPDATA || join(homedir(), 'AppData', 'Local'), 'lockstep', 'Cache');
  }
  const home = env.HOME || homedir();
  return process.platform === 'darwin' ? join(home, 'Library', 'Caches', 'lockstep') : join(home, '.cache', 'lockstep');
}

/** What anything that fills the cache from the network needs. */
export interface CacheOptions {
  cacheDir: string;
  env: NodeJS.ProcessEnv;
  /** Told what is being downloaded, and why. */
  notify: (message: string) => void;
}

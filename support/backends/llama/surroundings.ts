import type { CacheOptions } from '../../cache/folder.js';

/** What the server layer needs of the world outside. */
export interface Surroundings extends CacheOptions {
  cwd: string;
}

import type { Define } from './options.js';

/** The commands that search over plans. */
export function defineSearchCommands(_define: Define): void {}

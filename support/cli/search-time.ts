import { forMinutes } from '../core/deadline.js';
import type { Console } from './console.js';

/** From here on, the signal that it returns ends a search: on Ctrl-C, or once `minutes` have passed. */
export async function beginSearch(console: Console, minutes: number | undefined): Promise<AbortSignal> {
  console.catchSignals();
  await console.showProgress();
  return forMinutes(console.signal, minutes);
}

/** Whether it ran to its end. A search that is stopped throws, and has kept its best result. */
export async function untilStopped(console: Console, signal: AbortSignal, search: Promise<void>): Promise<boolean> {
  try {
    await search;
    return true;
  } catch (error) {
    if (!signal.aborted) throw error;
    return false;
  } finally {
    console.progress('');
  }
}

import { setMaxListeners } from 'node:events';

/**
 * Gives `work` a signal that fires once it has made no progress for `timeoutMs`.
 * If the run itself is ended meanwhile, this throws, so that an interruption is never taken for a hang.
 */
export async function withDeadline<Result>(
  timeoutMs: number,
  run: AbortSignal,
  work: (signal: AbortSignal, progress: () => void) => Promise<Result>,
): Promise<Result> {
  run.throwIfAborted();
  const limit = new AbortController();
  const abort = (): void => limit.abort();
  const timer = setTimeout(abort, timeoutMs);
  setMaxListeners(0, limit.signal);
  run.addEventListener('abort', abort);
  try {
    const result = await work(limit.signal, () => timer.refresh());
    run.throwIfAborted();
    return result;
  } finally {
    clearTimeout(timer);
    run.removeEventListener('abort', abort);
  }
}

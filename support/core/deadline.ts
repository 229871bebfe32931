// Time limits. Those on a wait count only time for which this process runs, so that suspending it is no hang.
import { setMaxListeners } from 'node:events';

/** However long a suspension lasts, it costs a limit one tick. */
const TICK_MS = 100;

/**
 * Gives `work` a signal that fires once it has made no progress for `timeoutMs`.
 * If the run itself is ended meanwhile, this throws, so that an interruption is never taken for a hang.
 */
export async function withDeadline<Result>(
  timeoutMs: number,
  run: AbortSignal | undefined,
  work: (signal: AbortSignal, progress: () => void) => Promise<Result>,
): Promise<Result> {
  run?.throwIfAborted();
  const limit = new AbortController();
  const abort = (): void => limit.abort();
  const timer = countdown(timeoutMs, abort);
  setMaxListeners(0, limit.signal);
  run?.addEventListener('abort', abort);
  try {
    const result = await work(limit.signal, timer.restart);
    run?.throwIfAborted();
    return result;
  } finally {
    timer.cancel();
    run?.removeEventListener('abort', abort);
  }
}

/** Undefined if the time runs out first. */
export async function within<Result>(timeoutMs: number, work: Promise<Result>): Promise<Result | undefined> {
  let timer: Countdown | undefined;
  try {
    return await Promise.race([
      work,
      new Promise<undefined>((resolve) => (timer = countdown(timeoutMs, () => resolve(undefined)))),
    ]);
  } finally {
    timer?.cancel();
  }
}

/** A signal that fires with this one, or once so many minutes have passed by the clock. */
export function forMinutes(signal: AbortSignal, minutes: number | undefined): AbortSignal {
  const stopping = new AbortController();
  if (signal.aborted) return signal;
  signal.addEventListener('abort', () => stopping.abort(signal.reason));
  if (minutes !== undefined) setTimeout(() => stopping.abort(new Error('The time is up.')), 60_000 * minutes).unref();
  return stopping.signal;
}

interface Countdown {
  restart: () => void;
  cancel: () => void;
}

export function countdown(timeoutMs: number, onEnd: () => void): Countdown {
  const ticks = Math.max(1, Math.ceil(timeoutMs / TICK_MS));
  let left = ticks;
  const timer = setInterval(() => --left === 0 && onEnd(), timeoutMs / ticks);
  return {
    restart: () => {
      left = ticks;
      timer.refresh();
    },
    cancel: () => clearInterval(timer),
  };
}

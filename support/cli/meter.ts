import { printable } from '../report/text.js';
import type { Console } from './console.js';

const LOG_LINE_MS = 20_000;

/** Shows how far long work has got: on the console's last line, or in a log a line now and then. */
export class Meter {
  private readonly startMs = performance.now();
  private loggedMs = this.startMs - LOG_LINE_MS / 2;

  constructor(private readonly console: Pick<Console, 'progress' | 'print' | 'interactive'>) {}

  get elapsedMs(): number {
    return performance.now() - this.startMs;
  }

  /** `detail` is for a terminal alone, since it would be out of date in a log. */
  show(text: string, detail = ''): void {
    this.console.progress(`${text}  ${detail}`.trimEnd());
    if (this.console.interactive || performance.now() - this.loggedMs < LOG_LINE_MS) return;
    this.loggedMs = performance.now();
    this.console.print(printable(`  ${text}`));
  }
}

/** An estimate, rounded up to ten seconds or to a minute, so that it does not claim to be exact. */
export function timeLeft(milliseconds: number): string {
  const tens = Math.max(1, Math.ceil(milliseconds / 10_000));
  return `${tens <= 9 ? `${10 * tens} s` : `${Math.ceil(tens / 6)} min`} left`;
}

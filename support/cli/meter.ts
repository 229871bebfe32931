import { printable } from '../report/text.js';
import type { Console } from './console.js';

const LOG_LINE_MS = 20_000;

/** Shows how far long work has got: on the console's last line, or in a log a line now and then. */
export class Meter {
  private readonly startMs = performance.now();
  private loggedMs = this.startMs - LOG_LINE_MS / 2;

  constructor(private readonly console: Console) {}

  get elapsedMs(): number {
    return performance.now() - this.startMs;
  }

  show(text: string): void {
    this.console.progress(text);
    if (this.console.interactive || performance.now() - this.loggedMs < LOG_LINE_MS) return;
    this.loggedMs = performance.now();
    this.console.print(printable(`  ${text}`));
  }
}

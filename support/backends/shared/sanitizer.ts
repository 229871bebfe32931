// Finds a sanitizer's report in a server's output. Some sanitizers let the server live on, and its log soon covers them.
import { masked } from '../../core/secrets.js';
import type { Log } from './log.js';

const OPENING = /(?:==\d+== ?(?:ERROR|WARNING): \w+Sanitizer|WARNING: ThreadSanitizer|\S+:\d+:\d+: runtime error): .*/;
const HINT = /Sanitizer: |: runtime error: /;
const FRAME = /^\s*#\d+ /;
const MOST_FRAMES = 8;
/** The frames follow the opening within so many lines. */
const SEARCHED_LINES = 40;
const LINE_CHARACTERS = 1000;

export class SanitizerWatch {
  /** The first report's opening line, and its first frames. */
  private readonly lines: string[] = [];
  private searched = 0;
  private readonly quoted: string[] = [];

  constructor(log: Log) {
    log.watch((text) => {
      if (this.lines.length > 0 ? this.searched < SEARCHED_LINES : HINT.test(text))
        for (const line of text.split('\n')) this.take(masked(line).slice(0, LINE_CHARACTERS));
    });
  }

  get report(): string[] | undefined {
    return this.lines.length > 0 ? [...this.lines] : undefined;
  }

  /** A verbose server logs what it is sent, and a user's prompt may quote a report. */
  noteSent(json: string): void {
    if (HINT.test(json)) this.quoted.push(json);
  }

  private take(line: string): void {
    if (this.lines.length === 0) {
      const opening = OPENING.exec(line)?.[0];
      // Its mark and its first words, which a log leaves as they were however it spells what follows.
      const start = opening && /(?:==\d+==|WARNING|:\d+:\d+: )[\w :-]*/.exec(opening)![0];
      if (start && !this.quoted.some((json) => json.includes(start))) this.lines.push(opening);
    } else if (this.searched++ < SEARCHED_LINES && FRAME.test(line) && this.lines.length <= MOST_FRAMES)
      this.lines.push(line.trim());
  }
}

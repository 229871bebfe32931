// Reads a log without knowing its words. A line's shape is the line with its numbers masked.
import type { Log } from '../../shared/log.js';

/** Longer lines hold a request or a reply, and no event of the scheduler. */
const LONGEST_LINE = 300;
const NUMBER = /0x[\da-f]+|\d+/gi;

export interface Line {
  shape: string;
  numbers: number[];
}

export function lineOf(text: string): Line {
  const numbers: number[] = [];
  const masked = text.replaceAll(NUMBER, (digits) => {
    numbers.push(Number(digits));
    return '#';
  });
  // Numbers are padded to a width.
  return { shape: masked.replaceAll(/\s+/g, ''), numbers };
}

/** A message that lacks its line end runs into the next. So a shape is matched, and its columns count, from the end. */
export function hasShape(line: Line, shape: string): boolean {
  return line.shape.endsWith(shape);
}

/** The places of a line's numbers, for `Array.at`. */
export function columnsOf({ numbers }: Line): number[] {
  return numbers.map((_, place) => place - numbers.length);
}

/** Hands on each line of a log, and lets one caller at a time wait for something in it. */
export class LogReader {
  readonly close: () => void;
  private mark: string | undefined;
  private changed = (): void => {};

  constructor(log: Log, take: (line: Line) => void) {
    this.close = log.watch((lines) => {
      for (const text of lines.split('\n')) {
        if (this.mark !== undefined && text.includes(this.mark)) this.mark = undefined;
        else if (text.length <= LONGEST_LINE && text.trim() !== '') take(lineOf(text));
      }
      this.changed();
    });
  }

  /** Whether the last mark has been read. Lines before it are from the past. */
  get current(): boolean {
    return this.mark === undefined;
  }

  expectMark(mark: string): void {
    this.mark = mark;
  }

  /** Resolves once `holds` comes true, which may be never. */
  until(holds: () => boolean): Promise<void> {
    return new Promise((resolve) => {
      this.changed = () => holds() && resolve();
      this.changed();
    });
  }
}

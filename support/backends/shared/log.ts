import { masked } from '../../core/secrets.js';

const TAIL_CHARACTERS = 48_000;
const LINE_CHARACTERS = 1000;

/** A server's output: a bounded tail, whatever it prints, and whole lines for those who watch. */
export class Log {
  private kept = '';
  private readonly watchers = new Set<(lines: string) => void>();

  /** One for each stream, so that their unfinished lines stay apart. */
  writer(): { write(chunk: string): void; end(): void } {
    let unfinished = '';
    return {
      write: (chunk) => {
        const end = chunk.lastIndexOf('\n') + 1;
        if (end > 0) this.add(unfinished + chunk.slice(0, end));
        unfinished = ((end > 0 ? '' : unfinished) + chunk.slice(end)).slice(0, TAIL_CHARACTERS);
      },
      end: () => this.add(unfinished === '' ? '' : `${unfinished}\n`),
    };
  }

  /** Returns the function that ends the watch. */
  watch(watcher: (lines: string) => void): () => void {
    this.watchers.add(watcher);
    return () => this.watchers.delete(watcher);
  }

  tail(): string {
    const lines = masked(this.kept.slice(-TAIL_CHARACTERS)).split('\n');
    if (this.kept.length > TAIL_CHARACTERS && lines.length > 2) lines.shift();
    return lines.map((line) => line.slice(0, LINE_CHARACTERS)).join('\n');
  }

  private add(lines: string): void {
    this.kept = this.kept.length > 4 * TAIL_CHARACTERS ? this.kept.slice(-TAIL_CHARACTERS) + lines : this.kept + lines;
    for (const watcher of this.watchers) watcher(lines);
  }
}

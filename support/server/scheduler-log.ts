import type { Span } from '../core/history.js';
import type { Log } from './log.js';

const EVENT = new RegExp(
  [
    String.raw`/(?<mark>lockstep-mark-[\d-]+)`,
    String.raw`post: new task, id = (?<posted>\d+)(?:/(?<group>\d+))?, front = (?<front>\d)`,
    String.raw`loop: processing task, id = (?<started>\d+)`,
    String.raw`: id +(?<slot>\d+) \| task (?<task>\d+) \| (?<change>processing task|stop processing)`,
    String.raw`(?<decode>: decoding batch, n_tokens)`,
  ].join('|'),
  'g',
);

/** Follows the scheduler through a server's verbose log, for the length of one wave. */
export class SchedulerLog {
  private mark: string | undefined;
  private posted = new Set<string>();
  private started = false;
  private awaited: { place: number; jumpsQueue: boolean; tasks: number; due: number } | undefined;
  /** The first task id of each request, in ascending order. A request's further tasks follow it. */
  private readonly owners: { task: number; place: number }[] = [];
  private readonly running = new Map<number, Span>();
  private decodes = 0;
  private changed: () => void = () => {};
  readonly close: () => void;

  constructor(log: Log) {
    this.close = log.watch((lines) => {
      for (const { groups = {} } of lines.matchAll(EVENT)) this.take(groups);
      this.changed();
    });
  }

  /** Whether `holds` came true before `otherwise` settled or the signal fired. */
  until(holds: () => boolean, otherwise: Promise<unknown> | undefined, signal: AbortSignal): Promise<boolean> {
    return new Promise((resolve) => {
      const end = (): void => {
        signal.removeEventListener('abort', end);
        resolve(holds());
      };
      this.changed = () => (holds() || signal.aborted) && end();
      signal.addEventListener('abort', end);
      void otherwise?.then(end, end);
      this.changed();
    });
  }

  expectMark(mark: string): () => boolean {
    this.mark = mark;
    return () => this.mark === undefined;
  }

  /** Whether the loop has begun a task that was posted after the last mark. */
  startedTask(): boolean {
    return this.started;
  }

  expectPost(place: number, jumpsQueue: boolean): () => boolean {
    const awaited = { place, jumpsQueue, tasks: 0, due: 1 };
    this.awaited = awaited;
    return () => awaited.tasks >= awaited.due;
  }

  expectNothing(): void {
    this.awaited = undefined;
  }

  spans(): Span[] {
    return [...this.running.values()].filter(({ firstDecode, lastDecode }) => lastDecode >= firstDecode);
  }

  private take({
    mark,
    posted,
    group,
    front,
    started,
    slot,
    task,
    change,
    decode,
  }: Record<string, string | undefined>): void {
    if (mark !== undefined && mark === this.mark) {
      this.mark = undefined;
      this.posted = new Set();
    }
    if (posted !== undefined) this.takePost(posted, Number(group ?? 1), front === '1');
    if (started !== undefined && this.mark === undefined && this.posted.has(started)) this.started = true;
    if (!this.started) return;
    if (decode !== undefined) this.decodes++;
    const owner = this.owners.findLast((entry) => entry.task <= Number(task));
    if (change === 'processing task' && owner) {
      this.running.set(Number(task), {
        request: owner.place,
        slot: Number(slot),
        firstDecode: this.decodes,
        lastDecode: -1,
      });
    }
    const span = change === 'stop processing' ? this.running.get(Number(task)) : undefined;
    if (span) span.lastDecode = this.decodes - 1;
  }

  private takePost(task: string, group: number, front: boolean): void {
    if (!this.started && !front) this.posted.add(task);
    if (!this.awaited || (front && !this.awaited.jumpsQueue)) return;
    if (this.awaited.tasks++ > 0) return;
    this.awaited.due = group;
    this.owners.push({ task: Number(task), place: this.awaited.place });
  }
}

import type { Span } from '../../../core/history.js';
import { hasShape, type Line } from './log-shapes.js';

/** What one binary's log says of its scheduler, as the gate's trial learnt it. Numbers are columns of a shape. */
export interface SchedulerLines {
  /** These, in this order, follow a save that holds the loop. */
  held: string[];
  /** A request for the server's state, or about a slot, is queued. */
  queuedAlone?: string;
  /** One of a request's `group` tasks is queued. A task that the server makes for itself differs in the `zeros`. */
  queued: { shape: string; task?: number; group?: number; zeros: number[] };
  /** The gate works without these. They tell which request held which slot. */
  slots?: SlotLines;
}

export interface SlotLines {
  /** Opens each pass of the loop. */
  pass: string;
  /** The first of these in a pass is its decode. There are several, since a setting may change the look of one. */
  decode: string[];
  /** Each comes once for a task, while that holds a slot. */
  holding: { shape: string; task: number; slot: number }[];
}

/** Follows the scheduler through a server's verbose log, for the length of one wave. */
export class SchedulerLog {
  private heldSteps = 0;
  private awaited: { place: number; tasks: number; due: number } | undefined;
  /** The id of each task that was posted, in ascending order. The tasks for its further choices follow it. */
  private readonly owners: { task: number; place: number }[] = [];
  private readonly running = new Map<number, Span>();
  private decodes = 0;
  private inPass = false;

  constructor(private readonly lines: SchedulerLines) {}

  get held(): boolean {
    return this.heldSteps === this.lines.held.length;
  }

  /** Returns the test of whether the request at this place has been queued, with all its tasks. */
  expectRequest(place: number): () => boolean {
    const awaited = (this.awaited = { place, tasks: 0, due: 1 });
    return () => awaited.tasks >= awaited.due;
  }

  expectNothing(): void {
    this.awaited = undefined;
    this.owners.sort((a, b) => a.task - b.task);
  }

  spans(): Span[] {
    return [...this.running.values()].filter(({ firstDecode, lastDecode }) => lastDecode >= firstDecode);
  }

  take(line: Line): void {
    if (!this.held) this.heldSteps += Number(hasShape(line, this.lines.held[this.heldSteps]!));
    else if (this.awaited) this.takePost(line, this.awaited);
    else if (this.lines.slots) this.takeWork(line, this.lines.slots);
  }

  private takePost(line: Line, awaited: NonNullable<SchedulerLog['awaited']>): void {
    const { queued, queuedAlone } = this.lines;
    if (hasShape(line, queued.shape) && queued.zeros.every((column) => line.numbers.at(column) === 0)) {
      awaited.tasks++;
      if (queued.group !== undefined) awaited.due = line.numbers.at(queued.group)!;
      if (queued.task !== undefined) this.owners.push({ task: line.numbers.at(queued.task)!, place: awaited.place });
    } else if (queuedAlone !== undefined && hasShape(line, queuedAlone)) awaited.tasks++;
  }

  private takeWork(line: Line, { pass, decode, holding }: SlotLines): void {
    this.inPass ||= hasShape(line, pass);
    if (this.inPass && decode.some((shape) => hasShape(line, shape))) {
      this.decodes++;
      this.inPass = false;
    }
    const columns = holding.find(({ shape }) => hasShape(line, shape));
    if (!columns) return;
    const [task, slot] = [line.numbers.at(columns.task)!, line.numbers.at(columns.slot)!];
    const request = this.owners.findLast((owner) => owner.task <= task)?.place;
    if (request === undefined) return;
    const firstDecode = this.running.get(task)?.firstDecode ?? this.decodes;
    this.running.set(task, { request, slot, firstDecode, lastDecode: this.decodes - 1 });
  }
}

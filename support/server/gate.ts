import { closeSync, constants, existsSync, mkdirSync, openSync, readSync } from 'node:fs';
import { join } from 'node:path';

import { execa } from 'execa';

import type { Reply, Span } from '../core/history.js';
import { call, type Endpoint } from './http.js';
import type { Log } from './log.js';
import { within } from './process.js';
import { SchedulerLog } from './scheduler-log.js';

const PIPE = 'lockstep-gate';
const DRAIN_INTERVAL_MS = 2;

export async function makeGatePipe(folder: string): Promise<void> {
  if (!existsSync(join(folder, PIPE))) await execa('mkfifo', [join(folder, PIPE)]);
}

export interface Entrant<Result> {
  start: () => Promise<Result>;
  /** Its place in the wave, or -1 for a pacer. */
  place: number;
  /** Requests for the server's state jump the queue, and the log marks them so. */
  jumpsQueue: boolean;
}

/**
 * Stops the server's one task loop, by having it save a slot to a named pipe that nobody reads, while its HTTP threads
 * queue a wave. Opening the pipe lets the scheduler take the whole wave in one pass. Each step is confirmed in the log.
 */
export class Gate {
  private marks = 0;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly log: Log,
    private readonly folder: string,
  ) {}

  /** `held` is false if the server died or stalled first; the wave is sent all the same. */
  async run<Result>(
    entrants: Entrant<Result>[],
    signal: AbortSignal,
  ): Promise<{ results: Result[]; held: boolean; spans: Span[] }> {
    const scheduler = new SchedulerLog(this.log);
    try {
      let held = await this.catchUp(scheduler, signal);
      const saving = this.save(PIPE, signal);
      held &&= await scheduler.until(() => scheduler.startedTask(), saving, signal);

      const replies: Promise<Result>[] = [];
      for (const { start, place, jumpsQueue } of entrants) {
        const queued = scheduler.expectPost(place, jumpsQueue);
        const reply = start();
        // It is awaited below, once the gate is open; until then a failure must not count as unhandled.
        reply.catch(() => {});
        replies.push(reply);
        // A request that is refused outright never reaches the queue; its reply confirms it instead.
        if (held) await scheduler.until(queued, Promise.race([reply, saving]), signal);
      }
      scheduler.expectNothing();
      await this.open(saving);
      const results = await Promise.all(replies);
      const complete = held && (await this.catchUp(scheduler, signal));
      return { results, held, spans: complete ? scheduler.spans() : [] };
    } finally {
      scheduler.close();
    }
  }

  /** The log lags behind the replies. Saving onto a folder fails harmlessly, and leaves a line that marks the present. */
  private async catchUp(scheduler: SchedulerLog, signal: AbortSignal): Promise<boolean> {
    const mark = `lockstep-mark-${process.pid}-${++this.marks}`;
    mkdirSync(join(this.folder, mark), { recursive: true });
    const seen = scheduler.expectMark(mark);
    const { cut } = await this.save(mark, signal);
    return cut === undefined && scheduler.until(seen, undefined, signal);
  }

  private save(filename: string, signal: AbortSignal): Promise<Reply> {
    return call(this.endpoint, { path: '/slots/0?action=save', body: { filename } }, signal);
  }

  /** The server never closes its end, so the save's reply, and not end of file, says when it is through. */
  private async open(saving: Promise<Reply>): Promise<void> {
    const pipe = openSync(join(this.folder, PIPE), constants.O_RDONLY | constants.O_NONBLOCK);
    const scrap = Buffer.allocUnsafe(65_536);
    try {
      while ((await within(DRAIN_INTERVAL_MS, saving)) === undefined) {
        try {
          while (readSync(pipe, scrap) > 0);
        } catch {
          // Nothing to read yet.
        }
      }
    } finally {
      closeSync(pipe);
    }
  }
}

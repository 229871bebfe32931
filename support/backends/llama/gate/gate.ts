import { within } from '../../../core/deadline.js';
import type { Reply } from '../../../core/history.js';
import type { Request } from '../../../core/plan.js';
import { shorten } from '../../../core/wording.js';
import { readMessages } from '../../shared/readers/messages.js';
import type { Gate, GatedWave, QueuedRequest } from '../../target.js';
import { queueOrder } from './arrival.js';
import { LogReader } from './log-shapes.js';
import type { GatePipe } from './pipe.js';
import { type SchedulerLines, SchedulerLog } from './scheduler-log.js';

export const LOG_IS_SILENT = "the server's log does not show when a request is queued";

/** What the trial learnt of one binary. */
export interface GateTraits {
  lines: SchedulerLines;
  /** How it answers a save onto a folder. Any other status is a refusal. */
  markStatus: number;
}

/**
 * Holds the server's task loop while its HTTP threads queue a wave, and then lets the scheduler take the whole wave in
 * one pass. Each step is confirmed in the log.
 */
export class PipeGate implements Gate {
  private loss: string | undefined;

  constructor(
    private readonly pipe: GatePipe,
    private readonly traits: GateTraits,
    private readonly timeoutMs: number,
    private readonly slots: number,
  ) {}

  get readsSlots(): boolean {
    return this.traits.lines.slots !== undefined;
  }

  async run<Result>(
    requests: readonly Request[],
    send: (queued: QueuedRequest) => Promise<Result>,
    finish: (replies: Promise<Result>[]) => Promise<Result[]>,
    signal: AbortSignal,
    progress: () => void,
  ): Promise<GatedWave<Result>> {
    const order = queueOrder(requests, this.slots);
    if (this.loss !== undefined) return { spans: [], loss: this.loss };
    const scheduler = new SchedulerLog(this.traits.lines);
    let marking = true;
    const reader = new LogReader(this.pipe.log, (line) => {
      if (!marking) scheduler.take(line);
    });
    const ended = new Promise((resolve) => signal.addEventListener('abort', resolve));
    // A line that never comes costs the gate. It must not use up the wave's time, and pass for a hang.
    const confirm = async (holds: () => boolean, ...replies: Promise<unknown>[]): Promise<boolean> => {
      progress();
      const waited = Promise.race([reader.until(holds), ended, ...replies]).then(() => true);
      if (!(await within(this.timeoutMs / 2, waited))) this.loss ??= LOG_IS_SILENT;
      progress();
      return holds();
    };
    try {
      const marked = await this.pipe.mark(reader, signal);
      if (marked.status !== this.traits.markStatus) return { spans: [], loss: this.refusedWith(marked) };
      if (!(await confirm(() => reader.current))) return { spans: [], loss: this.loss };
      marking = false;
      let early: Reply | undefined;
      const holding = this.pipe.hold(signal).then((reply) => (early = reply));
      if (!(await confirm(() => scheduler.held, holding))) {
        const loss = early ? this.refusedWith(early) : this.loss;
        await this.pipe.release(holding);
        return { spans: [], loss };
      }

      const replies: Promise<Result>[] = [];
      for (const next of order) {
        const queued = scheduler.expectRequest(next.place);
        const reply = send(next);
        replies.push(reply);
        // A request that is refused outright never reaches the queue; its reply confirms it instead.
        // A failure is thrown below, once the gate is open.
        const answered = reply.catch(() => {});
        if (this.loss === undefined) await confirm(queued, answered, holding);
      }
      scheduler.expectNothing();
      const loss = early ? this.refusedWith(early) : this.loss;
      await this.pipe.release(holding);
      const results = await finish(replies);
      const readable = loss === undefined && this.readsSlots && !(await this.pipe.mark(reader, signal)).cut;
      return { results, spans: readable && (await confirm(() => reader.current)) ? scheduler.spans() : [], loss };
    } finally {
      reader.close();
    }
  }

  private refusedWith(reply: Reply): string | undefined {
    return reply.cut ? undefined : (this.loss = refusalOfSave(reply));
  }
}

export function refusalOfSave(reply: Reply): string {
  const { refusal } = readMessages(reply, () => ({ answers: [] }));
  return refusal
    ? `the server refuses to save a slot (${refusal.status}: ${shorten(refusal.message, 120)})`
    : "saving a slot does not hold the server's task loop";
}

// Control runs for many requests, on a few launches. One server runs at a time, and answers all that wait for its
// configuration before the next is launched, so the launches do not grow with the requests.
import { setImmediate as nextTurn } from 'node:timers/promises';

import { erasures, uncached } from '../backends/llama/request.js';
import { type LaunchSetup, StartFailure } from '../backends/target.js';
import { erasureOutcome } from '../checkers/own-requests/doubts.js';
import { messageOf, Unsupported } from '../core/errors.js';
import { hashOf } from '../core/hash.js';
import type { Launch } from '../core/history.js';
import type { Request } from '../core/plan.js';
import { LiveSource } from '../engine/live-source.js';
import { type Reference, referenceKey } from '../engine/references.js';
import type { RunContext } from '../engine/run-context.js';
import type { ServerSequence } from '../engine/reply-source.js';
import { planOf, type SetUp } from './set-up.js';

/** Above what the checks can ask for, unless their servers keep dying or will not empty their slots. */
const MOST_LAUNCHES = 24;

interface Waiting {
  request: Request;
  resolve: (reference: Reference) => void;
  reject: (error: unknown) => void;
}

export class ControlServers {
  /** How many have been answered. */
  runs = 0;
  private readonly stage: ServerSequence;
  private readonly queues = new Map<string, { setup: LaunchSetup; waiting: Waiting[] }>();
  private readonly failures = new Map<string, unknown>();
  private running: { key: string; launch: Launch } | undefined;
  private serving: Promise<void> | undefined;
  private launches = 0;

  constructor(
    private readonly context: RunContext,
    setUp: SetUp,
    private readonly onRun: () => void = () => {},
  ) {
    this.stage = new LiveSource(context, planOf(setUp, [])).stage('controls');
  }

  /** Whether it has been told to stop, so that control runs may be missing. */
  get stopped(): boolean {
    return this.context.signal.aborted;
  }

  /** Throws `Unsupported` where it cannot be had, which a checker takes for a missing control. */
  alone(setup: LaunchSetup, request: Request): Promise<Reference> {
    const key = hashOf(setup);
    const ask = (resolve: Waiting['resolve'], reject: Waiting['reject']): void => {
      if (!this.queues.has(key)) this.queues.set(key, { setup, waiting: [] });
      this.queues.get(key)!.waiting.push({ request, resolve, reject });
      this.serving ??= this.serve();
    };
    return this.context.references.get(referenceKey(setup, request), () => new Promise(ask));
  }

  async close(): Promise<void> {
    await this.serving;
    await this.stage.close();
  }

  /** The latest to ask goes first, so that a checker ends, and frees its replies, before the next one begins. */
  private async serve(): Promise<void> {
    // Checkers do no I/O, so within one turn each has asked for what it needs next.
    for (await nextTurn(); this.queues.size > 0; await nextTurn()) {
      const key = this.running && this.queues.has(this.running.key) ? this.running.key : [...this.queues.keys()][0]!;
      const { setup, waiting } = this.queues.get(key)!;
      const { request, resolve, reject } = waiting.pop()!;
      if (waiting.length === 0) this.queues.delete(key);
      await this.answer(key, setup, request).then(resolve, (error: unknown) =>
        reject(this.stopped || error instanceof StartFailure ? new Unsupported(messageOf(error)) : error),
      );
    }
    this.serving = undefined;
  }

  private async answer(key: string, setup: LaunchSetup, request: Request): Promise<Reference> {
    this.context.signal.throwIfAborted();
    const used = this.running?.key === key ? this.running.launch : undefined;
    const launch = used && (await this.emptied(used)) ? used : await this.open(key, setup);
    const isWarm = launch.shared && this.context.target.bypassesCache;
    const sent = await this.stage.ask(isWarm ? uncached(request) : request);
    const mayHaveDied = sent.reply.cut !== undefined || this.context.target.can.isolate;
    if ((mayHaveDied && !(await this.stage.probe('life')).holds) || sent.reply.cut) this.running = undefined;
    this.runs++;
    this.onRun();
    return { launch: { ...launch }, sent };
  }

  /** A server whose slots are not emptied is not fresh, and a new one takes its place. */
  private async emptied({ slots = 1 }: Launch): Promise<boolean> {
    const replies = [];
    for (const erasure of this.context.target.can.isolate ? erasures(slots) : [])
      replies.push(await this.stage.ask(erasure));
    return erasureOutcome(replies) === 'emptied';
  }

  private async open(key: string, setup: LaunchSetup): Promise<Launch> {
    if (this.failures.has(key)) throw this.failures.get(key);
    if (this.launches++ >= MOST_LAUNCHES) throw new Unsupported('Too many control runs have failed.');
    this.running = undefined;
    const provision = { width: 1, gated: false, needsFolder: this.context.target.can.isolate };
    const { launch } = await this.stage.open(setup, provision).catch((error: unknown) => {
      this.failures.set(key, error);
      throw error;
    });
    this.running = { key, launch };
    return launch;
  }
}

import { setTimeout as sleep } from 'node:timers/promises';

import pLimit from 'p-limit';

import type { Reply } from '../../core/history.js';
import { type HttpRequest, call, type Endpoint, type Received } from '../shared/http.js';
import { StartFailure } from '../target.js';
import { KEY_VARIABLE } from './address.js';

export const MOST_AT_ONCE = 16;
/** A server that turns a request away as busy is left alone for this long, each time. */
const BACK_OFF_MS = [1000, 3000];
const BUSY = new Set([429, 502, 503, 504]);

/** Calls someone's server at a bounded rate. Once it is out of reach or turns us away, nothing more is sent. */
export class Client {
  readonly url: string;
  private failure: StartFailure | undefined;
  private readonly inFlight = pLimit(MOST_AT_ONCE);
  private freeAtMs = 0;
  private turn: Promise<void> | undefined;
  private waiting = 0;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly requestsPerSecond: number,
  ) {
    this.url = endpoint.origin + endpoint.prefix;
  }

  /** Throws what ended the run, if anything has. */
  confirmUsable(): void {
    if (this.failure) throw this.failure;
  }

  /** For light probes, whose status is the caller's to judge. */
  get(path: string, signal: AbortSignal): Promise<Reply> {
    this.confirmUsable();
    return call(this.endpoint, { path }, signal);
  }

  /** With `mayBeForbidden`, a 403 is returned to the caller, and is not taken to mean that the key is wrong. */
  async send(request: HttpRequest, signal: AbortSignal, mayBeForbidden = false): Promise<Received> {
    for (let attempt = 0; ; attempt++) {
      await this.takeTurn();
      this.confirmUsable();
      const reply = await this.inFlight(() => call(this.endpoint, request, signal));
      if (reply.status === 403 && mayBeForbidden) return reply;
      const pauseMs = BUSY.has(reply.status ?? 0) ? BACK_OFF_MS[attempt] : undefined;
      if (pauseMs === undefined) return this.admitted(request.path, reply);
      this.freeAtMs = Math.max(this.freeAtMs, performance.now() + pauseMs);
    }
  }

  /** Returns the reply, unless it says that we may not use the server, or not now. */
  admitted<Answer extends Reply>(path: string, reply: Answer): Answer {
    const { status = 0 } = reply;
    if (status === 401 || status === 403) {
      const fix = this.endpoint.apiKey ? 'It does not accept the key. Check' : 'It wants an API key. Put one in';
      throw this.fail(`answered ${path} with ${status}. ${fix} ${KEY_VARIABLE}.`);
    }
    if (status === 429) throw this.fail(`answers ${path} with 429, too many requests. Lower --rate, or try later.`);
    if (BUSY.has(status))
      throw this.fail(`answers ${path} with ${status}: it is loading, overloaded or down. Try again when it is ready.`);
    if (status >= 300 && status < 400)
      throw this.fail(`redirects ${path} with ${status}, and no redirect is followed. Give the final address.`);
    return reply;
  }

  fail(problem: string): StartFailure {
    return (this.failure ??= new StartFailure(`${this.url} ${problem}`));
  }

  /** Resolves when a request could go at once. */
  async rested(): Promise<void> {
    do await sleep(Math.max(0, this.freeAtMs - performance.now()));
    while (this.freeAtMs > performance.now());
  }

  /** The requests of a wave must leave together, so they share a turn, and the next turn waits for them all. */
  private takeTurn(): Promise<void> {
    this.waiting++;
    this.turn ??= this.rested().then(() => {
      this.freeAtMs = performance.now() + (1000 * this.waiting) / this.requestsPerSecond;
      this.waiting = 0;
      this.turn = undefined;
    });
    return this.turn;
  }
}

import { setMaxListeners } from 'node:events';
import { constants } from 'node:os';

import type { Surroundings } from '../backends/llama/surroundings.js';
import type { Deaths } from '../backends/shared/deaths.js';
import { cacheFolder } from '../cache/folder.js';
import { masked } from '../core/secrets.js';
import { printable } from '../report/text.js';

/** A command's view of its process: where it is, how it prints, and whether it has been told to stop. */
export class Console {
  readonly surroundings: Surroundings;
  readonly colour: boolean;
  /** Of every binary that the command has opened. */
  readonly deaths: Deaths[] = [];
  private readonly stopping = new AbortController();
  private graceMs = GRACE_MS;
  private stoppedBy: 'SIGINT' | 'SIGTERM' | 'SIGHUP' | undefined;
  private status: { show(text: string): void; clear(): void; text: string } | undefined;

  constructor() {
    const { env, stdout, stderr } = process;
    this.surroundings = {
      cwd: process.cwd(),
      env,
      cacheDir: cacheFolder(env),
      notify: (message) => this.warn(message),
    };
    this.colour = !env.NO_COLOR && (env.FORCE_COLOR ? env.FORCE_COLOR !== '0' : this.interactive);
    setMaxListeners(0, this.signal);
    // A reader that has left, such as `head`, is no reason to lose the reports.
    for (const stream of [stdout, stderr]) stream.on('error', () => {});
  }

  /** Fires when the command should stop early. */
  get signal(): AbortSignal {
    return this.stopping.signal;
  }

  /** 130 or 143 after a signal, as a shell would report it. */
  get signalExitCode(): number | undefined {
    return this.stoppedBy && 128 + constants.signals[this.stoppedBy];
  }

  /** From here on, a signal ends the work and leaves `graceMs` to write its results. Before, it ends the process. */
  catchSignals(graceMs = GRACE_MS): void {
    this.graceMs = graceMs;
    for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
      if (process.listeners(name).includes(this.onSignal)) continue;
      process.on(name, this.onSignal);
    }
  }

  /** Stops the work for a reason of the command's own. */
  abort(reason: unknown): void {
    this.stopping.abort(reason);
  }

  /** For text that a renderer has made safe. */
  print(text: string): void {
    this.above(() => process.stdout.write(`${masked(text)}\n`));
  }

  /** For any text. It goes to standard error. */
  warn(text: string): void {
    this.above(() => process.stderr.write(`${masked(text).split('\n').map(printable).join('\n')}\n`));
  }

  /** Starts the line that `progress` rewrites. In a log there is none. */
  async showProgress(): Promise<void> {
    if (!this.interactive || this.status) return;
    const update = (await import('log-update')).createLogUpdate(process.stdout, { showCursor: true });
    this.status = { show: update, clear: () => update.clear(), text: '' };
  }

  /** The empty string removes the line. */
  progress(text: string): void {
    if (!this.status) return;
    this.status.text = printable(masked(text)).slice(0, (process.stdout.columns || 80) - 1);
    this.above(() => {});
  }

  get interactive(): boolean {
    return process.stdout.isTTY === true && process.env.TERM !== 'dumb';
  }

  private above(write: () => void): void {
    this.status?.clear();
    write();
    if (this.status?.text) this.status.show(this.status.text);
  }

  private readonly onSignal = (name: NodeJS.Signals): void => {
    if (this.stoppedBy) return;
    this.stoppedBy = name as 'SIGINT';
    this.stopping.abort(new Error(`Stopped by ${name}.`));
    // Should a step of the user's never return, the watchdogs still end the servers.
    setTimeout(() => process.exit(this.signalExitCode), this.graceMs).unref();
  };
}

const GRACE_MS = 10_000;

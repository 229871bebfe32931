import { randomInt } from 'node:crypto';
import { closeSync, constants, existsSync, mkdirSync, openSync, readSync } from 'node:fs';
import { join } from 'node:path';

import { execa } from 'execa';

import { findProgram } from '../../../cache/programs.js';
import { within } from '../../../core/deadline.js';
import type { Reply } from '../../../core/history.js';
import { call, type Endpoint } from '../../shared/http.js';
import type { Log } from '../../shared/log.js';
import type { LogReader } from './log-shapes.js';

const PIPE = 'lockstep-gate';
const DRAIN_INTERVAL_MS = 2;

let hasMkfifo: Promise<boolean> | undefined;

/** A Windows pipe cannot lie in a folder, as a saved slot must, and an emulated one is no pipe to a native server. */
export async function canMakePipes(): Promise<boolean> {
  hasMkfifo ??= findProgram('mkfifo', process.env).then((path) => path !== undefined);
  return process.platform !== 'win32' && hasMkfifo;
}

export async function makeGatePipe(folder: string): Promise<void> {
  if (!existsSync(join(folder, PIPE))) await execa('mkfifo', [join(folder, PIPE)], { cleanup: false });
}

/** Stops a server's one task loop, by having it save a slot to a named pipe that nobody reads. */
export class GatePipe {
  constructor(
    private readonly endpoint: Endpoint,
    readonly log: Log,
    private readonly folder: string,
  ) {}

  /**
   * The log lags behind the replies. A save onto a folder fails harmlessly, and its log line shows when the log has
   * caught up. The line is found by a number, so its wording may change.
   */
  mark(reader: LogReader, signal: AbortSignal): Promise<Reply> {
    const mark = String(randomInt(1e13, 1e14));
    mkdirSync(join(this.folder, `lockstep-mark-${mark}`));
    reader.expectMark(mark);
    return this.save(`lockstep-mark-${mark}`, signal);
  }

  /** The reply comes once the pipe is opened, or at once if the server refuses. */
  hold(signal: AbortSignal): Promise<Reply> {
    return this.save(PIPE, signal);
  }

  /** The server never closes its end, so the save's reply, and not end of file, says when it is through. */
  async release(holding: Promise<Reply>): Promise<void> {
    const pipe = openSync(join(this.folder, PIPE), constants.O_RDONLY | constants.O_NONBLOCK);
    const scrap = Buffer.allocUnsafe(65_536);
    try {
      while ((await within(DRAIN_INTERVAL_MS, holding)) === undefined) {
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

  private save(filename: string, signal: AbortSignal): Promise<Reply> {
    return call(this.endpoint, { path: '/slots/0?action=save', body: { filename } }, signal);
  }
}

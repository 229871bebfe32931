import { stat, truncate } from 'node:fs/promises';
import { join } from 'node:path';

import { makePrivateFolder, removePrivateFolder } from '../backends/shared/folder.js';
import type { LaunchSetup, Provision, Sent, Server } from '../backends/target.js';
import { withDeadline } from '../core/deadline.js';
import { SetupError } from '../core/errors.js';
import type { Probe, Purpose } from '../core/history.js';
import type { ActionOf, Plan, Request } from '../core/plan.js';
import { type Reference, referenceKey } from './references.js';
import type { RunContext } from './run-context.js';
import type { ReplySource, ServerSequence } from './reply-source.js';
import { sendWave, type SentWave, untilAsleep, untilIdle } from './wave.js';

/** Real servers. */
export class LiveSource implements ReplySource {
  constructor(
    private readonly context: RunContext,
    private readonly plan: Plan,
  ) {}

  stage(pass?: string): ServerSequence {
    return new LiveServers(this.context, this.plan, pass === undefined ? 'plan' : 'control');
  }

  alone({ server, flags }: LaunchSetup, request: Request, purpose: Purpose): Promise<Reference> {
    const { target, signal, references } = this.context;
    return references.get(referenceKey({ server, flags }, request), async () => {
      const timeoutMs = await this.context.timeoutMs(this.plan, target.modelOf(server, flags));
      const fresh = await target.open(server, { purpose, flags, width: 1, gated: false, timeoutMs, signal });
      try {
        const sent = await withDeadline(timeoutMs, signal, async (limit) => {
          const result = await fresh.send(request, limit);
          // It may die just after its reply.
          await fresh.ping(limit);
          return result;
        });
        return { launch: fresh.launch, sent };
      } finally {
        await fresh.stop();
      }
    });
  }
}

class LiveServers implements ServerSequence {
  private running: { server: Server; timeoutMs: number } | undefined;
  private folder: string | undefined;

  constructor(
    private readonly context: RunContext,
    private readonly plan: Plan,
    private readonly purpose: Purpose,
  ) {}

  async open({ server: spec, flags }: LaunchSetup, { width, gated, needsFolder }: Provision): Promise<Server> {
    const { context, plan, purpose } = this;
    await this.running?.server.stop();
    const timeoutMs = await context.timeoutMs(plan, context.target.modelOf(spec, flags));
    if (needsFolder) this.folder ??= await makePrivateFolder();
    const folder = needsFolder ? this.folder : undefined;
    const options = { purpose, flags, width, gated, folder, timeoutMs, signal: context.signal };
    this.running = { server: await context.target.open(spec, options), timeoutMs };
    return this.running.server;
  }

  async send(wave: ActionOf<'send'>): Promise<SentWave> {
    const result = await this.timed((server, signal, progress) => sendWave(server, wave, signal, progress));
    if (result.entries.some(({ sent }) => sent.reply.cut === 'connection')) await this.probe('life');
    return result;
  }

  ask(request: Request): Promise<Sent> {
    return this.timed(async (server, signal) => {
      const sent = await server.send(request, signal);
      if (sent.reply.cut === 'connection') await server.ping(signal);
      return sent;
    });
  }

  async cut({ file, bytes }: ActionOf<'cut'>): Promise<void> {
    const path = join(this.folder ?? '', file);
    const size = this.folder === undefined ? undefined : (await stat(path).catch(() => undefined))?.size;
    if (size === undefined) throw new SetupError(`No slot was saved as "${file}". Save it before cutting it.`);
    await truncate(path, Math.max(0, size - bytes));
  }

  probe(of: Probe['of']): Promise<Pick<Probe, 'status' | 'holds'>> {
    return this.timed(async (server, signal) => {
      if (of === 'life') return { holds: (await server.ping(signal)).cut === undefined };
      if (of === 'idleness') return { holds: await untilIdle(server, signal) };
      if (of === 'sleep') return { holds: await untilAsleep(server, signal) };
      const { status } = await server.health(signal);
      return { status, holds: status === 200 };
    });
  }

  async close(): Promise<void> {
    await this.running?.server.stop();
    if (this.folder !== undefined) await removePrivateFolder(this.folder);
  }

  private timed<Result>(
    work: (server: Server, signal: AbortSignal, progress: () => void) => Promise<Result>,
  ): Promise<Result> {
    const { server, timeoutMs } = this.running!;
    return withDeadline(timeoutMs, this.context.signal, (signal, progress) => work(server, signal, progress));
  }
}

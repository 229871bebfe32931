import { stat, truncate } from 'node:fs/promises';
import { join } from 'node:path';

import { makePrivateFolder, removePrivateFolder } from '../backends/shared/folder.js';
import type { Adjustment, Provision, Server } from '../backends/target.js';
import { withDeadline } from '../core/deadline.js';
import { SetupError } from '../core/errors.js';
import { type Observed, PACER, type Wave } from '../core/history.js';
import { isSubject } from '../core/judged.js';
import type { ActionOf, ServerSpec } from '../core/plan.js';
import type { Scope } from './needs.js';
import { missedArrivals, sendWave } from './wave.js';

/** The plan's own server, and what is sent to it. With an adjustment, it serves a control run instead. */
export class PlanServer {
  readonly notes = new Set<string>();
  private running: { server: Server; spec: ServerSpec; timeoutMs: number } | undefined;
  private folder: string | undefined;
  private sentCount = 0;

  constructor(
    private readonly scope: Scope,
    private readonly adjustment?: Required<Adjustment>,
  ) {}

  get current(): { server: Server; spec: ServerSpec; timeoutMs: number } {
    if (!this.running) throw new SetupError('The plan uses a server before it launches one. Put a launch first.');
    return this.running;
  }

  async launch(planned: ServerSpec, { width, gated, needsFolder }: Provision): Promise<void> {
    const { context, plan, recorder } = this.scope;
    const setup = { server: planned, flags: plan.flags };
    const { server: spec, flags } = this.adjustment?.launch(setup) ?? setup;
    await this.running?.server.stop();
    const timeoutMs = await context.timeoutMs(plan, context.target.modelOf(spec, flags));
    if (needsFolder) this.folder ??= await makePrivateFolder();
    const folder = needsFolder ? this.folder : undefined;
    const options = { flags, width, gated, folder, timeoutMs, signal: context.signal };
    const server = await context.target.open(spec, { ...options, purpose: this.adjustment ? 'control' : 'plan' });
    this.running = { server, spec, timeoutMs };
    recorder.launch(server.launch);
    for (const note of server.notes) this.notes.add(note);
  }

  async send(planned: ActionOf<'send'>, actionIndex: number): Promise<Observed[]> {
    const { server, spec } = this.current;
    const { recorder } = this.scope;
    const requests = planned.requests.map((request) =>
      this.adjustment && isSubject(request) ? this.adjustment.request(request) : request,
    );
    const { entries, ...started } = await this.timed((signal, progress) =>
      sendWave(server, { ...planned, requests }, signal, progress),
    );
    if (entries.some(({ sent }) => sent.reply.cut === 'connection')) await this.timed((signal) => server.ping(signal));
    for (const note of missedArrivals(requests, started.spans ?? [])) this.notes.add(note);
    const wave: Wave = { action: actionIndex, launch: recorder.launch(server.launch), ...started };
    recorder.history.waves.push(wave);
    const first = this.sentCount + 1;
    this.sentCount += requests.length;
    return entries.map(({ request, place, sent }) => {
      const purpose = this.adjustment ? 'control' : place === PACER ? 'pacer' : 'plan';
      const label = place === PACER ? 'a pacer' : `request ${first + place}`;
      const origin = { label, request, server: spec, launch: server.launch, wave: place === PACER ? undefined : wave };
      return recorder.exchange(sent, { ...origin, purpose });
    });
  }

  /** Shortens a saved slot, as a full disk would. */
  async cut({ file, bytes }: ActionOf<'cut'>): Promise<void> {
    const path = join(this.folder ?? '', file);
    const size = this.folder === undefined ? undefined : (await stat(path).catch(() => undefined))?.size;
    if (size === undefined) throw new SetupError(`No slot was saved as "${file}". Save it before cutting it.`);
    await truncate(path, Math.max(0, size - bytes));
  }

  timed<Result>(work: (signal: AbortSignal, progress: () => void) => Promise<Result>): Promise<Result> {
    return withDeadline(this.current.timeoutMs, this.scope.context.signal, work);
  }

  async close(): Promise<void> {
    await this.running?.server.stop();
    if (this.folder !== undefined) await removePrivateFolder(this.folder);
  }
}

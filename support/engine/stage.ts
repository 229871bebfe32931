import { stat, truncate } from 'node:fs/promises';
import { join } from 'node:path';

import type { Change } from '../check/inquiry.js';
import { withDeadline } from '../core/deadline.js';
import { SetupError } from '../core/errors.js';
import type { Observed, Wave } from '../core/history.js';
import type { ActionOf, Plan, ServerSpec } from '../core/plan.js';
import { modelOf, withFields } from '../core/request.js';
import { slotsAsked } from '../server/flags.js';
import { makePrivateFolder, removePrivateFolder } from '../server/folder.js';
import type { Server } from '../server/target.js';
import { missedArrivals, PACER } from './arrival.js';
import type { Setting } from './inquire.js';
import { isConcurrent, sendWave } from './wave.js';

/** What a launch must provide for the waves that follow it. */
export interface Provision {
  width: number;
  gate: boolean;
  slotFiles: boolean;
}

export function provisionFor({ actions, flags }: Plan, launchIndex: number): Provision {
  const next = actions.findIndex((action, index) => index > launchIndex && action.do === 'launch');
  const sends = actions.slice(launchIndex, next < 0 ? undefined : next).filter((action) => action.do === 'send');
  const waves = sends.filter(({ how, requests }) => isConcurrent(how, requests));
  const launch = actions[launchIndex];
  // Each step at which a request arrives may need a pacer for every slot.
  const pacers = launch?.do === 'launch' ? (slotsAsked(launch.server, [...launch.server.flags, ...flags]) ?? 4) : 0;
  return {
    width: Math.max(
      1,
      ...waves.map(
        ({ requests }) => requests.length + pacers * new Set(requests.flatMap(({ arrivesAt }) => arrivesAt ?? [])).size,
      ),
    ),
    gate: waves.some(({ how }) => how === 'together'),
    slotFiles: sends.some(({ requests }) => requests.some(({ route }) => /\/slots\/.*action=/.test(route))),
  };
}

/** The plan's own server, and what is sent to it. With a change, it stages an experiment instead. */
export class Stage {
  readonly notes = new Set<string>();
  private running: { server: Server; spec: ServerSpec; timeoutMs: number } | undefined;
  private folder: string | undefined;
  private sentCount = 0;

  constructor(
    private readonly setting: Setting,
    private readonly change?: Change,
  ) {}

  get current(): { server: Server; spec: ServerSpec; timeoutMs: number } {
    if (!this.running) throw new SetupError('The plan uses a server before it launches one. Put a launch first.');
    return this.running;
  }

  async launch(spec: ServerSpec, provision: Provision): Promise<void> {
    const { rig, plan, recorder } = this.setting;
    await this.running?.server.stop();
    const timeoutMs = await rig.timeoutMs(plan, modelOf(spec, plan.flags));
    const needsFolder = rig.target.info.launched && (provision.gate || provision.slotFiles);
    if (needsFolder) this.folder ??= await makePrivateFolder();
    const server = await rig.target.open(spec, {
      purpose: this.change ? 'control' : 'plan',
      flags: [...plan.flags, ...(this.change?.flags ?? [])],
      width: provision.width,
      gated: provision.gate,
      folder: needsFolder ? this.folder : undefined,
      timeoutMs,
      signal: rig.signal,
    });
    this.running = { server, spec, timeoutMs };
    recorder.launch(server.launch);
    for (const note of server.notes) this.notes.add(note);
  }

  async send(planned: ActionOf<'send'>, actionIndex: number): Promise<Observed[]> {
    const { server, spec } = this.current;
    const { recorder } = this.setting;
    const requests = planned.requests.map((request) =>
      request.role ? request : withFields(request, this.change?.fields),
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
      const purpose = this.change ? 'control' : place === PACER ? 'pacer' : 'plan';
      const label = place === PACER ? 'a pacer' : `request ${first + place}`;
      return recorder.exchange(sent, {
        purpose,
        label,
        request,
        server: spec,
        launch: server.launch,
        wave: place === PACER ? undefined : wave,
      });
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
    return withDeadline(this.current.timeoutMs, this.setting.rig.signal, work);
  }

  get isLaunched(): boolean {
    return this.running !== undefined;
  }

  async close(): Promise<void> {
    await this.running?.server.stop();
    if (this.folder !== undefined) await removePrivateFolder(this.folder);
  }
}

import type { Adjustment, Provision } from '../backends/target.js';
import { SetupError } from '../core/errors.js';
import { type Launch, type Observed, PACER, type Probe, type Wave } from '../core/history.js';
import { isSubject } from '../core/judged.js';
import type { ActionOf, Request, ServerSpec } from '../core/plan.js';
import type { Scope, ServerSequence } from './reply-source.js';
import { missedArrivals } from './wave.js';

/** A further pass over the plan, which a check asked for. */
export interface Pass {
  name: string;
  adjustment: Required<Adjustment>;
  /** These take the place of the planned requests, by the index of their action. */
  waves?: Record<number, Request[]>;
}

/** The plan's own server, and the record of what is sent to it. With a pass, it serves a control run instead. */
export class PlanServer {
  readonly notes = new Set<string>();
  readonly stage: ServerSequence;
  private running: { launch: Launch; spec: ServerSpec; sentBefore: number } | undefined;
  private sentCount = 0;

  constructor(
    private readonly scope: Scope,
    private readonly pass?: Pass,
  ) {
    this.stage = scope.source.stage(pass?.name);
  }

  get current(): { launch: Launch; spec: ServerSpec; sentBefore: number } {
    if (!this.running) throw new SetupError('The plan uses a server before it launches one. Put a launch first.');
    return this.running;
  }

  async launch(server: ServerSpec, provision: Provision): Promise<void> {
    const planned = { server, flags: this.scope.plan.flags };
    const setup = this.pass?.adjustment.launch(planned) ?? planned;
    const { launch, notes } = await this.stage.open(setup, provision);
    this.running = { launch, spec: setup.server, sentBefore: this.sentCount };
    this.scope.recorder.launch(launch);
    for (const note of notes) this.notes.add(note);
  }

  async send(planned: ActionOf<'send'>, action: number): Promise<Observed[]> {
    const { launch, spec, sentBefore } = this.current;
    const { pass, scope } = this;
    const requests = (pass?.waves?.[action] ?? planned.requests).map((request) =>
      pass && isSubject(request) ? pass.adjustment.request(request) : request,
    );
    const { entries, ...started } = await this.stage.send({ ...planned, requests }, action);
    for (const note of missedArrivals(requests, started.spans ?? [])) this.notes.add(note);
    const wave: Wave = { action, launch: scope.recorder.launch(launch), pass: pass?.name, ...started };
    scope.recorder.history.waves.push(wave);
    const before = this.sentCount;
    this.sentCount += requests.length;
    return entries.map(({ request, place, sent }) =>
      scope.recorder.exchange(sent, {
        purpose: pass ? 'control' : place === PACER ? 'pacer' : 'plan',
        label: place === PACER ? 'a pacer' : `request ${before + place + 1}`,
        earlier: before - sentBefore + (wave.start === 'serial' ? place : 0),
        turn: wave.served?.includes(place) ? wave.served.indexOf(place) : undefined,
        wave: place === PACER ? undefined : wave,
        request,
        server: spec,
        launch,
      }),
    );
  }

  async ask(request: Request): Promise<Observed[]> {
    const { launch, spec: server } = this.current;
    const origin = { purpose: 'control', label: 'a question', earlier: 0, request, server, launch } as const;
    return [this.scope.recorder.exchange(await this.stage.ask(request), origin)];
  }

  async probe(of: Probe['of']): Promise<Probe> {
    const { recorder } = this.scope;
    const probe = { launch: recorder.launch(this.current.launch), of, ...(await this.stage.probe(of)) };
    (recorder.history.probes ??= []).push(probe);
    return probe;
  }
}

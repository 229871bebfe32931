import { inFormOf } from '../backends/llama/chat-forms.js';
import { flagValue } from '../backends/llama/options.js';
import { DRAW_FIELDS, drawsAreReadable, isSampled } from '../backends/llama/request.js';
import {
  checkSeed,
  completeDraft,
  type Draft,
  type RequestDefaults,
  withTokenLimit,
} from '../backends/llama/request-defaults.js';
import { SetupError } from '../core/errors.js';
import { hashOf } from '../core/hash.js';
import { type Json, type JsonObject, parseJson, withChanges } from '../core/json.js';
import { isServerCheck, isSubject, judgedAt } from '../core/judged.js';
import { LIMITS, ROUTE } from '../core/limits.js';
import type { Action, ActionOf, Check, Model, Plan, Request, ServerSpec } from '../core/plan.js';
import { withFields } from '../core/variation.js';
import { generated } from '../model/catalogue.js';

/** What the command line lays over every scenario. */
export interface Overrides {
  model?: Model | undefined;
  flags: string[];
  tolerance?: number | undefined;
  timeoutSeconds?: number | undefined;
}

/** Turns steps into a plan. It starts nothing, so a feature can be checked by building its plans. */
export class PlanBuilder {
  readonly plan: Plan;
  readonly defaults: RequestDefaults = { fields: {} };
  /** Why the scenario cannot run with these overrides. */
  unsupported: string | undefined;
  /** Set once a pasted body that samples has got a seed which no step names. */
  addedSeed: Json | undefined;
  private server: ServerSpec = { model: generated('default'), flags: [] };
  private launched: string | undefined;
  private queued: Draft[] = [];
  private lastSent: Draft[] = [];
  private nextSeeds: number[] = [];
  private required: ({ draft: Draft } & Pick<ActionOf<'require'>, 'echoes' | 'gives'>)[] = [];
  private bytes = 0;
  /** The waves that steps have put together and no comparison has run, so that their requests may still change. */
  private readonly open = new Set<Action>();

  constructor(private readonly overrides: Overrides) {
    const { flags, tolerance, timeoutSeconds } = overrides;
    this.plan = { actions: [], flags, tolerance, timeoutSeconds };
  }

  /** The configuration of the next launch. A change after a request starts a new server. */
  get configuration(): Readonly<ServerSpec> {
    return this.server;
  }

  get unsent(): number {
    return this.queued.length;
  }

  get hasSent(): boolean {
    return this.lastSent.length > 0;
  }

  configure(settings: Partial<ServerSpec>): void {
    this.server = { ...this.server, ...settings };
  }

  newConfiguration(): void {
    this.server = { model: generated('default'), flags: [] };
    this.restart();
  }

  restart(): void {
    this.launched = undefined;
  }

  /** The command line's values win over a scenario's. */
  limit(limits: Pick<Plan, 'tolerance' | 'timeoutSeconds'>): void {
    this.plan.tolerance = this.overrides.tolerance ?? limits.tolerance ?? this.plan.tolerance;
    this.plan.timeoutSeconds = this.overrides.timeoutSeconds ?? limits.timeoutSeconds ?? this.plan.timeoutSeconds;
  }

  seedNext(seed: number): void {
    this.nextSeeds.push(seed);
  }

  queue(request: Request, { copies = 1, plain = false, pasted = false } = {}): void {
    if (!ROUTE.test(request.route)) {
      throw new SetupError(
        `the route ${JSON.stringify(request.route)} is not a path. Give one such as "/completion", with no host or spaces.`,
      );
    }
    this.makeRoom(copies);
    this.spend(request, copies);
    const seeded = this.withNextSeed(request);
    checkFields(seeded);
    for (let copy = 0; copy < copies; copy++) this.queued.push({ request: seeded, plain, pasted, omitted: [] });
  }

  repeatLast(times: number): void {
    const draft = this.lastDraft;
    draft.request = this.withNextSeed(draft.request);
    this.queue(draft.request, { copies: times - 1, plain: draft.plain, pasted: draft.pasted });
    for (const copy of this.queued.slice(this.queued.length - times + 1))
      Object.assign(copy, { omitted: draft.omitted, form: draft.form });
  }

  /** The last queued request is a chat request, and will be sent in the form of this route. */
  moveLast(route: string): void {
    // That fails now, at this step, if it cannot be done.
    inFormOf(route, this.last);
    this.lastDraft.form = route;
  }

  /** Replaces the queue with a copy of it for each token limit. */
  sweepLimits(least: number, most: number): void {
    if (most < least) throw new SetupError(`there is no limit from ${least} to ${most}. Put the smaller one first.`);
    const drafts = this.queued.splice(0);
    if (drafts.length === 0) throw new SetupError('no request is queued. Put a request before this step.');
    this.makeRoom((most - least + 1) * drafts.length);
    for (const { request } of drafts) this.spend(request, most - least + 1);
    for (let limit = least; limit <= most; limit++)
      this.queued.push(...drafts.map((draft) => ({ ...draft, request: withTokenLimit(draft.request, limit) })));
  }

  queueAgain(): void {
    if (!this.hasSent) throw new SetupError('no request has been sent yet, so there is none to repeat.');
    this.makeRoom(this.lastSent.length);
    for (const { request } of this.lastSent) this.spend(request);
    this.queued.push(...this.lastSent.map((draft) => ({ ...draft })));
  }

  /** The request that "it" means: the last one queued. */
  get last(): Readonly<Request> {
    return this.lastDraft.request;
  }

  /** Changes the last queued request. A field set to `null` is left out, default and all. */
  amend(changes: Partial<Omit<Request, 'body'>>, fields: JsonObject = {}): void {
    const draft = this.lastDraft;
    this.spend(fields);
    draft.request = { ...draft.request, ...changes, body: withChanges(draft.request.body, fields) };
    draft.omitted = [...draft.omitted, ...Object.keys(fields).filter((field) => fields[field] === null)];
    checkFields(draft.request);
  }

  requireLast(echoes?: string, gives?: ActionOf<'require'>['gives']): void {
    this.required.push({ draft: this.lastDraft, echoes, gives });
  }

  /** Sends the queue as one wave. `fields` are defaults for this wave alone. */
  send(how: ActionOf<'send'>['how'], fields: JsonObject = {}): void {
    if (this.queued.length === 0)
      throw new SetupError(
        'no request is queued, so nothing would be sent. Put a prompt or a request before this step.',
      );
    if (how === 'serial' && this.queued.some(({ request }) => request.arrivesAt)) {
      throw new SetupError(
        'a request can arrive at a decode step only in a wave. Write "the requests start together".',
      );
    }
    // A seed that no prompt followed was meant for the one before it.
    for (const draft of this.queued) draft.request = this.withNextSeed(draft.request);
    const serverSeed = flagValue([...this.server.flags, ...this.plan.flags], '--seed');
    const serverHasSeed = serverSeed !== undefined;
    const defaults = { ...this.defaults, fields: { ...fields, ...this.defaults.fields } };
    const complete = (draft: Draft): Request => completeDraft(draft, defaults, serverHasSeed);
    for (const { draft, echoes, gives } of this.required.splice(0))
      this.add({ do: 'require', request: complete(draft), echoes, ...(gives && { gives }) });
    const action: ActionOf<'send'> = { do: 'send', how, requests: this.queued.map(complete) };
    const seedless = action.requests.some(
      (request) => isSubject(request) && isSampled(request) && !('seed' in request.body),
    );
    if (serverHasSeed && seedless) checkSeed(parseJson(serverSeed) ?? serverSeed);
    for (const [place, { pasted, request }] of this.queued.entries()) {
      const sent = action.requests[place]!;
      const named = 'seed' in request.body || 'seed' in defaults.fields;
      if (pasted && !named && isSubject(sent) && isSampled(sent)) this.addedSeed ??= sent.body.seed;
    }
    this.add(action);
    this.open.add(action);
    this.lastSent = this.queued.splice(0);
  }

  /** Sends one request by itself, and leaves the queue as it is. */
  sendNow(request: Request): void {
    this.add({ do: 'send', how: 'serial', requests: [request] });
  }

  check(check: Check): void {
    // Asking for readable draws beforehand spares the engine a second pass.
    const { actions } = this.plan;
    for (const index of isServerCheck(check) ? [] : judgedAt(actions, actions.length)) {
      const wave = actions[index] as ActionOf<'send'>;
      if (!this.open.delete(wave) || check.type !== 'draws') continue;
      wave.requests = wave.requests.map((request) =>
        isSubject(request) && drawsAreReadable(request) ? withFields(request, DRAW_FIELDS) : request,
      );
    }
    // A comparison judges what was sent, even if the configuration has changed since.
    this.add({ do: 'check', check }, isServerCheck(check) || this.plan.actions.length === 0);
  }

  /** Appends an action, after a launch if the configuration has changed. */
  add(action: Action, onCurrentConfiguration = true): void {
    if (this.plan.actions.length + 2 > LIMITS.planActions) {
      throw new SetupError(`a scenario holds at most ${LIMITS.planActions} actions. Split it.`);
    }
    const server = this.effectiveServer();
    if (onCurrentConfiguration && this.launched !== hashOf(server)) {
      this.launched = hashOf(server);
      this.plan.actions.push({ do: 'launch', server });
    }
    this.plan.actions.push(action);
  }

  private withNextSeed(request: Request): Request {
    const seed = 'seed' in request.body ? undefined : this.nextSeeds.shift();
    return seed === undefined ? request : { ...request, body: { ...request.body, seed } };
  }

  private makeRoom(requests: number): void {
    if (this.queued.length + requests <= LIMITS.waveRequests) return;
    throw new SetupError(`a wave holds at most ${LIMITS.waveRequests} requests. Send them in several waves.`);
  }

  /** A short step can stand for a long prompt or many copies, so the size of the file bounds nothing. */
  private spend(content: object, copies = 1): void {
    this.bytes += copies * JSON.stringify(content).length;
    if (this.bytes <= LIMITS.planBytes) return;
    throw new SetupError(`a scenario's requests hold at most ${LIMITS.planBytes / 2 ** 20} MiB in all. Split it.`);
  }

  private effectiveServer(): ServerSpec {
    const { model = this.server.model } = this.overrides;
    const { specialModel, adapters, speculation, projector } = this.server;
    if (this.overrides.model && specialModel && this.server.model.kind === 'generated') {
      this.unsupported ??= `It needs the generated model "${this.server.model.name}", and --model replaces that.`;
    }
    if (model.kind !== 'generated' && (adapters ?? projector ?? speculation?.model)) {
      const need = adapters ? 'adapters' : projector ? 'a projector' : 'a draft model';
      this.unsupported ??= `It needs ${need} made for the generated model.`;
    }
    return { ...this.server, model };
  }

  private get lastDraft(): Draft {
    const draft = this.queued.at(-1);
    if (!draft)
      throw new SetupError('"it" means the last queued request, and none is queued. Put a request before this step.');
    return draft;
  }
}

/** A neighbour may send anything; a request that is judged must mean what it says. */
function checkFields({ role, body }: Request): void {
  if (role !== 'neighbour' && body.seed !== undefined) checkSeed(body.seed);
}

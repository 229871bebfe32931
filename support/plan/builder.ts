import { flagValue } from '../backends/llama/options.js';
import { DRAW_FIELDS, drawsAreReadable, isSampled } from '../backends/llama/request.js';
import { checkSeed, completeDraft } from '../backends/llama/request-defaults.js';
import { MisplacedStep, OversizedScenario } from '../core/errors.js';
import { hashOf } from '../core/hash.js';
import { asNumber, type Json, type JsonObject, parseJson } from '../core/json.js';
import { isServerCheck, isSubject, judgedAt } from '../core/judged.js';
import { LIMITS } from '../core/limits.js';
import type { Action, ActionOf, Check, Model, Plan, Request, ServerSpec } from '../core/plan.js';
import { withFields } from '../core/variation.js';
import { generated } from '../model/catalogue.js';
import { RequestQueue } from './queue.js';
import { type Queued, TOKEN_LIMIT } from './settings.js';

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
  readonly requests = new RequestQueue(() => this.server);
  /** Why the scenario cannot run with these overrides. */
  unsupported: string | undefined;
  /** Set once a pasted body that samples has got a seed which no step names. */
  addedSeed: Json | undefined;
  private server: ServerSpec = { model: generated('default'), flags: [] };
  private launched: string | undefined;
  private required: ({ draft: Queued } & Pick<ActionOf<'require'>, 'echoes' | 'gives'>)[] = [];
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

  /** Whether a step has set something that no later step has put to use. */
  get hasUnusedSetting(): boolean {
    const awaitsLaunch = this.plan.actions.length > 0 && this.launched !== hashOf(this.effectiveServer());
    return awaitsLaunch || this.requests.hasUnusedSetting;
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

  queue(...given: Parameters<RequestQueue['add']>): void {
    this.requests.add(...given);
  }

  amend(...given: Parameters<RequestQueue['amend']>): void {
    this.requests.amend(...given);
  }

  requireLast(echoes?: string, gives?: ActionOf<'require'>['gives']): void {
    this.required.push({ draft: this.requests.last, echoes, gives });
  }

  /** Sends the queue as one wave. `fallbacks` are defaults for this wave alone. */
  send(how: ActionOf<'send'>['how'], fallbacks: JsonObject = {}): void {
    const wave = this.requests.take();
    if (how === 'serial' && wave.some(({ request }) => request.arrivesAt)) {
      throw new MisplacedStep(
        'a request can arrive at a decode step only in a wave. Write "the requests start together".',
      );
    }
    const serverSeed = flagValue([...this.server.flags, ...this.plan.flags], '--seed');
    const serverHasSeed = serverSeed !== undefined;
    const complete = (draft: Queued): Request => {
      const { [TOKEN_LIMIT]: tokens, ...fields } = draft.settings;
      const { verbatim } = this.requests;
      const defaults = { tokens: asNumber(tokens), fields: { ...fallbacks, ...fields }, verbatim };
      return completeDraft(draft, defaults, serverHasSeed);
    };
    for (const { draft, echoes, gives } of this.required.splice(0))
      this.add({ do: 'require', request: complete(draft), echoes, ...(gives && { gives }) });
    const action: ActionOf<'send'> = { do: 'send', how, requests: wave.map(complete) };
    const seedless = action.requests.some(
      (request) => isSubject(request) && isSampled(request) && !('seed' in request.body),
    );
    if (serverHasSeed && seedless) checkSeed(parseJson(serverSeed) ?? serverSeed);
    for (const [place, { pasted, request, settings }] of wave.entries()) {
      const sent = action.requests[place]!;
      const named = 'seed' in request.body || 'seed' in settings || 'seed' in fallbacks;
      if (pasted && !named && isSubject(sent) && isSampled(sent)) this.addedSeed ??= sent.body.seed;
    }
    this.add(action);
    this.open.add(action);
  }

  /** Sends one request by itself, and leaves the queue as it is. */
  sendNow(request: Request): void {
    this.add({ do: 'send', how: 'serial', requests: [request] });
  }

  check(check: Check): void {
    const variations = check.type === 'matters' ? check.between : check.type === 'alone' ? [check.vary] : [];
    for (const variation of variations) this.requests.checkNames(variation?.fields ?? {});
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
      throw new OversizedScenario(`a scenario holds at most ${LIMITS.planActions} actions. Split it.`);
    }
    const server = this.effectiveServer();
    if (onCurrentConfiguration && this.launched !== hashOf(server)) {
      this.launched = hashOf(server);
      this.plan.actions.push({ do: 'launch', server });
    }
    this.plan.actions.push(action);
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
}

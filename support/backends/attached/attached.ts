import type { BeamRequests } from '../../checkers/beams/search.js';
import { checksOf, wantsGate } from '../../core/actions.js';
import type { Intent } from '../../core/backend.js';
import { withDeadline } from '../../core/deadline.js';
import { Unsupported } from '../../core/errors.js';
import { hashOf } from '../../core/hash.js';
import type { Reply } from '../../core/history.js';
import { asObject, asString, parseJson } from '../../core/json.js';
import type { ActionOf, Model, Plan, Request, ServerSpec } from '../../core/plan.js';
import type { ModelInfo, ServerInfo } from '../../core/run.js';
import { withFields } from '../../core/variation.js';
import { shorten } from '../../core/wording.js';
import { LlamaApi, sendRendered } from '../llama/api.js';
import { askedOf } from '../llama/asked.js';
import { continued } from '../llama/conversation.js';
import { adjustmentFor, WORDS } from '../llama/intents.js';
import { buildIn } from '../llama/origin.js';
import { asksForProbabilities } from '../llama/probabilities.js';
import { answersDueTo, uncached } from '../llama/request.js';
import { noteSecretsIn } from '../llama/secrets.js';
import { callOf } from '../shared/http.js';
import type { Adjustment, CureToTry, LaunchSetup, OpenOptions, Provision, Sent, Server, Target } from '../target.js';
import { endpointOf } from './address.js';
import { Client, MOST_AT_ONCE } from './client.js';
import { detect, detectBehind, type Detected, modelNamed, unreachable, type WantedModels } from './detection.js';
import { departuresFrom, unmetPlan, unmetSetting } from './fit.js';
import { expectsRefusal, hazardOf } from './safety.js';

/** A model's size lengthens the time limit. A deployed one is served faster than its size suggests. */
const MOST_COUNTED_BYTES = 500_000_000;
const LAST_PING_MS = 5000;

export interface AttachedOptions extends WantedModels {
  allowDisruptive?: boolean;
  requestsPerSecond: number;
  env: NodeJS.ProcessEnv;
}

/** The traits that every running server has. */
export const ATTACHED = {
  can: { configure: false, isolate: false, gate: false },
  words: WORDS,
  /** A running server cannot be given other settings, so a control run can only repeat the request. */
  meet: (intent: Intent): Adjustment | undefined => (adjustmentFor(intent).launch ? undefined : adjustmentFor(intent)),
  askedOf,
  continued,
  provisionFor: (_setup: LaunchSetup, waves: ActionOf<'send'>[]): Provision => ({
    width: 1,
    gated: waves.some(wantsGate),
    needsFolder: false,
  }),
};

/** A server that someone else started, and that others may be using. */
export class AttachedTarget implements Target {
  readonly info: ServerInfo;
  readonly can = ATTACHED.can;
  readonly meet = ATTACHED.meet;
  readonly provisionFor = ATTACHED.provisionFor;
  readonly words = ATTACHED.words;
  readonly beamRequests: BeamRequests | undefined;
  readonly advice: string | undefined;
  readonly bypassesCache: boolean;
  readonly askedOf = ATTACHED.askedOf;
  readonly continued = ATTACHED.continued;
  readonly curesFor = (): CureToTry[] => [];
  private readonly vouched = new Set<string>();
  private primed: { key: string; done: Promise<unknown> } | undefined;

  static async connect(url: string, options: AttachedOptions): Promise<AttachedTarget> {
    const endpoint = endpointOf(url, options.env, [options.servedModel, ...(options.named ?? [])]);
    const client = new Client(endpoint, options.requestsPerSecond);
    const detected = await detect(client, options);
    if (detected.swaps && detected.models.length === 1) {
      const path = detected.model.name.split('/').map(encodeURIComponent).join('/');
      const inner = { ...endpoint, prefix: `${endpoint.prefix}/upstream/${path}` };
      const upstream = new Client(inner, options.requestsPerSecond);
      const behind = await detectBehind(upstream, detected);
      if (behind) return new AttachedTarget(upstream, behind, new LlamaApi(inner), options.allowDisruptive);
    }
    const api = detected.slots === undefined ? undefined : new LlamaApi(endpoint);
    return new AttachedTarget(client, detected, api, options.allowDisruptive);
  }

  private constructor(
    private readonly client: Client,
    readonly detected: Detected,
    private readonly llama: LlamaApi | undefined,
    private readonly allowDisruptive = false,
  ) {
    const dialect = detected.dialect.name;
    const fingerprint = hashOf([dialect, detected.identity]);
    const { version } = detected;
    this.info = { name: client.url, fingerprint, dialect, launched: false, version, build: buildIn(version) };
    this.beamRequests = detected.dialect.beamRequests;
    this.advice = detected.dialect.advice;
    this.bypassesCache = detected.dialect.coldFields !== undefined;
  }

  /** Throws `Unsupported` unless all of the plan can be sent, so that none of it is sent in vain. */
  vet(plan: Plan): void {
    noteSecretsIn(plan);
    const { actions } = plan;
    const checks = checksOf(plan);
    const waves = actions.filter((action) => action.do === 'send');
    const requests = waves.flatMap((wave) => wave.requests);
    refuse(unmetPlan(plan));
    if (plan.disruptive) this.holdBack('it is tagged @disruptive');
    if (checks.some(expectsRefusal)) this.holdBack('it sends a request that is meant to be refused');
    for (const request of requests) this.prepare(request);
    const groups = waves.flatMap((wave) =>
      wave.how === 'serial' ? wave.requests.map((each) => [each]) : [wave.requests],
    );
    const widths = [
      ...groups.map(answersDue),
      ...actions.map((action) => (action.do === 'beams' ? action.search.width : 0)),
    ];
    if (widths.some((width) => width > MOST_AT_ONCE))
      refuse(`It asks for more than ${MOST_AT_ONCE} answers at once, the most that a running server is sent.`);
    refuse(this.detected.dialect.obstacleTo?.(requests, checks));
    this.claim(requests);
  }

  /**
   * A user's own requests are what the server gets anyway. So none is held back, and OpenAI's routes get all their
   * fields.
   */
  vouchFor(requests: Request[]): void {
    for (const { route, body } of requests) this.vouched.add(hashOf([route, body]));
  }

  modelOf({ model }: ServerSpec): Model {
    return model;
  }

  async open(spec: ServerSpec, { purpose, flags, gated, timeoutMs, signal: run }: OpenOptions): Promise<Server> {
    const { client, detected } = this;
    client.confirmUsable();
    refuse(unmetSetting(spec, flags));
    // Others may have loaded models since the last scenario.
    if (detected.router) {
      const { body } = await withDeadline(timeoutMs, run, (limit) => client.get('/v1/models', limit));
      detected.router.update(asObject(parseJson(body)));
    }
    // The nearest that a shared server comes to a fresh one.
    const cold = (request: Request): Request => (purpose === 'reference' ? uncached(request) : request);
    const { slots, contextPerSlot, flags: args = [] } = detected;
    // The server does not report its KV cache's type, so float weights do not show that it computes in floats.
    const precision = detected.models.some(({ quantised }) => quantised) ? 'quantised' : undefined;
    return {
      launch: { purpose, args, shared: true, slots, contextPerSlot, precision, log: '' },
      notes: [...departuresFrom(spec, detected), ...detected.dialect.notes],
      gate: gated ? 'the server was already running' : undefined,
      send: (request, signal) => this.send(cold(request), signal),
      ping: (signal) => this.ping(signal),
      health: (signal) => this.ping(signal),
      // A busy slot may be someone else's.
      busySlots: async (signal) => ((await this.llama?.busySlots(signal)) === 0 ? 0 : undefined),
      asleep: async (signal) => this.llama?.asleep(signal),
      counters: async (signal) => {
        // The wave's clock starts here, so that the wait for the rate limit does not count as overlap.
        await client.rested();
        return this.llama?.counters(signal);
      },
      stop: async () => {},
    };
  }

  async describe(): Promise<ModelInfo & { bytes: number }> {
    const { models } = this.detected;
    const name = models.map((model) => model.name).join(', ');
    const fingerprint = models.map(({ identity }) => hashOf(identity)).reduce((all, each) => hashOf([all, each]));
    return {
      name,
      fingerprint,
      bytes: Math.min(Math.max(...models.map(({ bytes = 0 }) => bytes)), MOST_COUNTED_BYTES),
    };
  }

  /** A user's request for one of the models under test stays as it is. Any other gets the name that --served-model gave. */
  addressed(request: Request, servedModel: string | undefined): Request {
    const own = asString(request.body.model);
    const stays = own === undefined || servedModel === undefined || modelNamed(this.detected.models, own);
    return stays ? request : withFields(request, { model: servedModel });
  }

  private prepare(request: Request): Request {
    const { dialect, model } = this.detected;
    const isVouched = this.vouched.has(hashOf([request.route, request.body]));
    if (isVouched && !this.llama && request.route.startsWith('/v1/')) {
      const cold = request.body.cache_prompt === false && dialect.coldFields?.();
      return withFields(request, {
        ...(cold && { cache_prompt: null, ...cold }),
        model: request.body.model ?? model.name,
      });
    }
    const translated = dialect.translate(request, model.name);
    const hazard = isVouched ? undefined : hazardOf(request, this.detected);
    if (hazard !== undefined) this.holdBack(hazard);
    return translated;
  }

  private claim(requests: Request[]): void {
    const { router, model } = this.detected;
    const hazard = router?.claim(
      requests.flatMap(({ method, body }) => (method ? [] : (asString(body.model) ?? model.name))),
    );
    if (hazard !== undefined) this.holdBack(hazard);
  }

  private holdBack(hazard: string): void {
    if (!this.allowDisruptive) refuse(`It could disturb the server, since ${hazard}. --allow-disruptive runs it.`);
  }

  private async send(planned: Request, signal: AbortSignal): Promise<Sent> {
    if (planned.renderChat) return sendRendered(planned, (request) => this.send(request, signal));
    const { dialect, model } = this.detected;
    const request = this.prepare(planned);
    this.claim([request]);
    await this.prime(planned, signal);
    const path = request.route;
    const body = request.rawBody ?? request.body;
    // A service may forbid probabilities to a good key, and a check then asks for less.
    const mayBeForbidden = this.vouched.size > 0 && asksForProbabilities(planned);
    const { streamedMs, ...reply } = await this.client.send(callOf(request), signal, mayBeForbidden);
    // A server that is gone may have been stopped by its owner, so that is never a finding.
    if (reply.cut === 'connection' || reply.cut === 'timeout')
      await withDeadline(LAST_PING_MS, undefined, (limit) => this.ping(limit));
    const parsed = dialect.read(planned, request, reply);
    if (reply.status === 404 && dialect.mainRoutes.includes(path) && !('model' in planned.body)) {
      const said = shorten(parsed.refusal?.message.trim() ?? '', 200);
      throw this.client.fail(`answered ${path} with 404 (${said}). Check that it serves "${model.name}" there.`);
    }
    return { path, body, reply, streamedMs, ...parsed };
  }

  /**
   * Requests of a wave that share a prompt wait until one short request has put it in the cache, and are then sent
   * together.
   */
  private async prime(request: Request, signal: AbortSignal): Promise<void> {
    const primer = request.body.cache_prompt === false ? this.detected.dialect.primer?.(request) : undefined;
    if (!primer) return;
    const key = hashOf(primer);
    if (this.primed?.key !== key) this.primed = { key, done: this.send(primer, signal) };
    await this.primed.done;
  }

  private async ping(signal: AbortSignal): Promise<Reply> {
    const { healthPath } = this.detected.dialect;
    const reply = await this.client.get(healthPath, signal);
    if (reply.cut) throw unreachable(this.client, reply);
    return this.client.admitted(healthPath, reply);
  }
}

function refuse(reason: string | undefined): void {
  if (reason !== undefined) throw new Unsupported(reason);
}

function answersDue(requests: Request[]): number {
  return requests.reduce((sum, request) => sum + answersDueTo(request), 0);
}

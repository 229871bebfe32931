import type { BeamRequests } from '../checkers/beams/search.js';
import type { DecoyRequests } from '../checkers/decoys/requests.js';
import type { Asked } from '../core/asked.js';
import type { Intent, Traits } from '../core/backend.js';
import { SetupError } from '../core/errors.js';
import type { Workaround } from '../core/explanation.js';
import type { Launch, Observed, Parsed, Purpose, Reply, Span } from '../core/history.js';
import type { JsonObject } from '../core/json.js';
import type { ActionOf, Model, Plan, Request, ServerSpec } from '../core/plan.js';
import type { ModelInfo, ServerInfo } from '../core/run.js';
import type { Deaths } from './shared/deaths.js';

/** What it takes to speak to one kind of server and to judge it, with no server at hand. */
export interface Backend extends Traits {
  readonly info: ServerInfo;
  /** How a beam search asks it for probabilities. Absent where it gives no token ids. */
  readonly beamRequests: BeamRequests | undefined;
  /** Absent where it cannot repeat a plan bit for bit. */
  readonly decoyRequests?: DecoyRequests;
  /** Undefined where it cannot. */
  meet(intent: Intent): Adjustment | undefined;
  /** `args` are those of the launch that got the request. */
  askedOf: (request: Request, args: readonly string[]) => Asked;
  /** A conversation's next request, with the turn before it and that turn's answer. */
  continued: (planned: Request, before: Observed) => Request;
  /** What a launch must provide for these waves. */
  provisionFor(setup: LaunchSetup, waves: ActionOf<'send'>[]): Provision;
  /** Throws `Unsupported` unless it can take all of the plan, as far as that is written. */
  vet(plan: Plan): void;
}

/** Where servers come from: a binary that we launch, or one that is already running. */
export interface Target extends Backend {
  /** Its servers that ended unasked. Absent where someone else owns the process. */
  readonly deaths?: Deaths;
  /** The accelerators that its servers have computed on so far. Absent where that cannot be known. */
  readonly devices?: ReadonlySet<string>;
  /** Said beside every finding: how this kind of server is made deterministic. */
  readonly advice?: string | undefined;
  /** A request can ask it to take nothing from its cache. */
  readonly bypassesCache: boolean;
  /** What a user of this server could change to be rid of a finding. */
  curesFor: (plan: Plan, args: readonly string[]) => CureToTry[];
  /** Marks a user's own requests, on a server that would otherwise be sent only what is known to be harmless. */
  vouchFor?(requests: Request[]): void;
  modelOf(server: ServerSpec, flags: readonly string[]): Model;
  /** Throws `Unsupported` for a configuration that this server cannot take, and `SetupError` if it fails to start. */
  open(spec: ServerSpec, options: OpenOptions): Promise<Server>;
  describe(model: Model): Promise<ModelInfo & { bytes: number }>;
  /** Whether this system can give no launch a starting gate. */
  hasNoGate?(): Promise<boolean>;
  /** What was free, before any launch, on the fullest device that these flags use. Infinite if they use none. */
  freeDeviceBytes?(flags: string[]): Promise<number>;
}

export interface LaunchSetup {
  server: ServerSpec;
  /** These follow the configuration's own flags. */
  flags: string[];
}

/** How an intent changes every launch, or every request that is judged. It throws `Unsupported` for one that it cannot change. */
export interface Adjustment {
  launch?: (setup: LaunchSetup) => LaunchSetup;
  request?: (request: Request) => Request;
}

export interface CureToTry {
  /** The first that the server takes is the one that counts. */
  spellings: Workaround[];
  /** Worth a further trial together with the other cautious ones. */
  cautious: boolean;
}

export interface Provision extends Pick<OpenOptions, 'width' | 'gated'> {
  needsFolder: boolean;
}

/** How long a server may take to start, and the signal that ends the wait sooner. */
export interface TimeLimit {
  timeoutMs: number;
  signal: AbortSignal;
}

export interface OpenOptions extends TimeLimit {
  purpose: Purpose;
  /** These follow the configuration's own flags. */
  flags: string[];
  /** How many requests it must hold at once. */
  width: number;
  /** Whether its waves want the gate. */
  gated: boolean;
  /** A private folder, for the gate and for saved slots. */
  folder?: string;
}

export interface Server {
  /** Kept up to date by `ping` and `stop`. */
  readonly launch: Launch;
  /** Where it departs from the configuration that was asked for. */
  readonly notes: string[];
  /** The gate, if one was asked for, or why there is none. */
  readonly gate?: Gate | string;
  send(request: Request, signal: AbortSignal): Promise<Sent>;
  /** A round trip through the scheduler. A server that has died has its `launch.death` set by the time it returns. */
  ping(signal: AbortSignal): Promise<Reply>;
  health(signal: AbortSignal): Promise<Reply>;
  /** Each is undefined where the server does not say. */
  busySlots(signal: AbortSignal): Promise<number | undefined>;
  asleep(signal: AbortSignal): Promise<boolean | undefined>;
  counters(signal: AbortSignal): Promise<Counters | undefined>;
  stop(): Promise<void>;
}

export interface Counters {
  decodes: number;
  tokens: number;
}

/** Starts the requests of a wave in a fixed order. */
export interface Gate {
  /** Whether it tells which request held which slot. */
  readonly readsSlots: boolean;
  /** `finish` waits for the replies, and then until the wave holds no slot. */
  run<Result>(
    requests: readonly Request[],
    send: (queued: QueuedRequest) => Promise<Result>,
    finish: (replies: Promise<Result>[]) => Promise<Result[]>,
    signal: AbortSignal,
    progress: () => void,
  ): Promise<GatedWave<Result>>;
}

export interface QueuedRequest {
  request: Request;
  /** Its place in the wave as planned, or PACER. */
  place: number;
}

export interface GatedWave<Result> {
  /** Absent if the gate did not close. Nothing has then been sent. */
  results?: Result[];
  spans: Span[];
  /** Why the order is not fixed. A server that died or stalled gives no reason; that is a finding. */
  loss?: string;
}

export interface Sent extends Parsed {
  path: string;
  body: JsonObject | string;
  reply: Reply;
  /** When the first and the last part of a streamed reply came, on the monotonic clock. */
  streamedMs?: [number, number];
}

/** The server did not come up, for a reason that is no missing feature. */
export class StartFailure extends SetupError {
  /** Set if the server died of a fault of its own, which the plan is not to blame for. */
  crashed: Launch | undefined;
}

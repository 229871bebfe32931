import type { Launch, Parsed, Purpose, Reply } from '../core/history.js';
import type { JsonObject } from '../core/json.js';
import type { Model, Request, ServerSpec } from '../core/plan.js';
import type { ModelInfo, ServerInfo } from '../core/run.js';
import type { Gate } from './gate.js';

/** Where servers come from: a binary that we launch, or one that is already running. */
export interface Target {
  readonly info: ServerInfo;
  /** Values that must appear in no file and no message. */
  readonly secrets: string[];
  /** The accelerators that its servers have computed on so far. Absent where that cannot be known. */
  readonly devices?: ReadonlySet<string> | undefined;
  /** Throws `Unsupported` for a configuration that this server cannot take, and `SetupError` if it fails to start. */
  open(spec: ServerSpec, options: OpenOptions): Promise<Server>;
  describe(model: Model): Promise<ModelInfo & { bytes: number }>;
}

/** How long a server may take to start, and the signal that ends the wait sooner. */
export interface Patience {
  timeoutMs: number;
  signal: AbortSignal;
}

export interface OpenOptions extends Patience {
  purpose: Purpose;
  /** These follow the configuration's own flags. */
  flags: string[];
  /** How many requests it must hold at once. */
  width: number;
  /** Whether its waves want the gate. */
  gated: boolean;
  /** A private folder, for the gate and for saved slots. */
  folder?: string | undefined;
}

export interface Server {
  /** Kept up to date by `ping` and `stop`. */
  readonly launch: Launch;
  /** Where it departs from the configuration that was asked for. */
  readonly notes: string[];
  /** The gate, if one was asked for, or why there is none. */
  readonly gate?: Gate | string | undefined;
  send(request: Request, signal: AbortSignal): Promise<Sent>;
  /** A round trip through the scheduler. A server that has died has its `launch.death` set by the time it returns. */
  ping(signal: AbortSignal): Promise<Reply>;
  health(signal: AbortSignal): Promise<Reply>;
  /** Each is undefined where the server does not say. */
  busySlots(signal: AbortSignal): Promise<number | undefined>;
  counters(signal: AbortSignal): Promise<{ decodes: number; tokens: number } | undefined>;
  stop(): Promise<void>;
}

export interface Sent extends Parsed {
  path: string;
  body: JsonObject | string;
  reply: Reply;
  /** When the first and the last part of a streamed reply came, on the monotonic clock. */
  streamedMs?: [number, number] | undefined;
}

import type { Backend, LaunchSetup, Provision, Sent } from '../backends/target.js';
import type { Launch, Probe, Purpose } from '../core/history.js';
import type { ActionOf, Plan, Request } from '../core/plan.js';
import type { Recorder } from './recorder.js';
import type { Reference } from './references.js';
import type { SentWave } from './wave.js';

/** What the parts of one execution share. */
export interface Scope {
  plan: Plan;
  backend: Backend;
  source: ReplySource;
  recorder: Recorder;
  signal?: AbortSignal;
}

/** Where replies come from: real servers, or a recorded history. */
export interface ReplySource {
  /** The servers of one pass over the plan, one after another. `pass` names any but the plan's own. */
  stage(pass?: string): ServerSequence;
  /** A request on a fresh server of its own. */
  alone(setup: LaunchSetup, request: Request, purpose: Purpose): Promise<Reference>;
}

export interface ServerSequence {
  /** Ends the server before it. `notes` say where it departs from the set-up. */
  open(setup: LaunchSetup, provision: Provision): Promise<{ launch: Launch; notes: string[] }>;
  send(wave: ActionOf<'send'>, action: number): Promise<SentWave>;
  ask(request: Request): Promise<Sent>;
  /** Shortens a saved slot, as a full disk would. */
  cut(action: ActionOf<'cut'>): Promise<void>;
  /** A server that has died has its launch's `death` set by the time a probe of its life returns. */
  probe(of: Probe['of']): Promise<Pick<Probe, 'status' | 'holds'>>;
  close(): Promise<void>;
}

import type { History, Launch, Observed, Purpose, Wave } from '../core/history.js';
import type { Request, ServerSpec } from '../core/plan.js';
import type { Sent } from '../server/target.js';

export interface Origin {
  purpose: Purpose;
  label: string;
  request: Request;
  server: ServerSpec;
  launch: Launch;
  wave?: Wave;
}

/** Writes the history, and hands each exchange on in the form that checkers read. */
export class Recorder {
  readonly history: History = { launches: [], waves: [], exchanges: [] };
  /** The plan's own exchanges, in order. */
  readonly outputs: Observed[] = [];
  private readonly recorded = new Set<Sent>();

  launch(launch: Launch): number {
    const index = this.history.launches.indexOf(launch);
    return index < 0 ? this.history.launches.push(launch) - 1 : index;
  }

  exchange(sent: Sent, { purpose, ...origin }: Origin): Observed {
    const { path, body, reply, answers, refusal, malformed } = sent;
    const observed = { ...origin, reply, answers, refusal, malformed };
    if (this.recorded.has(sent)) return observed;
    this.recorded.add(sent);
    const wave = origin.wave && this.history.waves.lastIndexOf(origin.wave);
    this.history.exchanges.push({ purpose, launch: this.launch(origin.launch), wave, path, body, reply });
    if (purpose === 'plan') this.outputs.push(observed);
    return observed;
  }
}

import type { Backend, Sent } from '../backends/target.js';
import type { Exchange, History, Launch, Observed, Purpose, Wave } from '../core/history.js';
import type { Request, ServerSpec } from '../core/plan.js';

export interface ExchangeOrigin {
  purpose: Purpose;
  label: string;
  request: Request;
  server: ServerSpec;
  launch: Launch;
  wave?: Wave;
  earlier: number;
  turn?: number;
  alone?: Exchange['alone'];
}

/** Writes the history, and hands each exchange on in the form that checkers read. */
export class Recorder {
  readonly history: History = { launches: [], waves: [], exchanges: [] };
  /** The plan's own exchanges, in order. */
  readonly outputs: Observed[] = [];
  private readonly indexes = new Map<Sent, number>();

  constructor(private readonly backend: Backend) {}

  launch(launch: Launch): number {
    const index = this.history.launches.indexOf(launch);
    return index < 0 ? this.history.launches.push(launch) - 1 : index;
  }

  exchange(sent: Sent, { purpose, alone, ...origin }: ExchangeOrigin): Observed {
    const { path, body, reply, answers, refusal, malformed, framed } = sent;
    const earlier = this.indexes.get(sent);
    const exchange = earlier ?? this.history.exchanges.length;
    const asked = this.backend.askedOf(origin.request, origin.launch.args);
    const observed = { ...origin, exchange, asked, reply, answers, refusal, malformed, framed };
    if (earlier !== undefined) return observed;
    this.indexes.set(sent, exchange);
    const wave = origin.wave && this.history.waves.lastIndexOf(origin.wave);
    this.history.exchanges.push({ purpose, launch: this.launch(origin.launch), wave, path, body, reply, alone });
    if (purpose === 'plan') this.outputs.push(observed);
    return observed;
  }
}

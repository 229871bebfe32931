import { type LaunchSetup, type Sent, StartFailure } from '../backends/target.js';
import { Unsupported } from '../core/errors.js';
import { hashOf } from '../core/hash.js';
import {
  type Exchange,
  type History,
  type Launch,
  PACER,
  type Parsed,
  type Probe,
  type Wave,
} from '../core/history.js';
import type { ActionOf, Request } from '../core/plan.js';
import type { Reference } from './references.js';
import type { ReplySource, ServerSequence } from './reply-source.js';
import type { SentWave } from './wave.js';

export type ReadReply = (planned: Request, exchange: Exchange) => Parsed;

/** Answers from a history. What that does not hold is `Unsupported`, as it would be on a server that cannot do it. */
export class RecordedSource implements ReplySource {
  /** What was asked for, and is not there. */
  readonly missing = new Set<string>();
  private readonly references = new Map<string, Reference>();
  private readonly unclaimed: Set<Exchange>;

  constructor(
    readonly history: History,
    private readonly read: ReadReply,
  ) {
    const { exchanges, waves } = history;
    const staged = new Set(waves.map(({ launch }) => launch));
    this.unclaimed = new Set(exchanges.filter(({ launch }) => !staged.has(launch)));
  }

  stage(pass?: string): ServerSequence {
    return new RecordedServers(this, pass);
  }

  /** Early histories do not say what each server was for. There, one request's servers are taken in their order. */
  async alone(setup: LaunchSetup, request: Request): Promise<Reference> {
    const key = hashOf({ ...setup, request });
    const fits = ({ alone, path, body }: Exchange): boolean =>
      alone ? hashOf(alone) === key : hashOf([path, body]) === hashOf([request.route, request.rawBody ?? request.body]);
    if (!this.references.has(key)) {
      const exchange = [...this.unclaimed].find(fits) ?? this.lack(key);
      this.unclaimed.delete(exchange);
      const launch = this.history.launches[exchange.launch] ?? this.lack(key);
      this.references.set(key, { launch, sent: this.sentOf(request, exchange) });
    }
    return this.references.get(key)!;
  }

  sentOf(request: Request, exchange: Exchange): Sent {
    const { path, body, reply } = exchange;
    return { path, body, reply, ...this.read(request, exchange) };
  }

  lack(key: string): never {
    this.missing.add(key);
    throw new Unsupported('The check needs a run that the bundle does not hold.');
  }
}

class RecordedServers implements ServerSequence {
  private readonly launches: number[];
  private readonly waves: Wave[];
  private readonly probes: Probe[];
  private running: { index: number; launch: Launch } | undefined;

  constructor(
    private readonly source: RecordedSource,
    private readonly pass: string | undefined,
  ) {
    const { launches, waves, probes = [] } = source.history;
    const isOwn = (index: number): boolean => launches[index]?.purpose === 'plan';
    this.waves = waves.filter((wave) => (pass === undefined ? isOwn(wave.launch) : wave.pass === pass));
    const served = new Set(this.waves.map(({ launch }) => launch));
    this.launches = [...launches.keys()].filter((index) => (pass === undefined ? isOwn(index) : served.has(index)));
    this.probes = probes.filter(({ launch }) => this.launches.includes(launch));
  }

  async open(): Promise<{ launch: Launch; notes: string[] }> {
    const index = this.launches.shift() ?? this.lack();
    const launch = this.source.history.launches[index]!;
    if (launch.death !== undefined && launch.slots === undefined && this.waves[0]?.launch !== index)
      throw Object.assign(new StartFailure('The server died at its start.'), { crashed: launch });
    // The history has each launch as it ended, and the checks before a death must not see that.
    this.running = { index, launch: { ...launch, death: undefined } };
    return { launch: this.running.launch, notes: [] };
  }

  async send({ requests }: ActionOf<'send'>, action: number): Promise<SentWave> {
    const { exchanges, waves } = this.source.history;
    const wave = this.waves[0]?.action === action ? this.waves.shift()! : this.lack();
    const index = waves.indexOf(wave);
    const own = exchanges.filter((exchange) => exchange.wave === index);
    // A serial wave ends at the first request that gets no reply.
    if (own.length > requests.length || (own.length < requests.length && !own.at(-1)?.reply.cut)) this.lack();
    const entries = own.map((exchange, place) => {
      const request = requests[place]!;
      return { request, place, sent: this.source.sentOf(request, exchange) };
    });
    // A pacer's exchange names no wave, and is stored right after the wave that it paced.
    for (let next = exchanges.indexOf(own.at(-1)!) + 1; exchanges[next]?.purpose === 'pacer'; next++) {
      const { path: route, body } = exchanges[next]!;
      const request: Request = { route, body: typeof body === 'string' ? {} : body, role: 'neighbour' };
      entries.push({ request, place: PACER, sent: this.source.sentOf(request, exchanges[next]!) });
    }
    if (entries.some(({ sent }) => sent.reply.cut === 'connection')) this.noticeDeath();
    const { start, gateLoss, overlap, spans, served, decodes } = wave;
    return { start, gateLoss, overlap, spans, served, decodes, entries };
  }

  async ask(request: Request): Promise<Sent> {
    const key = hashOf([this.running?.index, request.route, request.body]);
    const found = this.source.history.exchanges.find(({ launch, path, body }) => hashOf([launch, path, body]) === key);
    return this.source.sentOf(request, found ?? this.lack());
  }

  async cut(): Promise<void> {}

  async probe(of: Probe['of']): Promise<Pick<Probe, 'status' | 'holds'>> {
    const probe = this.probes.shift() ?? this.inferred(of);
    if (of === 'life' && !probe.holds) this.noticeDeath();
    return { status: probe.status, holds: probe.holds };
  }

  async close(): Promise<void> {
    if (this.running) this.noticeDeath();
  }

  /** Early histories hold no probes. A server that died did so after its last wave. */
  private inferred(of: Probe['of']): Pick<Probe, 'status' | 'holds'> {
    const { index } = this.running!;
    const died = this.source.history.launches[index]!.death !== undefined && this.waves[0]?.launch !== index;
    return of === 'life' ? { holds: !died } : {};
  }

  private noticeDeath(): void {
    this.running!.launch.death = this.source.history.launches[this.running!.index]!.death;
  }

  private lack(): never {
    return this.source.lack(this.pass ?? 'the plan');
  }
}

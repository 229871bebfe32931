import { inFormOf } from '../backends/llama/chat-forms.js';
import { type StrangeField, strangeField } from '../backends/llama/field-names.js';
import { generates, TOKEN_LIMIT_FIELDS } from '../backends/llama/request.js';
import { checkSeed, withTokenLimit } from '../backends/llama/request-defaults.js';
import { MisplacedStep, OversizedScenario, SetupError, UnclearStep } from '../core/errors.js';
import { type JsonObject, withChanges } from '../core/json.js';
import { LIMITS, ROUTE } from '../core/limits.js';
import type { Request, ServerSpec } from '../core/plan.js';
import { type Queued, requireOneServer, settingsOf, TOKEN_LIMIT } from './settings.js';

/** "Different seeds" count from here, clear of those that people pick. */
const FIRST_FRESH_SEED = 100_001;

/** The requests that steps have queued and not yet sent, and the settings that steps have given for them. */
export class RequestQueue {
  settings: JsonObject = {};
  /** Nothing is added to a request, and no field of it is questioned. */
  verbatim = false;
  /** Fields that no build knows, and that the scenario says its server does. */
  readonly vouchedFor = new Set<string>();
  /** What is to be said of the other fields that no build knows. */
  readonly doubts = new Set<string>();
  private drafts: Queued[] = [];
  private lastSent: Queued[] = [];
  /** The settings that were given since the last wave. */
  private recent: JsonObject = {};
  private nextSeeds: number[] = [];
  private tookNextSeed = false;
  private freshSeeds = 0;
  /** Where the requests of the last step that queued any begin. */
  private groupStart = 0;
  private bytes = 0;

  constructor(private readonly server: () => ServerSpec) {}

  get size(): number {
    return this.drafts.length;
  }

  get hasSent(): boolean {
    return this.lastSent.length > 0;
  }

  get hasUnusedSetting(): boolean {
    return this.nextSeeds.length > 0 || Object.keys(this.recent).length > 0;
  }

  /** The request that "it" means. */
  get last(): Queued {
    const draft = this.drafts.at(-1);
    if (draft) return draft;
    throw nothingToChange();
  }

  set(settings: JsonObject): void {
    const { [TOKEN_LIMIT]: tokens, ...fields } = settings;
    if (fields.seed !== undefined) checkSeed(fields.seed);
    this.checkNames(fields);
    // A limit that was given as a field would win over the newer one.
    const outdone = TOKEN_LIMIT_FIELDS.filter((field) => tokens !== undefined && field in this.settings);
    const changes = { ...settings, ...Object.fromEntries(outdone.map((field) => [field, tokens!])) };
    this.settings = { ...this.settings, ...changes };
    Object.assign(this.recent, changes);
  }

  /** The same, and a setting that is new holds for the requests that are already queued too. */
  setForEvery(settings: JsonObject): void {
    this.set(settings);
    for (const draft of this.drafts) draft.settings = { ...settings, ...draft.settings };
  }

  /** For what sends requests of its own. */
  useSettings(): JsonObject {
    this.recent = {};
    return this.settings;
  }

  seedNext(seed: number): void {
    this.nextSeeds.push(seed);
  }

  freshSeed(): number {
    return FIRST_FRESH_SEED + this.freshSeeds++;
  }

  add(request: Request, { copies = 1, plain = false, pasted = false } = {}): void {
    if (!ROUTE.test(request.route)) {
      throw new SetupError(
        `the route ${JSON.stringify(request.route)} is not a path. Give one such as "/completion", with no host or spaces.`,
      );
    }
    this.checkFields(request);
    const draft = { request: this.withNextSeed(request), plain, pasted, omitted: [] };
    this.asGroup(() => this.push({ ...draft, settings: this.settings, server: this.server() }, copies));
  }

  /** What `queue` adds is what "they" will mean. */
  asGroup(queue: () => void): void {
    const start = this.size;
    queue();
    this.groupStart = start;
  }

  /** "They" are the requests of the last step that queued any, or the whole queue if that step queued only one. */
  meantBy(several: boolean): number {
    if (this.size === 0) throw nothingToChange();
    const group = this.size - this.groupStart;
    return several ? (group > 1 ? group : this.size) : 1;
  }

  /** Makes a change to the last request, or to each of several in turn as if it were the last. */
  change(several: boolean, change: (last: Request) => void): void {
    const from = this.size - this.meantBy(several);
    for (const draft of this.drafts.splice(from)) {
      this.drafts.push(draft);
      change(draft.request);
    }
    if (several) this.groupStart = from;
  }

  /** Changes the last request. A field set to `null` is left out, default and all. */
  amend(changes: Partial<Omit<Request, 'body'>>, fields: JsonObject = {}): void {
    const draft = this.last;
    this.spend(fields);
    this.checkFields({ ...draft.request, ...changes, body: fields }, withChanges(draft.request.body, fields));
    draft.request = { ...draft.request, ...changes, body: withChanges(draft.request.body, fields) };
    draft.omitted = [...draft.omitted, ...Object.keys(fields).filter((field) => fields[field] === null)];
  }

  repeatLast(times: number): void {
    this.last.request = this.withNextSeed(this.last.request);
    this.groupStart = this.size - 1;
    this.push(this.last, times - 1);
  }

  /** The last request is a chat request, and will be sent in the form of this route. */
  moveLast(route: string): void {
    // That fails now, at this step, if it cannot be done.
    inFormOf(route, this.last.request);
    this.last.form = route;
  }

  /** Replaces the queue with so many copies of it. `vary` gets each copy's number, from 0. */
  multiply(times: number, vary = (request: Request, _copy: number): Request => request): void {
    if (this.size === 0) throw new MisplacedStep('no request is queued. Put a request before this step.');
    this.seedEarlier();
    const drafts = this.drafts.splice(0);
    for (let copy = 0; copy < times; copy++)
      for (const draft of drafts) this.push({ ...draft, request: vary(draft.request, copy) });
    this.groupStart = 0;
  }

  sweepLimits(least: number, most: number): void {
    if (most < least) throw new SetupError(`there is no limit from ${least} to ${most}. Put the smaller one first.`);
    this.multiply(most - least + 1, (request, copy) => withTokenLimit(request, least + copy));
  }

  addLastWave(): void {
    if (!this.hasSent) throw new MisplacedStep('no request has been sent yet, so there is none to repeat.');
    this.groupStart = this.size;
    for (const draft of this.lastSent)
      this.push({ ...draft, settings: { ...draft.settings, ...this.recent }, server: this.server() });
  }

  /** Empties the queue, and returns its requests, each with the settings that hold for it. */
  take(): Queued[] {
    if (this.size === 0)
      throw new MisplacedStep('no request is queued, so nothing would be sent. Put a prompt before this step.');
    this.seedEarlier();
    requireOneServer(this.drafts);
    const settings = settingsOf(this.drafts, this.useSettings());
    this.lastSent = this.drafts.splice(0).map((draft, place) => Object.assign(draft, { settings: settings[place]! }));
    this.tookNextSeed = false;
    return this.lastSent;
  }

  clear(): void {
    this.drafts = [];
    this.nextSeeds = [];
  }

  /** Refuses a misspelt field, and notes any other that no build knows, since a fork or another server may. */
  checkNames(fields: JsonObject): void {
    for (const name of this.verbatim ? [] : Object.keys(fields)) {
      const strange = this.vouchedFor.has(name) ? undefined : strangeField(name);
      if (strange?.misspelt) throw new SetupError(refusalOf(name, strange));
      if (strange) this.doubts.add(strange.account);
    }
  }

  /** For a name that was written as a word, and so may be meant as no field at all. */
  requireKnown(name: string): void {
    const strange = this.vouchedFor.has(name) ? undefined : strangeField(name);
    if (strange) throw new (strange.misspelt ? SetupError : UnclearStep)(refusalOf(name, strange));
  }

  /** A neighbour may send anything; a request that is judged must mean what it says. */
  private checkFields(request: Request, { seed } = request.body): void {
    if (request.role === 'neighbour') return;
    if (seed !== undefined) checkSeed(seed);
    if (generates(request)) this.checkNames(request.body);
  }

  private withNextSeed(request: Request): Request {
    const seed = 'seed' in request.body ? undefined : this.nextSeeds.shift();
    this.tookNextSeed ||= seed !== undefined;
    return seed === undefined ? request : { ...request, body: { ...request.body, seed } };
  }

  /** Seeds that no prompt followed were meant for those before them, if there is one for each. */
  private seedEarlier(): void {
    const seedless = this.drafts.filter(({ request }) => !('seed' in request.body));
    if (this.nextSeeds.length === 0 || seedless.length === 0) return;
    if (this.tookNextSeed || seedless.length !== this.nextSeeds.length) {
      const [seed] = this.nextSeeds;
      throw new MisplacedStep(
        `"${seed} as seed" is for the next prompt, and none follows it. Put it before its prompt, or write "the seed is ${seed}" for them all.`,
      );
    }
    for (const draft of seedless) draft.request = this.withNextSeed(draft.request);
  }

  private push(draft: Queued, copies = 1): void {
    if (this.size + copies > LIMITS.waveRequests)
      throw new SetupError(`a wave holds at most ${LIMITS.waveRequests} requests. Send them in several waves.`);
    this.spend(draft.request, copies);
    for (let copy = 0; copy < copies; copy++) this.drafts.push({ ...draft });
  }

  /** A short step can stand for a long prompt or many copies, so the size of the file bounds nothing. */
  private spend(content: object, copies = 1): void {
    this.bytes += copies * JSON.stringify(content).length;
    if (this.bytes <= LIMITS.planBytes) return;
    throw new OversizedScenario(
      `a scenario's requests hold at most ${LIMITS.planBytes / 2 ** 20} MiB in all. Split it.`,
    );
  }
}

function refusalOf(name: string, { account }: StrangeField): string {
  return `${account} Mend it, or if it is meant, begin with 'Given a server that knows the field ${JSON.stringify(name)}'.`;
}

function nothingToChange(): MisplacedStep {
  return new MisplacedStep(
    'this step changes a queued request, and none is queued. Put it after a request, and before that is sent.',
  );
}

// The servers of a survey, one after another, with what the current one has answered so far.
import { erasures, kindOf } from '../backends/llama/request.js';
import { failureOf } from '../checkers/delivery.js';
import { pacerMishap } from '../checkers/lost-gate.js';
import { erasureOutcome, hasBroken, isOutOfContext } from '../checkers/own-requests/doubts.js';
import { type Launch, PACER } from '../core/history.js';
import type { ActionOf, Request } from '../core/plan.js';
import { LiveSource } from '../engine/live-source.js';
import type { RunContext } from '../engine/run-context.js';
import type { ServerSequence } from '../engine/reply-source.js';
import type { Sample, Step } from './sample.js';
import { planOf, type SetUp } from './set-up.js';

/** How much of what a server had answered before is kept for a finding's bundle. The characters are shared among the requests. */
const LEAD_UP = { characters: 200_000_000, mostCharacters: 32_000_000, steps: 2000 };

export class SurveyServers {
  /** What could not be done as planned. */
  readonly notes = new Set<string>();
  /** Absent before the first launch, and once the server has died or hung. */
  running: Launch | undefined;
  gated: boolean;
  overlapped = false;
  /** The first fault of a server that struck none of the user's requests. */
  mishap: string | undefined;
  /** It is replaced and never changed, since samples keep it. */
  trail: Pick<Sample, 'steps' | 'whole'> = { steps: [], whole: true };
  private erases: boolean;
  private hasRefused = false;
  private stage: ServerSequence | undefined;

  constructor(
    private readonly setUp: SetUp,
    private readonly context: RunContext,
    private readonly requests: number,
  ) {
    this.gated = context.target.can.gate;
    this.erases = context.target.can.isolate;
  }

  /** `width` is how many requests it must hold at once. */
  async open(width: number): Promise<Launch> {
    this.stage ??= new LiveSource(this.context, planOf(this.setUp, [])).stage();
    const provision = { width, gated: width > 1 && this.gated, needsFolder: this.context.target.can.isolate };
    const { launch } = await this.stage.open({ server: this.setUp.server, flags: [] }, provision);
    this.trail = { steps: [], whole: !launch.shared };
    return (this.running = launch);
  }

  async close(): Promise<void> {
    await this.stage?.close();
    this.stage = this.running = undefined;
  }

  /**
   * Empties the slots in place of a new launch, which would take too long with a large file or model. Returns whether
   * it could.
   */
  async erase(): Promise<boolean> {
    if (!this.erases || !this.running) return false;
    const { sent } = await this.send({ do: 'send', how: 'serial', requests: erasures(this.running.slots ?? 1) });
    const outcome = erasureOutcome(sent.entries.map((entry) => entry.sent));
    if (typeof outcome === 'object') {
      this.mishap ??= outcome.mishap;
      this.running = undefined;
    }
    this.erases = outcome !== 'not offered';
    return this.erases;
  }

  async send(planned: ActionOf<'send'>): Promise<Step> {
    this.context.target.vouchFor?.(planned.requests);
    const { gateLoss, ...sent } = await this.stage!.send(planned, 0);
    // It may die just after its last reply.
    const stalled = this.context.target.can.isolate && !(await this.stage!.probe('life')).holds;
    const pacers = sent.entries.filter(({ place }) => place === PACER).map((entry) => entry.sent);
    this.mishap ??= stalled ? 'A server stopped answering.' : pacerMishap(pacers);
    this.noteNeighbours(sent.entries.filter(({ place, request }) => place !== PACER && isMadeUp(request)));
    this.overlapped ||= sent.overlap !== undefined;
    if (gateLoss !== undefined) {
      this.gated = false;
      this.notes.add(`The order of concurrent requests could not be fixed, since ${gateLoss}.`);
    }
    const unpaced = planned.requests.map((request) => ({ ...request, arrivesAt: undefined }));
    const wave: ActionOf<'send'> = sent.start === 'race' ? { ...planned, how: 'race', requests: unpaced } : planned;
    const exchanges = sent.entries.map((entry) => entry.sent);
    const characters = exchanges.reduce(
      (sum, { body, reply }) => sum + JSON.stringify(body).length + reply.body.length,
      0,
    );
    const step = { wave, sent, launch: { ...this.running! }, characters };
    if (stalled || exchanges.some(({ reply }) => reply.cut === 'timeout')) this.running = undefined;
    this.extendTrail(step);
    return step;
  }

  /** A made-up request may be refused to no harm, but the server must not fail at it. */
  private noteNeighbours(entries: Step['sent']['entries']): void {
    for (const { sent } of entries) {
      const failure = `A made-up request ${failureOf(sent)}`;
      if (hasBroken(sent) && !isOutOfContext(sent)) this.mishap ??= `${failure}.`;
      else if (sent.refusal && !this.hasRefused) this.notes.add(`Some traffic was lighter than planned. ${failure}`);
      this.hasRefused ||= sent.refusal !== undefined;
    }
  }

  private extendTrail(step: Step): void {
    const steps = [...this.trail.steps, step];
    let room = Math.min(LEAD_UP.mostCharacters, LEAD_UP.characters / this.requests);
    const tooOld = steps.findLastIndex(({ characters }) => (room -= characters) < 0);
    // The step before a repeat is always kept, however large it is, since a replay needs it.
    const from = Math.max(0, Math.min(steps.length - 2, Math.max(tooOld + 1, steps.length - LEAD_UP.steps)));
    this.trail = { steps: steps.slice(from), whole: this.trail.whole && from === 0 };
  }
}

function isMadeUp(request: Request): boolean {
  return request.role === 'neighbour' && kindOf(request) !== 'other';
}

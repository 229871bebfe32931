// Sends a user's requests under every condition, and tallies their answers. It makes no verdicts.
import { MOST_AT_ONCE } from '../backends/attached/client.js';
import { USUAL_SLOTS } from '../backends/llama/provision.js';
import { erasures } from '../backends/llama/request.js';
import { withProbabilities } from '../backends/llama/request-defaults.js';
import { Unsupported } from '../core/errors.js';
import type { Launch, Observed } from '../core/history.js';
import type { ActionOf, Plan, ServerSpec } from '../core/plan.js';
import type { Entry } from '../core/survey.js';
import { LiveSource } from '../engine/live-source.js';
import type { RunContext } from '../engine/run-context.js';
import type { Stage } from '../engine/source.js';
import { Dice } from '../search/workload/dice.js';
import {
  arrivalsOf,
  FIRST_ROUND,
  laterRounds,
  MOST_ARRIVAL_STEPS,
  type Round,
  type Thoroughness,
  wavesOf,
} from './schedule.js';
import { type Step, Tally } from './tally.js';

/** Shared among the requests: how much of what a server had answered before is kept for a finding's bundle. */
const LEAD_UP = { characters: 200_000_000, mostCharacters: 32_000_000, steps: 2000 };
/** A server that dies or hangs is launched again this often. */
const MOST_RELAUNCHES = 3;
const WIDEST_WAVE = 64;

/** The server that a user's requests are for. */
export interface SetUp extends Pick<Plan, 'tolerance' | 'timeoutSeconds'> {
  server: ServerSpec;
}

export interface Progress {
  round: Round;
  /** Of the requests to send, further rounds aside. */
  done: number;
  due: number;
}

export class Survey {
  readonly tallies: Tally[];
  /** What could not be tried as planned. */
  readonly notes = new Set<string>();
  /** Every round but the further ones has run. */
  complete = false;
  /** The first server, as it started. */
  launch: Launch | undefined;
  private readonly stage: Stage;
  private running: Launch | undefined;
  private trail: { steps: Step[]; characters: number; whole: boolean } = { steps: [], characters: 0, whole: true };
  private relaunches = 0;
  private gated: boolean;
  private erases: boolean;
  private overlapped = false;
  private done = 0;

  constructor(
    entries: readonly Entry[],
    readonly setUp: SetUp,
    private readonly thoroughness: Thoroughness,
    private readonly context: RunContext,
    private readonly onProgress: (progress: Progress) => void = () => {},
  ) {
    this.tallies = entries.map((entry) => new Tally(entry, withProbabilities(entry.request, setUp.server.flags)));
    this.stage = new LiveSource(context, planOf(setUp, [])).stage();
    this.gated = context.target.can.gate;
    this.erases = context.target.can.isolate;
  }

  /** It throws once the context's signal fires. The tallies then hold all that was seen. */
  async run(): Promise<void> {
    try {
      await this.open(FIRST_ROUND);
      const rounds = [FIRST_ROUND, ...laterRounds(this.thoroughness, this.slots, this.context.target.can.isolate)];
      for (const [index, round] of rounds.entries()) {
        this.complete = round.further === true;
        if (this.membersOf(round).length === 0) continue;
        if (round.launches && round !== FIRST_ROUND) await this.open(round);
        const later = rounds.slice(index + 1).filter(({ further }) => !further);
        if (!(await this.play(round, Dice.for(this.thoroughness.seed, index), later))) return;
      }
      this.complete = true;
      const { slots } = this.launch!;
      if (!this.overlapped && slots !== 1 && this.tallies.some(({ conditions }) => conditions.both))
        this.notes.add('Nothing shows that the requests ran at once: the server may take them one at a time.');
    } finally {
      await this.stage.close();
    }
  }

  private get slots(): number {
    return this.launch?.slots ?? USUAL_SLOTS;
  }

  /** A request with no seed would leave its neighbours' batches to chance, so it is only ever sent alone. */
  private membersOf({ condition, further }: Round): Tally[] {
    const sound = this.tallies.filter(({ broken, obstacle }) => !broken && obstacle === undefined);
    if (condition === 'repeat' || condition === 'restart') return sound;
    return sound.filter((tally) => !tally.unseeded && (!further || tally.inDoubt));
  }

  /** False if the server has failed too often to go on. */
  private async play(round: Round, dice: Dice, later: Round[]): Promise<boolean> {
    const members = this.membersOf(round);
    const isFirst = round === FIRST_ROUND;
    const waves =
      round.shape === 'serial'
        ? (isFirst ? members : dice.shuffled(members)).map((each) => [each])
        : this.crowdsOf(round, members, dice);
    const due =
      this.done +
      (isFirst ? 2 : 1) * waves.flat().length +
      later.reduce((sum, each) => sum + this.membersOf(each).length, 0);
    for (const planned of waves) {
      for (let turn = 0; turn < (isFirst ? 2 : 1); turn++) {
        const wave = planned.filter(({ broken, obstacle }) => !broken && obstacle === undefined);
        if (wave.length > 0) {
          if (this.running && round.cold && turn === 0) await this.erase(round);
          if (!this.running && !(await this.relaunch(round))) return false;
          await this.send(round, wave, dice);
        }
        if (!round.further) this.done += planned.length;
        this.onProgress({ round, done: this.done, due: round.further ? this.done : due });
      }
    }
    return true;
  }

  private crowdsOf(round: Round, members: Tally[], dice: Dice): Tally[][] {
    const most = this.context.target.can.isolate ? WIDEST_WAVE : MOST_AT_ONCE;
    const room = Math.min(most, (round.shape === 'queued' ? 2 : 1) * this.slots);
    return wavesOf(members, { room, sizeOf, company: this.membersOf({ ...round, further: false }) }, dice);
  }

  private async open({ shape, condition }: Round): Promise<void> {
    const crowded = shape !== 'serial' || condition === 'cache';
    const width = crowded ? (2 + MOST_ARRIVAL_STEPS) * this.slots : 1;
    const provision = { width, gated: crowded && this.gated, needsFolder: this.context.target.can.isolate };
    const { launch } = await this.stage.open({ server: this.setUp.server, flags: [] }, provision);
    this.running = launch;
    this.launch ??= { ...launch };
    this.trail = { steps: [], characters: 0, whole: !launch.shared };
  }

  private async relaunch(round: Round): Promise<boolean> {
    if (this.relaunches++ === MOST_RELAUNCHES) {
      this.notes.add(`The server died or hung ${this.relaunches} times, so the rest was not tried.`);
      return false;
    }
    await this.open(round);
    return true;
  }

  /** This stands for a launch of the request's own, which a large file or a large model could not afford. */
  private async erase({ shape }: Round): Promise<void> {
    if (!this.erases) return;
    const { sent } = await this.step({ do: 'send', how: 'serial', requests: erasures(this.slots) });
    this.erases = sent.entries.every((entry) => entry.sent.reply.status === 200);
    if (!this.erases)
      this.notes.add(
        'The server would not empty its slots, so only the first request of each launch met a cold cache.',
      );
    else if (shape === 'serial') this.trail = { steps: [], characters: 0, whole: true };
  }

  private async send(round: Round, members: Tally[], dice: Dice): Promise<void> {
    const staggers =
      round.shape === 'staggered' && this.gated && members.reduce((sum, each) => sum + sizeOf(each), 0) <= this.slots;
    const arrivals = staggers
      ? arrivalsOf(members.length, members[0]!.first!.observed.answers[0]?.generated ?? 1, dice)
      : [];
    const requests = members.map(({ request }, place) => ({ ...request, arrivesAt: arrivals[place] }));
    const how = round.shape === 'serial' ? 'serial' : this.gated ? 'together' : 'race';
    const step = await this.step({ do: 'send', how, requests }).catch((error: unknown) => {
      if (!(error instanceof Unsupported)) throw error;
      for (const member of members) member.obstacle = error.message;
    });
    if (!step) return;
    const { launch, sent } = step;
    const { steps, whole } = this.trail;
    for (const [place, member] of members.entries()) {
      const { request } = member;
      const asked = this.context.target.askedOf(request, launch.args);
      const origin = {
        label: 'the request',
        exchange: 0,
        earlier: 0,
        request,
        asked,
        server: this.setUp.server,
        launch,
      };
      const observed: Observed = { ...origin, ...sent.entries[place]!.sent };
      // A request that had its answer before the server failed is not to blame.
      const spared = !this.running && !observed.reply.cut && sent.entries.some((entry) => entry.sent.reply.cut);
      if (!spared) member.add(round.condition, { observed, steps, place, whole });
    }
  }

  private async step(planned: ActionOf<'send'>): Promise<Step> {
    const { gateLoss, ...sent } = await this.stage.send(planned, 0);
    // It may die just after its last reply.
    if (this.context.target.can.isolate) await this.stage.probe('life');
    this.overlapped ||= sent.overlap !== undefined;
    if (gateLoss !== undefined) {
      this.gated = false;
      this.notes.add(`Waves raced without the starting gate, since ${gateLoss}.`);
    }
    const unpaced = planned.requests.map((request) => ({ ...request, arrivesAt: undefined }));
    const wave: ActionOf<'send'> = sent.start === 'race' ? { ...planned, how: 'race', requests: unpaced } : planned;
    const step = { wave, sent, launch: { ...this.running! } };
    if (step.launch.death !== undefined || sent.entries.some((entry) => entry.sent.reply.cut === 'timeout'))
      this.running = undefined;
    this.extendTrail(step);
    return step;
  }

  /** Samples keep the list of steps that they were given, so it is never changed in place. */
  private extendTrail(step: Step): void {
    const lengthOf = ({ sent }: Step): number =>
      sent.entries.reduce(
        (sum, entry) => sum + entry.sent.reply.body.length + JSON.stringify(entry.sent.body).length,
        0,
      );
    const most = Math.min(LEAD_UP.mostCharacters, LEAD_UP.characters / this.tallies.length);
    const trail = {
      ...this.trail,
      steps: [...this.trail.steps, step],
      characters: this.trail.characters + lengthOf(step),
    };
    while (trail.steps.length > 2 && (trail.characters > most || trail.steps.length > LEAD_UP.steps)) {
      trail.characters -= lengthOf(trail.steps.shift()!);
      trail.whole = false;
    }
    this.trail = trail;
  }
}

/** These actions, on a server of that set-up. */
export function planOf({ server, tolerance, timeoutSeconds }: SetUp, actions: Plan['actions']): Plan {
  return { actions: [{ do: 'launch', server }, ...actions], flags: [], tolerance, timeoutSeconds };
}

/** How many slots it takes. */
function sizeOf({ first }: Tally): number {
  return Math.max(1, first?.observed.answers.length ?? 1);
}

// Sends a user's requests under every condition, and tallies their answers. It makes no verdicts.
import { MOST_AT_ONCE } from '../backends/attached/client.js';
import { USUAL_SLOTS } from '../backends/llama/provision.js';
import { withProbabilities } from '../backends/llama/request-defaults.js';
import type { Rounds } from '../check/requests/doubts.js';
import { isInDoubt } from '../check/requests/fragility.js';
import { Tally } from '../check/requests/tally.js';
import { Unsupported } from '../core/errors.js';
import type { Launch } from '../core/history.js';
import type { Entry } from '../core/survey.js';
import type { RunContext } from '../engine/run-context.js';
import { Dice } from '../search/workload/dice.js';
import { ControlServers } from './control-servers.js';
import { measureCalls } from './rows.js';
import { observedOf, type Sample, withoutLeadUp } from './sample.js';
import {
  arrivalsOf,
  FIRST_ROUND,
  furtherRounds,
  isSerial,
  laterRounds,
  MOST_ARRIVAL_STEPS,
  type Round,
  serialOrderOf,
  type Thoroughness,
  wavesOf,
} from './schedule.js';
import type { SetUp } from './set-up.js';
import { SurveyServers } from './survey-servers.js';

/** A server that dies or hangs is launched again this often. */
const MOST_RELAUNCHES = 3;
const WIDEST_WAVE = 64;

export interface Progress {
  round: Round;
  /** Of the calls to make, further rounds aside. */
  done: number;
  due: number;
}

export class Survey {
  readonly tallies: Tally<Sample>[];
  /** Every round but the further ones has run. */
  complete = false;
  /** The first server, as it started. */
  launch: Launch | undefined;
  private readonly servers: SurveyServers;
  private readonly isOurs: boolean;
  private relaunches = 0;
  private played = 0;
  private done = 0;

  constructor(
    entries: readonly Entry[],
    readonly setUp: SetUp,
    private readonly thoroughness: Thoroughness,
    private readonly context: RunContext,
    private readonly onProgress: (progress: Progress) => void = () => {},
  ) {
    this.tallies = entries.map(
      (entry) => new Tally<Sample>(entry, withProbabilities(entry.request, setUp.server.flags)),
    );
    this.servers = new SurveyServers(setUp, context, entries.length);
    this.isOurs = context.target.can.isolate;
  }

  get rounds(): Rounds {
    const { overlapped, mishap } = this.servers;
    return { complete: this.complete, slots: this.launch?.slots, overlapped, mishap };
  }

  /** What could not be tried as planned. */
  get notes(): string[] {
    return [
      ...(this.isOurs ? [] : ['The server was already running, so no request met a restart or a cold cache.']),
      ...this.servers.notes,
      ...(this.relaunches > MOST_RELAUNCHES
        ? [`The server failed ${this.relaunches} times, so the rest was not tried.`]
        : []),
    ];
  }

  /** It throws once the context's signal fires. The tallies then hold all that was seen. */
  async run(): Promise<void> {
    try {
      this.launch = { ...(await this.servers.open(1)) };
      this.complete = await this.play([FIRST_ROUND, ...laterRounds(this.thoroughness, this.slots, this.isOurs)]);
      await this.servers.close();
      if (!this.complete) return;
      await this.measureDoubts();
      await this.play(furtherRounds(this.thoroughness, this.slots, this.isOurs));
    } finally {
      await this.servers.close();
    }
  }

  private get slots(): number {
    return this.launch?.slots ?? USUAL_SLOTS;
  }

  /** Whether a request is still in doubt depends on how close its calls are. */
  private async measureDoubts(): Promise<void> {
    const { setUp, context } = this;
    const shared = { setUp, backend: context.target, controls: new ControlServers(context, setUp) };
    const doubts = this.tallies.filter(isInDoubt);
    await Promise.all(doubts.map((tally) => measureCalls(tally, shared))).finally(() => shared.controls.close());
    context.signal.throwIfAborted();
  }

  /** A request with no seed would leave its neighbours' batches to chance, so it is only ever sent alone. */
  private membersOf({ condition, further }: Round): Tally<Sample>[] {
    const sound = this.tallies.filter(({ canBeSent }) => canBeSent);
    if (!condition || condition === 'repeat' || condition === 'restart') return sound;
    return sound.filter((tally) => !tally.unseeded && (!further || isInDoubt(tally)));
  }

  /** False if the server has failed too often to go on. */
  private async play(rounds: Round[]): Promise<boolean> {
    for (const [index, round] of rounds.entries()) {
      const dice = Dice.for(this.thoroughness.seed, this.played++);
      const waves = this.wavesFor(round, dice);
      const later = rounds
        .slice(index + 1)
        .reduce((sum, each) => sum + (each.shape === 'twice' ? 2 : 1) * this.membersOf(each).length, 0);
      const due = this.done + waves.flat().length + later;
      if (round.launches && waves.length > 0) await this.open(round);
      for (const [place, wave] of waves.entries()) {
        const isRepeat = round.shape === 'twice' && place % 2 === 1;
        if (wave.some(({ canBeSent }) => canBeSent)) {
          if (round.cold && !isRepeat) await this.servers.erase();
          if (!this.servers.running && this.relaunches++ === MOST_RELAUNCHES) return false;
          if (!this.servers.running) await this.open(round);
          await this.send(
            round,
            wave.filter(({ canBeSent }) => canBeSent),
            dice,
          );
        }
        this.onProgress({ round, done: (this.done += wave.length), due });
      }
    }
    return true;
  }

  private wavesFor(round: Round, dice: Dice): Tally<Sample>[][] {
    const members = this.membersOf(round);
    if (round === FIRST_ROUND) return members.map((each) => [each]);
    if (round.shape === 'twice') return members.flatMap((each) => [[each], [each]]);
    if (round.shape === 'serial') return serialOrderOf(members, round, promptTokensOf, dice).map((each) => [each]);
    const room = Math.min(this.isOurs ? WIDEST_WAVE : MOST_AT_ONCE, (round.shape === 'queued' ? 2 : 1) * this.slots);
    // A few that are in doubt take up half of a wave between them.
    const copies = round.further ? Math.max(1, Math.floor(room / 2 / members.length)) : 1;
    const seated = members.flatMap((each) => Array.from({ length: copies }, () => each));
    return wavesOf(seated, { room, sizeOf, company: this.membersOf({ ...round, further: false }) }, dice);
  }

  /** The rounds in company follow those with a warm cache, on the same server. */
  private async open(round: Round): Promise<void> {
    const isCrowded = !isSerial(round) || round.condition === 'cache';
    await this.servers.open(isCrowded ? (2 + MOST_ARRIVAL_STEPS) * this.slots : 1);
  }

  private async send(round: Round, members: Tally<Sample>[], dice: Dice): Promise<void> {
    const { servers, setUp, context } = this;
    const fits = members.reduce((sum, each) => sum + sizeOf(each), 0) <= this.slots;
    const tokens = members[0]!.first?.observed.answers[0]?.generated ?? 1;
    const arrivals =
      round.shape === 'staggered' && servers.gated && fits ? arrivalsOf(members.length, tokens, dice) : [];
    const requests = members.map(({ request }, place) => ({ ...request, arrivesAt: arrivals[place] }));
    const how = isSerial(round) ? 'serial' : servers.gated ? 'together' : 'race';
    const step = await servers.send({ do: 'send', how, requests }).catch((error: unknown) => {
      if (!(error instanceof Unsupported)) throw error;
      for (const member of members) member.obstacle = error.message;
    });
    if (!step) return;
    const {
      launch,
      sent: { entries },
    } = step;
    for (const [place, member] of members.entries()) {
      const [{ request }, { sent }] = [member, entries[place]!];
      // A request that had its answer before the server failed is not to blame.
      if (!servers.running && !sent.reply.cut && entries.some((entry) => entry.sent.reply.cut)) continue;
      const observed = observedOf(request, sent, launch, setUp.server, context.target);
      member.add(round.condition, { ...servers.trail, place, observed });
      if (!round.condition && member.answered) member.first = withoutLeadUp(member.first!);
    }
  }
}

/** How many slots it takes. */
function sizeOf({ first }: Tally): number {
  return Math.max(1, first?.observed.answers.length ?? 1);
}

function promptTokensOf({ first }: Tally): number {
  return first?.observed.answers[0]?.promptTokens ?? 0;
}

// Sends a user's requests under every condition, and tallies their answers. It makes no verdicts.
import { MOST_AT_ONCE } from '../backends/attached/client.js';
import { asksForProbabilities, formsToTry, gaugeFor } from '../backends/llama/probabilities.js';
import { USUAL_SLOTS } from '../backends/llama/provision.js';
import { inFirstSlot, uncached } from '../backends/llama/request.js';
import { sharedContextOf } from '../backends/llama/tuning.js';
import { isOutOfContext, type Rounds } from '../checkers/own-requests/doubts.js';
import { doubtAbout } from '../checkers/own-requests/fragility.js';
import { Tally } from '../checkers/own-requests/tally.js';
import { Unsupported } from '../core/errors.js';
import type { Launch } from '../core/history.js';
import type { Request } from '../core/plan.js';
import type { OwnRequest } from '../core/own-requests.js';
import type { RunContext } from '../engine/run-context.js';
import { Dice } from '../search/workload/dice.js';
import { ControlServers } from './control-servers.js';
import { measureMargins } from './judging.js';
import { observedOf, type Sample, type Step, withoutLeadUp } from './sample.js';
import {
  callsWanted,
  FIRST_ROUND,
  furtherRounds,
  isSerial,
  laterRounds,
  type ServerAbilities,
  type Round,
  serialOrderOf,
  type Thoroughness,
} from './schedule.js';
import { arrivalsOf, MOST_ARRIVAL_STEPS, type Room, wavesOf } from './seating.js';
import type { SetUp } from './set-up.js';
import { SurveyServers } from './survey-servers.js';
import { promptTokensOf, type Seat, seatOf, siblingBefore } from './traffic.js';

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
  private relaunches = 0;
  private played = 0;
  private siblingRounds = 0;
  private done = 0;

  constructor(
    entries: readonly OwnRequest[],
    readonly setUp: SetUp,
    private readonly thoroughness: Thoroughness,
    private readonly context: RunContext,
    private readonly onProgress: (progress: Progress) => void = () => {},
  ) {
    const { server, tolerance } = setUp;
    const tallyOf = (entry: OwnRequest): Tally<Sample> => {
      const [forms, gauge] = [formsToTry(entry.request, server.flags), gaugeFor(entry.request, server.flags)];
      const terms = { tolerance, wantsLogprobs: asksForProbabilities(entry.request) };
      return new Tally(entry, forms, terms, gauge && tallyOf({ ...entry, request: gauge }));
    };
    this.tallies = entries.map(tallyOf);
    this.servers = new SurveyServers(setUp, context, entries.length);
  }

  get rounds(): Rounds {
    const { overlapped, mishap } = this.servers;
    return { complete: this.complete, slots: this.launch?.slots, overlapped, mishap };
  }

  /** What could not be tried as planned. */
  get notes(): string[] {
    const { restarts, cold } = this.means;
    return [
      ...(restarts
        ? []
        : [`The server was already running, so a restart${cold ? ' was' : ' and a cold cache were'} not tested.`]),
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
      this.complete = await this.play([FIRST_ROUND, ...laterRounds(this.thoroughness, this.means)]);
      await this.servers.close();
      if (!this.complete) return;
      await this.measureDoubts();
      await this.play(furtherRounds(this.thoroughness, this.means));
    } finally {
      await this.servers.close();
    }
  }

  private get means(): ServerAbilities {
    const { can, bypassesCache } = this.context.target;
    return { slots: this.launch?.slots ?? USUAL_SLOTS, restarts: can.isolate, cold: bypassesCache };
  }

  /** Whether a request is still in doubt depends on how close its calls are. */
  private async measureDoubts(): Promise<void> {
    const { setUp, context } = this;
    const shared = { setUp, backend: context.target, controls: new ControlServers(context, setUp) };
    const doubts = this.tallies.filter((tally) => tally.holds && doubtAbout(tally) === 'some');
    await Promise.all(doubts.map((tally) => measureMargins(tally, shared))).finally(() => shared.controls.close());
    context.signal.throwIfAborted();
  }

  /** A request with no seed would leave its neighbours' batches to chance, so it is only ever sent alone. */
  private membersOf({ condition, further }: Round): Tally<Sample>[] {
    const isAlone = !condition || condition === 'repeat' || condition === 'restart';
    const isDue = (tally: Tally): boolean => {
      if (!tally.canBeSent || (tally.unseeded && !isAlone)) return false;
      if (further)
        return tally.holds && tally.tries < callsWanted(this.thoroughness, this.tallies.length, doubtAbout(tally));
      return !tally.first || tally.holds || !this.thoroughness.brief;
    };
    return this.tallies.filter(isDue).flatMap((tally) => (tally.needsGauge ? [tally, tally.gauge!] : tally));
  }

  /** False if the server has failed too often to go on. */
  private async play(rounds: Round[]): Promise<boolean> {
    for (const [index, round] of rounds.entries()) {
      const dice = Dice.for(this.thoroughness.seed, this.played++);
      const callsIn = (each: Round): number => (each.shape === 'twice' ? 2 : 1) * this.membersOf(each).length;
      const due = rounds.slice(index).reduce((sum, each) => sum + callsIn(each), this.done);
      const waves = this.wavesFor(round, dice);
      if (round.launches && waves.length > 0) await this.open(round);
      for (const [place, planned] of waves.entries()) {
        const wave = planned.filter(({ tally }) => tally?.canBeSent ?? true);
        if (wave.some(({ tally }) => tally)) {
          const isCold = round.cold && !(round.shape === 'twice' && place % 2 === 1);
          const isEmptied = isCold && (await this.servers.erase());
          if (!this.servers.running && this.relaunches++ === MOST_RELAUNCHES) return false;
          if (!this.servers.running) await this.open(round);
          await this.send(round, wave, isCold && !isEmptied && this.means.cold, dice);
        }
        this.onProgress({ round, done: (this.done += planned.filter(({ tally }) => tally).length), due });
      }
    }
    return true;
  }

  private wavesFor(round: Round, dice: Dice): Seat[][] {
    const members = this.membersOf(round);
    const room = this.roomIn(round);
    if (round === FIRST_ROUND) return members.map((each) => [seatOf(each)]);
    if (round.shape === 'twice') return members.flatMap((each) => [[seatOf(each)], [seatOf(each)]]);
    if (round.shape === 'serial')
      return serialOrderOf(members, round, promptTokensOf, dice).map((each) => [seatOf(each)]);
    if (round.shape !== 'sibling') return wavesOf(members.map(seatOf), room, dice);
    const nth = this.siblingRounds++;
    return members.map((each) => [...siblingBefore(each, nth, room.tokensEach, dice), seatOf(each)]);
  }

  private roomIn({ shape }: Round): Room {
    const { slots, restarts } = this.means;
    return {
      answers: Math.min(restarts ? WIDEST_WAVE : MOST_AT_ONCE, (shape === 'queued' ? 2 : 1) * slots),
      // With one slot, nothing runs beside a request.
      reserved: slots > 1 ? 1 : 0,
      tokens: sharedContextOf(this.launch!) ?? Infinity,
      tokensEach: this.launch!.contextPerSlot ?? Infinity,
    };
  }

  /** The rounds in company follow those with a warm cache, on the same server. */
  private async open(round: Round): Promise<void> {
    const isCrowded = !isSerial(round) || round.condition === 'cache';
    await this.servers.open(isCrowded ? (2 + MOST_ARRIVAL_STEPS) * this.means.slots : 1);
  }

  /** With `bypassing`, the cache was not emptied, and the requests ask not to use it. */
  private async send(round: Round, wave: Seat[], bypassing: boolean, dice: Dice): Promise<void> {
    const { servers } = this;
    const arrivals = round.shape === 'staggered' && servers.gated ? arrivalsOf(wave, this.roomIn(round), dice) : [];
    const requests = wave.map((seat, place) => ({
      ...(bypassing ? this.bypassed(seat.request, place, round) : seat.request),
      arrivesAt: arrivals[place],
    }));
    const how = isSerial(round) ? 'serial' : servers.gated ? 'together' : 'race';
    const step = await servers.send({ do: 'send', how, requests }).catch((error: unknown) => {
      if (!(error instanceof Unsupported)) throw error;
      for (const { tally } of wave) if (tally) tally.obstacle = error.message;
    });
    if (!step) return;
    const { tally: lone } = wave[0]!;
    if (round === FIRST_ROUND && lone!.asksForLessAfter(step.sent.entries[0]!.sent))
      return this.send(round, [seatOf(lone!)], bypassing, dice);
    this.count(round, wave, step);
  }

  /** What follows a sibling must use the cache, and in that one's slot, since another may hold its own prompt. */
  private bypassed(request: Request, place: number, { shape }: Round): Request {
    if (shape !== 'sibling') return uncached(request);
    const hasChoice = this.context.target.info.dialect === 'llama.cpp' && this.launch!.slots !== 1;
    const seated = hasChoice ? inFirstSlot(request) : request;
    return place > 0 ? seated : uncached(seated);
  }

  private count(round: Round, wave: Seat[], { launch, sent: { entries } }: Step): void {
    const { servers, setUp, context } = this;
    const isCutShort = !servers.running && entries.some(({ sent }) => sent.reply.cut);
    const mayCrowd = !isSerial(round) && sharedContextOf(launch) !== undefined;
    for (const [place, { request, tally }] of wave.entries()) {
      const { sent } = entries[place] ?? {};
      // A request that had its answer before the server failed is not to blame.
      if (!tally || !sent || (isCutShort && !sent.reply.cut)) continue;
      if (round.shape === 'sibling') tally.noteSibling(entries[0]!.sent);
      if (mayCrowd && isOutOfContext(sent)) tally.crowdedOut = true;
      else {
        const observed = observedOf(request, sent, launch, setUp.server, context.target);
        tally.add(round.condition, { ...servers.trail, place, observed });
      }
      if (!round.condition && tally.answered) tally.first = withoutLeadUp(tally.first!);
    }
  }
}

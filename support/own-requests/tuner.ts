// Looks for the fewest flags under which all of a user's requests hold, or for more that are faster.
import { withChangedFlags } from '../backends/llama/command-line.js';
import type { Launcher } from '../backends/llama/launcher.js';
import { withValues } from '../backends/llama/options.js';
import { generates } from '../backends/llama/request.js';
import { candidatesFor } from '../backends/llama/tuning.js';
import { StartFailure } from '../backends/target.js';
import { hopelessnessOf, isFaster, isStable, stabilityOf } from '../checkers/own-requests/settings.js';
import type { Tally } from '../checkers/own-requests/tally.js';
import { forMinutes } from '../core/deadline.js';
import { messageOf, Unsupported } from '../core/errors.js';
import type { Workaround } from '../core/explanation.js';
import { hashOf } from '../core/hash.js';
import type { OwnRequest, Setting, Tuning } from '../core/own-requests.js';
import { withFields } from '../core/variation.js';
import { RunContext } from '../engine/run-context.js';
import { workaroundText } from '../reproduce/workaround.js';
import type { Job } from './check.js';
import type { Sample } from './sample.js';
import type { Thoroughness } from './schedule.js';
import { type Progress, Survey } from './survey.js';
import { throughputOf } from './throughput.js';

/** The share of the time limit that goes to the search. The rest is for timing and confirming. */
const SEARCH_SHARE = 0.7;
const SEARCH: Thoroughness = { rounds: 2, brief: true, seed: 2 };
const CONFIRMING_SEED = 3;
/** The search sends no more requests than this. */
const MOST_SEARCHED = 8;
const AS_GIVEN: Workaround = { serverFlags: [], requestFields: {} };

export interface TuneJob extends Job {
  target: Launcher;
  commandWith: (flags: string[]) => string;
  onProgress: (setting: Workaround, left: number | 'confirming', progress: Progress) => void;
  onTried: () => void;
}

/** Whenever `run` is stopped, `result` holds the best so far. */
export class Tuner {
  /** With the survey of each one's search, on whose requests it is timed. The first is as given. */
  private readonly surveys = new Map<Setting, Survey>();
  private readonly tried = new Set<string>();
  private readonly leftOut: Tuning['leftOut'] = [];
  private readonly notes: string[];
  private entries: OwnRequest[];
  /** Those that the search sends. */
  private hardest: OwnRequest[] = [];
  private slots = 1;
  private speedShare: number | undefined;
  private partial = true;

  constructor(private readonly job: TuneJob) {
    this.entries = job.entries;
    this.notes = [...job.notes];
  }

  get result(): Tuning {
    const { partial, speedShare, leftOut, notes } = this;
    const settings = [...this.surveys.keys()].sort((a, b) => b.tokensPerSecond - a.tokensPerSecond);
    const choice = settings.find(({ confirmed }) => confirmed);
    return {
      format: 1,
      partial,
      settings,
      choice,
      speedShare,
      leftOut,
      notes,
      crashes: this.job.target.deaths.unreported,
    };
  }

  async run(): Promise<void> {
    const { target, setUp, signal, minutes } = this.job;
    const whole = new RunContext(target, forMinutes(signal, minutes));
    const search = new RunContext(target, forMinutes(signal, SEARCH_SHARE * minutes));
    let cutShort = false;
    try {
      await this.attempt(AS_GIVEN, 0, whole);
      if (this.entries.length > 0 && !(await this.confirm(whole))) {
        const bodies = this.entries.map(({ request }) => request.body);
        const { usual, lastResorts } = candidatesFor(
          await target.probes.help(),
          setUp.server.flags,
          this.slots,
          bodies,
        );
        cutShort = !(await this.search(usual, search));
        if (!(await this.confirm(whole))) {
          await this.search(lastResorts, whole);
          await this.confirm(whole);
        }
      }
    } catch (error) {
      if (!whole.signal.aborted) throw error;
    }
    this.partial = cutShort || whole.signal.aborted;
    if (this.partial && !signal.aborted)
      this.notes.push('Its time ran out before every setting was tried. --minutes allows more.');
  }

  /** Whether it got through them all. */
  private async search(candidates: Workaround[], context: RunContext): Promise<boolean> {
    const untried = [...new Map(candidates.map((each) => [hashOf(each), each]))].filter(
      ([key]) => !this.tried.has(key),
    );
    for (const [index, [, change]] of untried.entries()) {
      try {
        await this.attempt(change, untried.length - index - 1, context);
      } catch (error) {
        if (context.signal.aborted) return false;
        if (!(error instanceof StartFailure || error instanceof Unsupported)) throw error;
        this.notes.push(`Not tried: ${workaroundText(change)}. ${messageOf(error).split('\n')[0]}`);
      }
    }
    return true;
  }

  private async attempt(change: Workaround, left: number, context: RunContext): Promise<void> {
    this.tried.add(hashOf(change));
    const survey = await this.survey(change, change === AS_GIVEN ? this.entries : this.hardest, SEARCH, left, context);
    if (change === AS_GIVEN) this.learnFrom(survey);
    if (this.entries.length === 0) return;
    const commandLine = this.job.commandWith(change.serverFlags);
    const setting = { ...change, stable: 0, fragile: 0, total: 0, tokensPerSecond: 0, passes: [], commandLine };
    await this.time(setting, survey, context);
    this.surveys.set(setting, survey);
    this.job.onTried();
  }

  /** One more pass, whose answers must hold too. */
  private async time(setting: Setting, survey: Survey, context: RunContext): Promise<void> {
    setting.passes.push(await throughputOf(talliesOf(survey, this.hardest), 2 * this.slots, survey.setUp, context));
    setting.tokensPerSecond = setting.passes.toSorted((a, b) => a - b)[setting.passes.length >> 1]!;
    const counts = stabilityOf(talliesOf(survey, this.entries), survey.rounds);
    if (setting.confirmed === undefined) Object.assign(setting, counts);
  }

  /** Times the two in turn, until that is known. */
  private async outruns(one: Setting, other: Setting, context: RunContext): Promise<boolean> {
    for (;;) {
      const verdict = isFaster(one.passes, other.passes);
      if (verdict !== undefined) return verdict;
      const next = one.passes.length < other.passes.length ? one : other;
      await this.time(next, this.surveys.get(next)!, context);
    }
  }

  /** The search saw few orders, and of many settings one may have been lucky. */
  private async confirm(context: RunContext): Promise<boolean> {
    const isOpen = ({ stable, total, confirmed }: Setting): boolean => stable === total && confirmed === undefined;
    for (let open; (open = this.result.settings.filter(isOpen)).length > 0;) {
      let [best, ...others] = open.sort((a, b) => sizeOf(a) - sizeOf(b)) as [Setting, ...Setting[]];
      for (const other of others) if (await this.outruns(other, best, context)) best = other;
      const share = await this.shareOf(best, context);
      if (!isOpen(best)) continue;
      const thoroughness = { rounds: this.job.rounds, seed: CONFIRMING_SEED };
      const { tallies, rounds } = await this.survey(best, this.entries, thoroughness, 'confirming', context);
      Object.assign(best, stabilityOf(tallies, rounds));
      best.confirmed = best.stable === best.total;
      if (!best.confirmed) continue;
      this.speedShare = share;
      return true;
    }
    return false;
  }

  private async shareOf(setting: Setting, context: RunContext): Promise<number | undefined> {
    const [given] = [...this.surveys.keys()] as [Setting];
    const differs = (await this.outruns(given, setting, context)) || (await this.outruns(setting, given, context));
    return differs ? Number((setting.tokensPerSecond / given.tokensPerSecond).toPrecision(2)) : undefined;
  }

  private async survey(
    change: Workaround,
    entries: readonly OwnRequest[],
    thoroughness: Thoroughness,
    left: number | 'confirming',
    context: RunContext,
  ): Promise<Survey> {
    const { server } = this.job.setUp;
    const flags = withChangedFlags(server.flags, change.serverFlags);
    const changed = entries.map(({ request, ...entry }) => ({
      ...entry,
      request: generates(request) ? withFields(request, change.requestFields) : request,
    }));
    const setUp = { ...this.job.setUp, server: { ...server, flags } };
    const survey = new Survey(changed, setUp, thoroughness, context, (progress) =>
      this.job.onProgress(change, left, progress),
    );
    await survey.run();
    return survey;
  }

  private learnFrom({ tallies, launch, rounds }: Survey): void {
    this.slots = launch?.slots ?? 1;
    const hopeful = tallies.filter((tally) => {
      const reason = hopelessnessOf(tally);
      if (reason !== undefined) this.leftOut.push({ id: tally.entry.id, reason });
      return reason === undefined;
    });
    this.entries = hopeful.map(({ entry }) => entry);
    const easeOf = (tally: Tally): number => Number(tally.holds) + Number(isStable(tally, rounds));
    this.hardest = hopeful
      .toSorted((a, b) => easeOf(a) - easeOf(b))
      .slice(0, MOST_SEARCHED)
      .map(({ entry }) => entry);
  }
}

function talliesOf({ tallies }: Survey, entries: readonly OwnRequest[]): Tally<Sample>[] {
  const wanted = new Set(entries.map(({ id }) => id));
  return tallies.filter(({ entry }) => wanted.has(entry.id));
}

function sizeOf({ serverFlags, requestFields }: Workaround): number {
  return withValues(serverFlags).length + Object.keys(requestFields).length;
}

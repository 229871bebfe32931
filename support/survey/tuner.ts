// Looks for the fastest settings under which all of a user's requests hold.
import { withChangedFlags } from '../backends/llama/command-line.js';
import type { Launcher } from '../backends/llama/launcher.js';
import { generates } from '../backends/llama/request.js';
import { candidatesFor } from '../backends/llama/tuning.js';
import { StartFailure } from '../backends/target.js';
import { hopelessnessOf, stabilityOf } from '../check/requests/settings.js';
import type { Tally } from '../check/requests/tally.js';
import { forMinutes } from '../core/deadline.js';
import { messageOf, Unsupported } from '../core/errors.js';
import type { Workaround } from '../core/explanation.js';
import { hashOf } from '../core/hash.js';
import type { Entry, Setting, Tuning } from '../core/survey.js';
import { withFields } from '../core/variation.js';
import { RunContext } from '../engine/run-context.js';
import { workaroundText } from '../reproduce/workaround.js';
import type { Job } from './checking.js';
import type { Sample } from './sample.js';
import type { Thoroughness } from './schedule.js';
import type { SetUp } from './set-up.js';
import { type Progress, Survey } from './survey.js';
import { throughputOf } from './throughput.js';

/** Of the time limit. The rest is for confirming. */
const SEARCH_SHARE = 0.7;
const SEARCH: Thoroughness = { rounds: 2, brief: true, seed: 2 };
const CONFIRMING_SEED = 3;
const AS_GIVEN: Workaround = { serverFlags: [], requestFields: {} };

export interface TuneJob extends Job {
  target: Launcher;
  commandWith: (flags: string[]) => string;
  onProgress: (setting: Workaround, left: number | 'confirming', progress: Progress) => void;
  onTried: () => void;
}

/** Whenever `run` is stopped, `result` holds the best so far. */
export class Tuner {
  private readonly settings: Setting[] = [];
  private readonly tried = new Set<string>();
  private readonly leftOut: Tuning['leftOut'] = [];
  private readonly notes: string[] = [];
  private entries: Entry[];
  private slots = 1;
  private partial = true;

  constructor(private readonly job: TuneJob) {
    this.entries = job.entries;
  }

  get result(): Tuning {
    const { partial, leftOut, notes } = this;
    const settings = this.settings.toSorted((a, b) => b.tokensPerSecond - a.tokensPerSecond);
    return {
      format: 1,
      partial,
      settings,
      choice: settings.find(({ confirmed }) => confirmed),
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
      if (this.entries.length > 0) {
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
    const survey = await this.survey(change, SEARCH, left, context);
    if (change === AS_GIVEN) this.learnFrom(survey);
    if (this.entries.length === 0) return;
    const tokensPerSecond = await throughputOf(this.talliesOf(survey), 2 * this.slots, survey.setUp, context);
    const counts = stabilityOf(this.talliesOf(survey), survey.rounds);
    const commandLine = this.job.commandWith(change.serverFlags);
    this.settings.push({ ...change, ...counts, total: this.entries.length, tokensPerSecond, commandLine });
    this.job.onTried();
  }

  /** The search saw few orders, and of many settings one may have been lucky. No change at all is the cheapest. */
  private async confirm(context: RunContext): Promise<boolean> {
    const [given] = this.settings;
    for (const setting of new Set([given!, ...this.result.settings])) {
      if (setting.stable < setting.total || setting.confirmed === false) continue;
      const survey = await this.survey(
        setting,
        { rounds: this.job.rounds, seed: CONFIRMING_SEED },
        'confirming',
        context,
      );
      Object.assign(setting, stabilityOf(this.talliesOf(survey), survey.rounds));
      setting.confirmed = setting.stable === setting.total;
      if (setting.confirmed) return true;
    }
    return false;
  }

  private async survey(
    change: Workaround,
    thoroughness: Thoroughness,
    left: number | 'confirming',
    context: RunContext,
  ): Promise<Survey> {
    const { server } = this.job.setUp;
    const setUp: SetUp = {
      ...this.job.setUp,
      server: { ...server, flags: withChangedFlags(server.flags, change.serverFlags) },
    };
    const survey = new Survey(this.entriesWith(change), setUp, thoroughness, context, (progress) =>
      this.job.onProgress(change, left, progress),
    );
    await survey.run();
    return survey;
  }

  private entriesWith({ requestFields }: Workaround): Entry[] {
    return this.entries.map(({ request, ...entry }) => ({
      ...entry,
      request: generates(request) ? withFields(request, requestFields) : request,
    }));
  }

  private learnFrom({ tallies, launch }: Survey): void {
    this.slots = launch?.slots ?? 1;
    for (const tally of tallies) {
      const reason = hopelessnessOf(tally);
      if (reason !== undefined) this.leftOut.push({ id: tally.entry.id, reason });
    }
    const hopeless = new Set(this.leftOut.map(({ id }) => id));
    this.entries = this.entries.filter(({ id }) => !hopeless.has(id));
  }

  private talliesOf({ tallies }: Survey): Tally<Sample>[] {
    const wanted = new Set(this.entries.map(({ id }) => id));
    return tallies.filter(({ entry }) => wanted.has(entry.id));
  }
}

import { join } from 'node:path';

import type { Launcher } from '../backends/llama/launcher.js';
import type { Surroundings } from '../backends/llama/surroundings.js';
import { isSettledCrash } from '../checkers/survival.js';
import { CRASH_TRIALS } from '../checkers/thresholds.js';
import { shortHashOf } from '../core/hash.js';
import type { History } from '../core/history.js';
import type { Plan } from '../core/plan.js';
import type { Result, Run, Scenario } from '../core/run.js';
import { count } from '../core/wording.js';
import type { Outcome } from '../engine/outcome.js';
import { runPlan } from '../engine/plan-run.js';
import { resultOf } from '../engine/result.js';
import type { SuiteRun, SuiteSetup } from '../gherkin/suite-run.js';
import type { Suite } from '../gherkin/suite.js';
import { writeFeature } from '../reproduce/feature.js';
import { needsMoreTrials } from '../runs/rulings.js';
import type { Attempt } from '../search/trial.js';
import { KeptResults } from '../store/kept-results.js';
import { isUnchanged, leansOnBase, runKey, scenarioKeys } from '../store/result-keys.js';
import type { Caller } from './caller.js';

export type Role = 'base' | 'head';

export interface BuildSetup {
  role: Role;
  suite: Suite;
  launcher: Launcher;
  surroundings: Surroundings;
  /** The options that can decide a result. Without them, no result is kept. */
  settings: object | undefined;
  /** The base's results, if this is the head. */
  bases?: ReadonlyMap<string, Result>;
  openRun: (hooks: Pick<SuiteSetup, 'isSettled' | 'onResult'>) => Promise<SuiteRun>;
}

/** One of the two builds of a comparison. Its results are kept, for when it is the base of a later one. */
export class ComparedBuild {
  readonly results = new Map<string, Result>();
  /** Of the scenarios that it has run. */
  readonly plans = new Map<string, Plan>();
  /** The ids of the results that come from an earlier run. */
  private readonly recalled = new Set<string>();
  private readonly retried = new Set<string>();
  private running!: SuiteRun;
  private hasBegun = false;
  private watch: ((result: Result) => void) | undefined;

  static async open(caller: Caller, setup: BuildSetup): Promise<ComparedBuild> {
    const { suite, launcher, surroundings, settings, bases } = setup;
    const key = settings && (await runKey(launcher, settings, surroundings));
    const kept = key === undefined ? undefined : await KeptResults.open(surroundings.cacheDir, key);
    const keys = kept ? await scenarioKeys(suite, launcher, surroundings) : new Map<string, string>();
    const build = new ComparedBuild(caller, setup, kept, keys);
    build.running = await setup.openRun({
      isSettled: (scenario, crash) => isSettledCrash(scenario, crash, bases),
      onResult: build.take.bind(build),
    });
    return build;
  }

  private constructor(
    private readonly caller: Caller,
    private readonly setup: BuildSetup,
    private readonly kept: KeptResults | undefined,
    private readonly keys: ReadonlyMap<string, string>,
  ) {}

  /** Takes over the results that an earlier comparison got from this very build. */
  async recall(): Promise<void> {
    const { suite, launcher } = this.setup;
    for (const scenario of suite.scenarios) {
      const key = this.keys.get(scenario.id);
      const found = key === undefined ? undefined : await this.kept?.get(key);
      if (!found) continue;
      for (const device of found.devices) launcher.devices.add(device);
      // It may have moved in its file since.
      const result = await this.running.folder.add({ ...found.result, ...scenario }, found.plan, found.history);
      this.results.set(scenario.id, result);
      this.recalled.add(scenario.id);
    }
    if (this.recalled.size === 0) return;
    const amount = count(this.recalled.size, 'result');
    this.caller.say(`Using ${amount} that an earlier comparison got from the base, ${launcher.info.name}`);
  }

  /** Runs those that have no result yet, and starts no further one once a result meets `stopsAt`. */
  async run(scenarios: readonly Scenario[], stopsAt?: (result: Result) => boolean): Promise<void> {
    const { role, suite, launcher } = this.setup;
    const left = scenarios.filter(({ id }) => !this.results.has(id));
    if (left.length > 0 && !this.hasBegun) {
      // Scenarios are not printed as they end: until both runs are in, a finding may be an old one.
      const amount = count(suite.scenarios.length - this.results.size, 'scenario');
      this.caller.say(`Running ${amount} on the ${role}, ${launcher.info.name}`);
      this.hasBegun = true;
    }
    let hasStopped = false;
    this.watch = (result) => (hasStopped ||= stopsAt?.(result) === true);
    await this.running.run(left, () => hasStopped);
  }

  /**
   * Runs again those of these on which the verdict would otherwise be unfair, and says if there were any. A kept result
   * may be stale, since a key can miss a change such as a new C library. And a crash of the head may be chance.
   */
  async renew(ids: readonly string[], heads: ReadonlyMap<string, Result>): Promise<boolean> {
    const isBehind = (id: string): boolean =>
      this.results.has(id) && !this.retried.has(id) && needsMoreTrials(this.results.get(id)!, heads.get(id)!);
    const behind = ids.filter(isBehind);
    const old = ids.filter((id) => this.recalled.delete(id) && !behind.includes(id));
    for (const id of behind) this.retried.add(id);
    await this.runAgain(old, 'to confirm its cached results');
    await this.runAgain(behind, 'so that it has as many chances to crash as the head had', CRASH_TRIALS);
    return old.length + behind.length > 0;
  }

  private async runAgain(ids: readonly string[], why: string, trials?: number): Promise<void> {
    if (ids.length === 0) return;
    this.caller.say(`Running ${count(ids.length, 'scenario')} on the base again, ${why}`);
    const again = new Set(ids);
    this.running.folder.forget(again);
    await this.running.run(
      this.setup.suite.scenarios.filter(({ id }) => again.has(id)),
      undefined,
      trials,
    );
  }

  attempt: Attempt = (plan) => runPlan(plan, this.running.context);

  /** Writes a plan that was made from a scenario's as a bundle, with its feature beside it. Returns the bundle's path. */
  async keepCase(scenario: Scenario, plan: Plan, outcome: Outcome): Promise<string> {
    const { folder } = this.running;
    const result = resultOf(scenario, outcome, { sourceHash: shortHashOf(plan) });
    const bundle = await folder.writeBundle(result, plan, outcome.history);
    const heading = {
      feature: 'A minimal case',
      scenario: 'It behaves as the base did',
      comments: [result.finding!.summary],
    };
    await writeFeature(join(folder.path, bundle.replace(/json$/, 'feature')), plan, heading);
    return bundle;
  }

  async record(): Promise<Run> {
    const run = await this.running.record();
    const note = `Kept from an earlier run of this build: ${count(this.recalled.size, 'result')}.`;
    return this.recalled.size === 0 ? run : { ...run, notes: [...run.notes, note] };
  }

  private async take(result: Result, plan: Plan, history: History): Promise<void> {
    const { launcher } = this.setup;
    this.results.set(result.id, result);
    this.plans.set(result.id, plan);
    this.watch?.(result);
    const key = this.keys.get(result.id);
    if (key === undefined || (await leansOnBase(plan, launcher))) return;
    if (!(await isUnchanged(launcher, this.setup.surroundings))) return;
    const devices = (await Promise.all(history.launches.map(({ args }) => launcher.devicesOf(args)))).flat();
    const kept = { result: { ...result, bundle: null }, plan, history, devices: [...new Set(devices)] };
    await this.kept?.put(key, kept);
  }
}

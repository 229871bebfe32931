import type { Launcher } from '../backends/llama/launcher.js';
import type { History } from '../core/history.js';
import type { Plan } from '../core/plan.js';
import type { Result, Run, Scenario } from '../core/run.js';
import { count } from '../core/wording.js';
import type { Suite } from '../gherkin/suite.js';
import { printable } from '../report/text.js';
import { KeptResults } from '../store/kept-results.js';
import { isUnchanged, runKey, scenarioKeys } from '../store/result-keys.js';
import { redact, secretsIn } from '../store/secrets.js';
import type { Console } from './console.js';
import type { ServerOptions, SuiteFlags } from './options.js';
import { overridesOf, SuiteRun } from './suite-run.js';

type Options = ServerOptions & SuiteFlags;

interface Setup {
  role: 'base' | 'head';
  suite: Suite;
  launcher: Launcher;
}

/** One of the two builds of a comparison. Its results are kept, for when it is the base of a later one. */
export class ComparedBuild {
  readonly results = new Map<string, Result>();
  /** The ids of the results that come from an earlier run. */
  private readonly recalled = new Set<string>();
  private running!: SuiteRun;
  private hasBegun = false;
  private watch: ((result: Result) => void) | undefined;

  static async open(console: Console, options: Options, setup: Setup): Promise<ComparedBuild> {
    const { role, suite, launcher: target } = setup;
    const { surroundings } = console;
    const settings = { ...overridesOf(console, options), repeat: options.repeat };
    // A step file may do anything.
    const key = options.steps.length > 0 ? undefined : await runKey(target, settings, surroundings);
    const kept = key === undefined ? undefined : await KeptResults.open(surroundings.cacheDir, key);
    const build = new ComparedBuild(
      console,
      setup,
      kept,
      kept ? await scenarioKeys(suite, target, surroundings) : new Map(),
    );
    const command = role === 'base' ? 'run' : 'compare';
    const onResult = build.take.bind(build);
    build.running = await SuiteRun.open(console, options, { suite, target, command, known: [], onResult });
    return build;
  }

  private constructor(
    private readonly console: Console,
    private readonly setup: Setup,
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
    this.say(`Using ${amount} that an earlier comparison got from the base, ${launcher.info.name}`);
  }

  /** Runs those that have no result yet, and starts no further one once a result meets `stopsAt`. */
  async run(scenarios: readonly Scenario[], stopsAt?: (result: Result) => boolean): Promise<void> {
    const { role, suite, launcher } = this.setup;
    const left = scenarios.filter(({ id }) => !this.results.has(id));
    if (left.length > 0 && !this.hasBegun) {
      // Scenarios are not printed as they end: until both runs are in, a finding may be an old one.
      const amount = count(suite.scenarios.length - this.results.size, 'scenario');
      this.say(`Running ${amount} on the ${role}, ${launcher.info.name}`);
      this.hasBegun = true;
    }
    let hasStopped = false;
    this.watch = (result) => (hasStopped ||= stopsAt?.(result) === true);
    await this.running.run(left, () => hasStopped);
  }

  /** Runs those again whose results were recalled, and says if any were. A key may miss a change, such as a new C library. */
  async renew(ids: readonly string[]): Promise<boolean> {
    const old = new Set(ids.filter((id) => this.recalled.delete(id)));
    if (old.size === 0) return false;
    this.say(`Running ${count(old.size, 'scenario')} on the base again, so that no failure rests on a kept result`);
    this.running.folder.forget(old);
    await this.running.run(this.setup.suite.scenarios.filter(({ id }) => old.has(id)));
    return true;
  }

  async record(): Promise<Run> {
    const run = await this.running.record();
    const note = `Kept from an earlier run of this build: ${count(this.recalled.size, 'result')}.`;
    return this.recalled.size === 0 ? run : { ...run, notes: [...run.notes, note] };
  }

  private async take(result: Result, plan: Plan, history: History): Promise<void> {
    const { launcher } = this.setup;
    this.results.set(result.id, result);
    this.watch?.(result);
    const key = this.keys.get(result.id);
    if (key === undefined || !(await isUnchanged(launcher, this.console.surroundings))) return;
    const devices = (await Promise.all(history.launches.map(({ args }) => launcher.devicesOf(args)))).flat();
    const kept = { result: { ...result, bundle: null }, plan, history, devices: [...new Set(devices)] };
    await this.kept?.put(key, redact(kept, [...launcher.secrets, ...secretsIn(plan)]));
  }

  private say(text: string): void {
    this.console.print(printable(text));
  }
}

import {
  After,
  Before,
  type ITestCaseHookParameter,
  type IWorldOptions,
  setDefaultTimeout,
  setWorldConstructor,
} from '@cucumber/cucumber';
import { expect } from 'chai';

import { Launcher } from '../backends/llama/launcher.js';
import { cacheFolder } from '../cache/folder.js';
import { CRASH_TRIALS } from '../check/thresholds.js';
import { shortHashOf } from '../core/hash.js';
import type { Result, Scenario } from '../core/run.js';
import { masked } from '../core/secrets.js';
import { combined, failed, inconclusive, type Unjudged, unsupported, type Verdict } from '../core/verdict.js';
import { count, shorten } from '../core/wording.js';
import type { PlanRun } from '../engine/plan-run.js';
import { resultOf } from '../engine/result.js';
import { RunContext } from '../engine/run-context.js';
import { readKnown } from '../store/known.js';
import { scenariosOf } from './scenarios.js';
import { assignment, type Session } from './session.js';
import { World } from './world.js';

/**
 * The time limit of a user's step. Our own steps and hooks turn Cucumber's limit off, and rely on the engine's: Cucumber
 * would only stop waiting for a step, and leave its server running.
 */
const STEP_TIMEOUT_MS = 10 * 60_000;

class ScenarioWorld extends World {
  readonly attach: IWorldOptions['attach'];
  readonly log: IWorldOptions['log'];
  readonly parameters: { session?: number };
  started: { session: Session; scenario: Scenario; run: PlanRun; atMs: number } | undefined;

  constructor({ attach, log, parameters }: IWorldOptions<{ session?: number }>) {
    super();
    this.attach = attach;
    this.log = log;
    this.parameters = parameters;
  }
}

let standalone: Promise<Session> | undefined;

export function defineHooks(): void {
  setWorldConstructor(ScenarioWorld);
  setDefaultTimeout(STEP_TIMEOUT_MS);
  Before({ timeout: -1 }, begin);
  // Defined first, so it runs after any that a user adds.
  After({ timeout: -1 }, end);
}

export function isOurWorld(constructor: unknown): boolean {
  return constructor === ScenarioWorld;
}

async function begin(
  this: ScenarioWorld,
  { gherkinDocument, pickle }: ITestCaseHookParameter,
): Promise<'skipped' | undefined> {
  const session = assignment.getStore()?.session ?? (await (standalone ??= standaloneSession()));
  if (session.context.signal.aborted) return 'skipped';
  const scenario =
    assignment.getStore()?.scenario ??
    scenariosOf(gherkinDocument, pickle.uri).find(
      (each) => each.pickle.astNodeIds.at(-1) === pickle.astNodeIds.at(-1),
    )!;
  this.started = { session, scenario, run: this.begin(session), atMs: performance.now() };
  if (scenario.tags.includes('@disruptive')) this.plan.plan.disruptive = true;
  session.onStart?.(scenario);
  return undefined;
}

async function end(this: ScenarioWorld, hook: ITestCaseHookParameter): Promise<'skipped' | undefined> {
  if (!this.started) return undefined;
  const { session, scenario, run, atMs } = this.started;
  const { plan } = this.plan;
  // A plan that cannot run as written must not run at all.
  if (this.plan.unsupported !== undefined) plan.actions.length = 0;
  const ran = await run.finish(session.repeat, CRASH_TRIALS).catch((error: unknown) => {
    if (!session.context.signal.aborted) throw error;
  });
  if (!ran || session.context.signal.aborted) return 'skipped';

  const own = stepVerdicts(this, hook, ran.verdict);
  const verdict =
    this.plan.unsupported === undefined ? combined([ran.verdict, ...own]) : unsupported(this.plan.unsupported);
  const thrown = own.find((each): each is Unjudged => each.status === 'error');
  const ranToEnd = ran.ranToEnd === true && String(hook.result?.status) === 'PASSED';
  const outcome = { ...ran, verdict, ranToEnd, unjudged: thrown ?? ran.unjudged };
  if (this.plan.addedSeed !== undefined && !scenario.shipped) {
    const said = `Seed ${JSON.stringify(this.plan.addedSeed)} was added to a body that samples and has none; as written, its text is left to chance.`;
    (verdict.status === 'passed' ? (outcome.caveats ??= []) : outcome.notes).push(said);
  }
  const steps = hook.pickle.steps.map(({ text, argument }) => [text, argument]);
  const sourceHash = shortHashOf([steps, plan.flags, plan.tolerance]);
  const durationMs = performance.now() - atMs;
  const result = resultOf(scenario, outcome, { known: session.known, sourceHash, durationMs });
  await session.onEnd?.(result, plan, outcome);
  if (result.status === 'known' || result.status === 'unsupported') return 'skipped';
  if (hook.error === undefined) assertPassed(result);
  return undefined;
}

function assertPassed({ status, finding, reason }: Result): void {
  const why = reason ?? (finding ? [`${finding.kind}: ${finding.summary}`, ...finding.details].join('\n') : '');
  expect(status, masked(why)).to.equal('passed');
}

/** What the steps add to the engine's verdict: a user's own assertion, a broken step, or requests left in the queue. */
function stepVerdicts(world: World, { result }: ITestCaseHookParameter, engine: Verdict): Verdict[] {
  const { type: name, message: said = result?.message ?? '' } = result?.exception ?? {};
  const status: string | undefined = result?.status;
  if (status === 'FAILED' && name !== 'LockstepSkipped') {
    const message = shorten(said, 1000);
    if (name !== 'AssertionError') return [{ status: 'error', reason: `A step threw: ${message}` }];
    return [failed('delivery', 'own-assertion', `A step's own assertion failed: ${message}`)];
  }
  if (engine.status !== 'passed') return [];
  if (status !== 'PASSED')
    return [inconclusive(`A step was ${status?.toLowerCase()}, so the scenario did not run to its end.`)];
  return world.plan.unsent > 0
    ? [inconclusive(`The scenario queues ${count(world.plan.unsent, 'request')} that it never sends.`)]
    : [];
}

async function standaloneSession(): Promise<Session> {
  const { env } = process;
  const notify = (message: string): void => void process.stderr.write(`${message}\n`);
  const target = await Launcher.find(undefined, { cwd: process.cwd(), env, cacheDir: cacheFolder(env), notify });
  return { context: new RunContext(target), overrides: { flags: [] }, known: await readKnown(), repeat: 1 };
}

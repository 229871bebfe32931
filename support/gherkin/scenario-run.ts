// Takes a scenario's plan, and what Cucumber says of its steps, to a result.
import type { ITestCaseHookParameter } from '@cucumber/cucumber';
import type { Pickle } from '@cucumber/messages';

import { onGatelessSystem } from '../checkers/lost-gate.js';
import type { Finding } from '../core/finding.js';
import { shortHashOf } from '../core/hash.js';
import type { Observed } from '../core/history.js';
import type { Result, Scenario } from '../core/run.js';
import { combined, failed, inconclusive, type Unjudged, unsupported, type Verdict } from '../core/verdict.js';
import { capital, count, shorten } from '../core/wording.js';
import type { Outcome } from '../engine/outcome.js';
import { PlanRun } from '../engine/plan-run.js';
import { resultOf } from '../engine/result.js';
import { PlanBuilder } from '../plan/builder.js';
import { writtenSteps } from './scenarios.js';
import type { Session } from './session.js';

/** How the scenario's steps ended. */
export type Steps = ITestCaseHookParameter['result'];

export class ScenarioRun {
  readonly builder: PlanBuilder;
  /** The exchanges that the last check judged. */
  subjects: Observed[] = [];
  protected run: PlanRun;
  private readonly startedMs = performance.now();

  constructor(
    protected readonly session: Session,
    private readonly scenario: Scenario,
    private readonly pickle: Pickle,
  ) {
    this.builder = new PlanBuilder(session.overrides);
    if (scenario.tags.includes('@disruptive')) this.builder.plan.disruptive = true;
    this.run = new PlanRun(this.builder.plan, session.context);
  }

  /** Whether nothing more of the plan can run. */
  get ended(): boolean {
    return this.builder.unsupported !== undefined || this.run.ended;
  }

  /** Returns the verdicts on the plan's last action. They count when the scenario ends, since a later step may find more. */
  async advance(): Promise<Verdict[]> {
    if (this.builder.unsupported !== undefined) return [];
    const verdicts = await this.run.advance();
    this.subjects = this.run.subjects;
    return verdicts;
  }

  /** Whether Cucumber should show the scenario as skipped. */
  async end(steps: Steps): Promise<boolean> {
    const ran = await this.finish();
    if (!ran) return true;
    const [result, outcome] = this.judge(ran, steps);
    await this.session.onEnd?.(result, this.builder.plan, outcome);
    return false;
  }

  /** Undefined if the run was stopped. */
  protected async finish(): Promise<Outcome | undefined> {
    const { context, repeat, isSettled } = this.session;
    // A plan that cannot run as written must not run at all.
    if (this.builder.unsupported !== undefined) this.builder.plan.actions.length = 0;
    const isDoubted = (crash: Finding): boolean => !isSettled?.(this.scenario, crash);
    const ran = await this.run.finish(repeat, isDoubted).catch((error: unknown) => {
      if (!context.signal.aborted) throw error;
      return undefined;
    });
    if (!ran || context.signal.aborted) return undefined;
    const isGateless = ran.gateLoss !== undefined && (await context.target.hasNoGate?.());
    return isGateless ? { ...ran, verdict: onGatelessSystem(ran.verdict) } : ran;
  }

  /** Without `steps`, the result of the scenario so far. */
  protected judge(ran: Outcome, steps?: Steps): [Result, Outcome] {
    const { builder, scenario } = this;
    const own = steps ? stepVerdicts(steps, ran.verdict, builder.requests.size) : [];
    const verdict =
      builder.unsupported === undefined ? combined([ran.verdict, ...own]) : unsupported(builder.unsupported);
    const thrown = own.find((each): each is Unjudged => each.status === 'error');
    const ranToEnd = ran.ranToEnd === true && String(steps?.status) === 'PASSED';
    const outcome = { ...ran, verdict, ranToEnd, unjudged: thrown ?? ran.unjudged };
    const doubts = scenario.shipped ? [] : doubtsOf(builder);
    if (doubts.length > 0 && verdict.status === 'passed') outcome.caveats = [...(ran.caveats ?? []), ...doubts];
    else outcome.notes = [...ran.notes, ...doubts];
    const sourceHash = shortHashOf([writtenSteps(this.pickle), builder.plan.flags, builder.plan.tolerance]);
    const durationMs = performance.now() - this.startedMs;
    return [resultOf(scenario, outcome, { known: this.session.known, sourceHash, durationMs }), outcome];
  }
}

function doubtsOf({ addedSeed, requests }: PlanBuilder): string[] {
  const fields = [...requests.doubts].map((doubt) => `${capital(doubt)} The server may have passed over it.`);
  if (addedSeed === undefined) return fields;
  return [
    `Seed ${JSON.stringify(addedSeed)} was added to a body that samples and has none; as written, its text is left to chance.`,
    ...fields,
  ];
}

/** What the steps add to the engine's verdict: a user's own assertion, a broken step, or requests left in the queue. */
function stepVerdicts(steps: NonNullable<Steps>, engine: Verdict, unsent: number): Verdict[] {
  const { type: name, message: said = steps.message ?? '' } = steps.exception ?? {};
  const status: string = steps.status;
  if (status === 'FAILED' && name !== 'LockstepSkipped') {
    const message = shorten(said, 1000);
    if (name !== 'AssertionError') return [{ status: 'error', reason: `A step threw: ${message}` }];
    return [failed('delivery', 'own-assertion', `A step's own assertion failed: ${message}`)];
  }
  if (engine.status !== 'passed') return [];
  if (status !== 'PASSED')
    return [inconclusive(`A step was ${status.toLowerCase()}, so the scenario did not run to its end.`)];
  return unsent > 0 ? [inconclusive(`The scenario queues ${count(unsent, 'request')} that it never sends.`)] : [];
}

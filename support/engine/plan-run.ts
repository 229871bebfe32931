import { allVerdicts } from '../checkers/checker.js';
import { checkRepeat } from '../checkers/repeat.js';
import { accidentsIn } from '../checkers/survival.js';
import { CRASH_TRIALS, RACE_TRIALS } from '../checkers/thresholds.js';
import { addsTo, errorOf, outranks, overTrials, verdictOfPass } from '../checkers/trials.js';
import { serversOf } from '../core/actions.js';
import type { Finding } from '../core/finding.js';
import { hashOf } from '../core/hash.js';
import type { Observed } from '../core/history.js';
import type { Model, Plan } from '../core/plan.js';
import { findingsOf, isHang, type Verdict, worstOf } from '../core/verdict.js';
import { Execution } from './execution.js';
import { LiveSource } from './live-source.js';
import { runChecker } from './needs.js';
import { type Outcome, outcomeOf, startOf } from './outcome.js';
import { fixedOutputs, outputHashOf } from '../checkers/output-hash.js';
import { Recorder } from './recorder.js';
import type { RunContext } from './run-context.js';

export function runPlan(plan: Plan, context: RunContext, repeat = 1): Promise<Outcome> {
  return new PlanRun(plan, context).finish(repeat);
}

/** Takes a plan to its outcome: step by step while it is written, then again as often as a race or the user demands. */
export class PlanRun {
  private execution: Execution;
  /** The passes that were given up because the plan outgrew their server. What they found still counts. */
  private readonly outgrown: Execution[] = [];
  private release: (() => void) | undefined;

  constructor(
    private readonly plan: Plan,
    private readonly context: RunContext,
  ) {
    this.execution = this.fresh();
  }

  /** The exchanges that the last check judged. */
  get subjects(): Observed[] {
    return this.execution.given.subjects;
  }

  /** Whether nothing more of the plan can run. */
  get ended(): boolean {
    return this.execution.ended;
  }

  /** Runs what has been added to the plan, and returns the verdicts on its last action. */
  async advance(): Promise<Verdict[]> {
    const [model] = this.models();
    // A model that cannot be read fails its launch too, which reports it.
    if (model) this.release ??= await this.context.admit(this.plan, model).catch(() => undefined);
    if (this.execution.outgrown) {
      await this.execution.conclude();
      this.outgrown.push(this.execution);
      this.execution = this.fresh();
    }
    await this.execution.advance(this.plan.actions.length - 1);
    return this.execution.advance();
  }

  /** A crash that `isDoubted` gets further trials. */
  async finish(repeat = 1, isDoubted: (crash: Finding) => boolean = () => false): Promise<Outcome> {
    try {
      await this.advance();
      await this.execution.conclude();
      return await this.outcome(repeat, isDoubted);
    } finally {
      await this.abandon();
    }
  }

  async abandon(): Promise<void> {
    await this.execution.planServer.stage.close();
    this.release?.();
  }

  private async outcome(repeat: number, isDoubted: (crash: Finding) => boolean): Promise<Outcome> {
    const first = this.execution;
    const { outputs, history } = first.scope.recorder;
    const start = startOf(history);
    let worst = { execution: first, verdict: verdictOfPass(first.verdicts) };
    const fixed = fixedOutputs(outputs, worst.verdict);
    const verdicts = [worst.verdict];
    const take = (execution: Execution, verdict: Verdict): void => {
      verdicts.push(verdict);
      if (outranks(verdict, worst.verdict, verdicts, start)) worst = { execution, verdict };
    };
    for (const execution of this.outgrown) {
      const verdict = verdictOfPass(execution.verdicts);
      if (addsTo(verdicts[0]!, verdict)) take(execution, verdict);
    }
    const least = Math.max(verdicts.length - 1 + repeat, start === 'race' ? RACE_TRIALS : 1);
    const hasDoubt = (): boolean => findingsOf(worst.verdict).some((each) => each.kind === 'crash' && isDoubted(each));
    const due = (): number => Math.max(least, hasDoubt() ? CRASH_TRIALS : 1);
    // Each trial of a hang would cost the whole time limit.
    const again = (): boolean =>
      worst.verdict.status !== 'unsupported' && !errorOf(this.execution.verdicts) && !isHang(worst.verdict);
    while (verdicts.length < due() && again()) {
      const execution = (this.execution = this.fresh());
      await execution.advance();
      await execution.conclude();
      take(execution, worstOf([verdictOfPass(execution.verdicts), ...(await this.departure(fixed, execution))]));
    }
    const { verdict, trials } = overTrials(worst.verdict, verdicts);
    const models = await Promise.all(
      this.models().map((model) => this.context.target.describe(model).catch(() => undefined)),
    );
    const outcome = outcomeOf(worst.execution, verdict, first.scope.recorder);
    return {
      ...outcome,
      unjudged: errorOf(this.execution.verdicts) ?? outcome.unjudged,
      trials: trials.total > 1 ? trials : undefined,
      models: models.flatMap((model) => (model ? [{ name: model.name, fingerprint: model.fingerprint }] : [])),
    };
  }

  /** On a server of its own, a repeat that gives other output is a finding even if every check holds. */
  private async departure(fixed: Observed[], execution: Execution): Promise<Verdict[]> {
    const verdict = verdictOfPass(execution.verdicts);
    if (!this.context.target.can.isolate || verdict.status !== 'passed') return [];
    const later = fixedOutputs(execution.scope.recorder.outputs, verdict);
    if (later.length !== fixed.length || outputHashOf(later) === outputHashOf(fixed)) return [];
    const verdicts = await runChecker(allVerdicts(checkRepeat(fixed, later, execution.terms)), execution.scope);
    return [...verdicts, ...accidentsIn(execution.scope.recorder.history, verdicts)];
  }

  private fresh(): Execution {
    const { context, plan } = this;
    const { target: backend, signal } = context;
    return new Execution({
      plan,
      backend,
      signal,
      source: new LiveSource(context, plan),
      recorder: new Recorder(backend),
    });
  }

  private models(): Model[] {
    const models = serversOf(this.plan).map((server) => this.context.target.modelOf(server, this.plan.flags));
    return [...new Map(models.map((model) => [hashOf(model), model])).values()];
  }
}

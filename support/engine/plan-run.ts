import { checkRepeat } from '../check/repeat.js';
import { hashOf } from '../core/hash.js';
import type { History, Observed, Wave } from '../core/history.js';
import type { Model, Plan } from '../core/plan.js';
import { modelOf } from '../core/request.js';
import type { ModelInfo, Result } from '../core/run.js';
import { combined, inconclusive, type Unjudged, type Verdict, worstOf } from '../core/verdict.js';
import { Execution } from './execution.js';
import { inquire } from './inquire.js';
import { fixedOutputs, leftOutOf, outputHashOf } from './output-hash.js';
import { Recorder } from './recorder.js';
import type { Rig } from './rig.js';

/** How often a plan runs when any of its waves is a race. */
export const RACE_TRIALS = 5;

export interface Outcome extends Pick<Result, 'ranToEnd' | 'unjudged' | 'gateLoss' | 'leftOut'> {
  verdict: Verdict;
  evidence: string[];
  notes: string[];
  start: Wave['start'];
  trials?: { failed: number; total: number } | undefined;
  outputHash: string;
  models: ModelInfo[];
  /** Of the trial that gave the verdict. */
  history: History;
  startFailed: boolean;
}

export function runPlan(plan: Plan, rig: Rig, repeat = 1): Promise<Outcome> {
  return new PlanRun(plan, rig).finish(repeat);
}

/** Takes a plan to its outcome: step by step while it is written, then again as often as a race or the user demands. */
export class PlanRun {
  private execution: Execution;
  private release: (() => void) | undefined;

  constructor(
    private readonly plan: Plan,
    private readonly rig: Rig,
  ) {
    this.execution = this.fresh();
  }

  /** The exchanges that the last check judged. */
  get subjects(): Observed[] {
    return this.execution.subjects;
  }

  /** Whether nothing more of the plan can run. */
  get ended(): boolean {
    return this.execution.ended;
  }

  /** Runs what has been added to the plan, and returns the verdicts on its last action. */
  async advance(): Promise<Verdict[]> {
    const [model] = this.models();
    // A model that cannot be read fails its launch too, which reports it.
    if (model) this.release ??= await this.rig.admit(model).catch(() => undefined);
    if (this.execution.outgrown) {
      await this.execution.stage.close();
      this.execution = this.fresh();
    }
    await this.execution.advance(this.plan.actions.length - 1);
    return this.execution.advance();
  }

  async finish(repeat = 1): Promise<Outcome> {
    try {
      await this.advance();
      await this.execution.conclude();
      return await this.outcome(repeat);
    } finally {
      await this.abandon();
    }
  }

  async abandon(): Promise<void> {
    await this.execution.stage.close();
    this.release?.();
  }

  private async outcome(repeat: number): Promise<Outcome> {
    const first = this.execution;
    const { outputs, history } = first.setting.recorder;
    const start =
      (['race', 'gate'] as const).find((how) => history.waves.some((wave) => wave.start === how)) ?? 'serial';
    let worst = { execution: first, verdict: verdictOf(first) };
    const fixed = fixedOutputs(outputs, worst.verdict);
    const trials = { failed: Number(worst.verdict.status === 'failed'), total: 1 };
    // Each trial of a hang would cost the whole time limit.
    const again = (): boolean =>
      worst.verdict.status !== 'unsupported' && !errorOf(this.execution) && !isHang(worst.verdict);
    for (; trials.total < Math.max(repeat, start === 'race' ? RACE_TRIALS : 1) && again(); trials.total++) {
      const execution = (this.execution = this.fresh());
      await execution.advance();
      await execution.conclude();
      const verdict = worstOf([verdictOf(execution), ...(await this.departure(fixed, execution))]);
      if (verdict.status === 'failed') trials.failed++;
      if (outranks(verdict, worst.verdict, start)) worst = { execution, verdict };
    }
    const models = await Promise.all(
      this.models().map((model) => this.rig.target.describe(model).catch(() => undefined)),
    );
    const evidence = worst.execution.verdicts.flatMap(
      (verdict) => (verdict.status === 'passed' && verdict.evidence) || [],
    );
    const hashed = fixedOutputs(outputs, worst.verdict);
    return {
      verdict: worst.verdict,
      ranToEnd: !worst.execution.ended,
      unjudged: errorOf(this.execution) ?? unjudgedOf(worst.execution),
      evidence: [...new Set(evidence)],
      notes: [...worst.execution.stage.notes],
      start,
      gateLoss: history.waves.find(({ gateLoss }) => gateLoss !== undefined)?.gateLoss,
      trials: trials.total > 1 ? trials : undefined,
      outputHash: outputHashOf(hashed),
      leftOut: leftOutOf(outputs, hashed),
      models: models.flatMap((model) => (model ? [{ name: model.name, fingerprint: model.fingerprint }] : [])),
      history: worst.execution.setting.recorder.history,
      startFailed: worst.execution.startFailed,
    };
  }

  /** On a server that we launch, a repeat that gives other output is a finding even if every check holds. */
  private async departure(fixed: Observed[], execution: Execution): Promise<Verdict[]> {
    const verdict = verdictOf(execution);
    if (!this.rig.target.info.launched || verdict.status !== 'passed') return [];
    const later = fixedOutputs(execution.setting.recorder.outputs, verdict);
    if (later.length !== fixed.length || outputHashOf(later) === outputHashOf(fixed)) return [];
    return [await inquire(checkRepeat(fixed, later, this.plan.tolerance), execution.setting, async () => [])];
  }

  private fresh(): Execution {
    return new Execution({ rig: this.rig, plan: this.plan, recorder: new Recorder() });
  }

  private models(): Model[] {
    const models = this.plan.actions.flatMap((action) =>
      action.do === 'launch' ? [modelOf(action.server, this.plan.flags)] : [],
    );
    return [...new Map(models.map((model) => [hashOf(model), model])).values()];
  }
}

function verdictOf({ verdicts }: Execution): Verdict {
  return verdicts.length === 0 ? inconclusive('The scenario checks nothing. Add a Then step.') : combined(verdicts);
}

function unjudgedOf({ verdicts }: Execution): Unjudged | undefined {
  const worst = worstOf(verdicts.filter(({ status }) => status !== 'failed'));
  return 'reason' in worst ? worst : undefined;
}

function errorOf(execution: Execution): Unjudged | undefined {
  const unjudged = unjudgedOf(execution);
  return unjudged?.status === 'error' ? unjudged : undefined;
}

function isHang(verdict: Verdict): boolean {
  return verdict.status === 'failed' && verdict.finding.kind === 'hang';
}

/** A race that happened not to overlap shows nothing, and takes nothing from one that did. */
function outranks(verdict: Verdict, best: Verdict, start: Wave['start']): boolean {
  const pair = [best.status, verdict.status];
  if (start === 'race' && pair.includes('passed') && pair.includes('inconclusive')) return verdict.status === 'passed';
  return worstOf([best, verdict]) !== best;
}

import type { PickleStep } from '@cucumber/messages';

import type { Answer } from '../core/history.js';
import type { Check } from '../core/plan.js';
import type { Verdict } from '../core/verdict.js';
import { PlanBuilder } from '../plan/builder.js';
import type { ScenarioRun, Steps } from './scenario-run.js';

/** What a step returns to Cucumber: "skipped" ends the scenario without failing it. */
export type StepResult = 'skipped' | undefined;

/** The `this` of every step. Given and When steps add to `plan`; a Then step calls `check` or `answers`. */
export class World {
  plan = new PlanBuilder({ flags: [] });
  /** @internal Whether the running step is a Given, or an And after one. */
  isInGiven = false;
  /** Absent while a feature is only being checked. */
  #run: ScenarioRun | undefined;

  /** @internal */
  begin(run: ScenarioRun): void {
    this.#run = run;
    this.plan = run.builder;
  }

  /** @internal */
  enter({ type }: PickleStep): void {
    this.isInGiven = String(type) === 'Context';
  }

  /** @internal */
  async end(steps: Steps): Promise<boolean> {
    return (await this.#run?.end(steps)) ?? false;
  }

  /** Runs the plan so far, and asserts that the check holds. Return its result from the step. */
  async check(check: Check): Promise<StepResult> {
    await this.#judge(check);
    return this.#run?.ended ? 'skipped' : undefined;
  }

  /** Runs the plan so far, and returns the answers since the last comparison, for a step's own assertions. */
  async answers(): Promise<Answer[]> {
    const broken = (await this.#judge({ type: 'whole' })).some(({ status }) => status === 'failed');
    const run = this.#run;
    const answers = run?.subjects.flatMap((subject) => subject.answers) ?? [];
    if (broken || run?.ended || answers.length === 0) throw new LockstepSkipped();
    return answers;
  }

  async #judge(check: Check): Promise<Verdict[]> {
    this.plan.check(check);
    return (await this.#run?.advance()) ?? [];
  }
}

/**
 * Ends a user's step when there is nothing for it to judge. The scenario's verdict already says why.
 * Cucumber reports an error by the name of its class.
 */
class LockstepSkipped extends Error {
  override name = 'LockstepSkipped';
  override message = 'There are no answers to judge.';
}

import { expect } from 'chai';

import { excuseFor } from '../check/known.js';
import type { Answer } from '../core/history.js';
import type { Check } from '../core/plan.js';
import { endsScenario, unsupported, type Verdict } from '../core/verdict.js';
import { PlanRun } from '../engine/plan-run.js';
import { PlanBuilder } from './plan-builder.js';
import type { Session } from './session.js';

/** What a step returns to Cucumber: "skipped" ends the scenario without failing it. */
export type StepResult = 'skipped' | undefined;

/** The `this` of every step. Given and When steps add to `plan`; a Then step calls `check` or `answers`. */
export class World {
  plan = new PlanBuilder({ flags: [] });
  /** Absent while a feature is only being checked. */
  private live: { run: PlanRun; session: Session; id: string } | undefined;

  /** @internal */
  begin(session: Session, id: string): PlanRun {
    this.plan = new PlanBuilder(session.overrides);
    this.live = { run: new PlanRun(this.plan.plan, session.rig), session, id };
    return this.live.run;
  }

  /** Runs the plan so far, and asserts that the check holds. Return its result from the step. */
  async check(check: Check): Promise<StepResult> {
    this.plan.check(check);
    if (!this.live) return undefined;
    const { run, session, id } = this.live;
    const verdict = this.plan.unsupported === undefined ? await run.advance() : unsupported(this.plan.unsupported);
    // Drift and missing evidence are raised when the scenario ends, in case a later step finds worse.
    if (!endsScenario(verdict)) return undefined;
    const excused = verdict.status === 'failed' && excuseFor(session.known, id, verdict.finding.kind);
    if (excused || verdict.status === 'unsupported') return 'skipped';
    assertPassed(verdict);
    return undefined;
  }

  /** Runs the plan so far, and returns the answers since the last comparison, for a step's own assertions. */
  async answers(): Promise<Answer[]> {
    if ((await this.check({ type: 'whole' })) === 'skipped') throw new LockstepSkipped();
    const answers = this.live?.run.subjects.flatMap((subject) => subject.answers) ?? [];
    if (answers.length === 0) throw new LockstepSkipped();
    return answers;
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

export function assertPassed(verdict: Verdict): void {
  const why =
    verdict.status === 'failed'
      ? [`${verdict.finding.kind}: ${verdict.finding.summary}`, ...verdict.finding.details]
      : [];
  expect(verdict.status, 'reason' in verdict ? verdict.reason : why.join('\n')).to.equal('passed');
}

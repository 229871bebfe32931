import { type Adjustment, type Provision, StartFailure } from '../backends/target.js';
import type { Searched } from '../check/beams/compare.js';
import { BeamDriver } from '../check/beams/driver.js';
import { judgeBeams, runSearch } from '../check/beams/judge.js';
import { type Case, type Checker, untilHalted } from '../check/checker.js';
import { judge } from '../check/judge.js';
import { withoutRacedDrift } from '../check/lost-gate.js';
import { checkRequirement, checkWave } from '../check/preparation.js';
import { judgeBusy, judgeHealth, judgeIdle, judgePing, judgeSlots } from '../check/server.js';
import { crashOf } from '../check/survival.js';
import { unjudgedBy } from '../check/trials.js';
import { wavesOfLaunch } from '../core/actions.js';
import { Unsupported } from '../core/errors.js';
import { hashOf } from '../core/hash.js';
import type { Observed } from '../core/history.js';
import { isServerCheck, isSubject, judgedAt, type ServerCheck } from '../core/judged.js';
import type { Action, ActionOf, Check, ServerSpec } from '../core/plan.js';
import { endsScenario, type Verdict, withEachFinding } from '../core/verdict.js';
import { runChecker, type Scope } from './needs.js';
import { PlanServer } from './plan-server.js';
import { untilIdle } from './wave.js';

/** One pass over a plan. The plan may grow between calls of `advance`, as a scenario's steps add to it. */
export class Execution {
  readonly verdicts: Verdict[] = [];
  readonly planServer: PlanServer;
  startFailed = false;
  private next = 0;
  private vetted = 0;
  private launched: { index: number; provision: Provision } | undefined;
  /** By the index of their action. */
  private readonly waves = new Map<number, Observed[]>();
  private readonly searches = new Map<number, Searched>();
  private lastWave: Observed[] = [];
  private knownAlive = true;
  /** What follows a failed preparation or a broken beam search would fail for that reason alone. */
  private derailed = false;

  /** With an adjustment it is a control run, which only sends. */
  constructor(
    readonly scope: Scope,
    private readonly adjustment?: Required<Adjustment>,
  ) {
    this.planServer = new PlanServer(scope, adjustment);
  }

  get ended(): boolean {
    return this.derailed || this.verdicts.some(endsScenario);
  }

  /** Whether the plan has grown to need more of the running server than it was launched with. */
  get outgrown(): boolean {
    if (!this.launched || this.ended) return false;
    return hashOf(this.provisionAt(this.launched.index)) !== hashOf(this.launched.provision);
  }

  /** What a check would judge at this point. */
  get given(): Case {
    const all = judgedAt(this.scope.plan.actions, this.next).flatMap((index) => this.waves.get(index) ?? []);
    return { ...this.terms, all, subjects: all.filter(({ request }) => isSubject(request)) };
  }

  get terms(): Pick<Case, 'tolerance' | 'backend'> {
    return { tolerance: this.scope.plan.tolerance, backend: this.scope.context.target };
  }

  /** Runs the actions before `end` that have not run, and returns their verdicts. */
  async advance(end = this.scope.plan.actions.length): Promise<Verdict[]> {
    const from = this.verdicts.length;
    for (; this.next < end && !this.ended; this.next++) {
      await this.note(this.next, () => this.perform(this.scope.plan.actions[this.next]!));
    }
    return this.verdicts.slice(from);
  }

  /** A server that died after the last check is a finding all the same. */
  async conclude(): Promise<void> {
    try {
      if (!this.ended) await this.note(this.next - 1, () => this.confirmAlive());
    } finally {
      await this.planServer.close();
    }
  }

  private async note(action: number, work: () => Promise<Verdict[]>): Promise<void> {
    const { context, recorder } = this.scope;
    const verdicts = await work().catch((error: unknown) => {
      context.signal.throwIfAborted();
      if (error instanceof StartFailure && error.crashed) {
        recorder.launch(error.crashed);
        return [crashOf(error.crashed, [])];
      }
      this.startFailed ||= error instanceof StartFailure;
      return [unjudgedBy(error)];
    });
    for (const verdict of verdicts)
      this.verdicts.push(
        withoutRacedDrift(withEachFinding(verdict, { action }), recorder.history.waves, context.target),
      );
  }

  private async perform(action: Action): Promise<Verdict[]> {
    const { context, plan } = this.scope;
    if (this.vetted < plan.actions.length) context.target.vet(plan);
    this.vetted = plan.actions.length;
    switch (action.do) {
      case 'launch':
        return this.launch(action.server);
      case 'send':
        this.lastWave = await this.planServer.send(action, this.next);
        this.waves.set(this.next, this.lastWave);
        this.knownAlive = false;
        return this.derailedBy(await this.run(checkWave(this.lastWave)));
      case 'cut':
        await this.planServer.cut(action);
        return [];
      case 'beams': {
        if (this.adjustment) return [];
        const keep = (searched: Searched): void => void this.searches.set(this.next, searched);
        return this.derailedBy(await this.run(runSearch(action.search, this.beamDriver(), keep)));
      }
      case 'require':
        return this.adjustment ? [] : this.run(checkRequirement(action, this.planServer.current.spec));
      case 'check':
        return this.adjustment ? [] : this.check(action.check);
    }
  }

  private async launch(server: ServerSpec): Promise<Verdict[]> {
    const faults = await this.confirmAlive();
    if (faults.length > 0) return faults;
    this.launched = { index: this.next, provision: this.provisionAt(this.next) };
    await this.planServer.launch(server, this.launched.provision);
    return [];
  }

  private provisionAt(launchIndex: number): Provision {
    const { actions, flags } = this.scope.plan;
    const { server } = actions[launchIndex] as ActionOf<'launch'>;
    return this.scope.context.target.provisionFor({ server, flags }, wavesOfLaunch(actions, launchIndex));
  }

  private async check(check: Check): Promise<Verdict[]> {
    const faults = await this.confirmAlive();
    if (faults.length > 0) return faults;
    if (isServerCheck(check)) return this.checkServer(check);
    if (check.type !== 'beams') return this.run(judge(check, this.given));
    const searches = judgedAt(this.scope.plan.actions, this.next, 'beams').flatMap(
      (index) => this.searches.get(index) ?? [],
    );
    return this.run(judgeBeams(check, searches, this.beamDriver()));
  }

  private async checkServer(check: ServerCheck): Promise<Verdict[]> {
    const { server } = this.planServer.current;
    if (check.type === 'slots') return [judgeSlots(check.slots, server.launch.slots)];
    if (check.is === 'busy') return judgeBusy(this.lastWave, this.scope.context.target);
    if (check.is === 'healthy') return [judgeHealth(await this.planServer.timed((signal) => server.health(signal)))];
    return [judgeIdle(await this.planServer.timed((signal) => untilIdle(server, signal)), server.launch)];
  }

  private async confirmAlive(): Promise<Verdict[]> {
    if (this.knownAlive) return [];
    const { server } = this.planServer.current;
    const reply = await this.planServer.timed((signal) => server.ping(signal));
    this.knownAlive = true;
    return judgePing(reply, server.launch, this.lastWave);
  }

  private beamDriver(): BeamDriver {
    const { beamRequests, info } = this.scope.context.target;
    if (!beamRequests)
      throw new Unsupported(`A beam search needs candidates' token ids, and ${info.dialect} gives none.`);
    return new BeamDriver(beamRequests, this.planServer.current.server.launch, this.terms);
  }

  private derailedBy(verdicts: Verdict[]): Verdict[] {
    this.derailed ||= verdicts.some(({ status }) => status === 'failed');
    return verdicts;
  }

  private run(checker: Checker<Verdict[]>): Promise<Verdict[]> {
    return runChecker(untilHalted(checker), this.scope, {
      rerun: (adjustment) => this.rerun(adjustment),
      send: (request) => this.planServer.send({ do: 'send', how: 'serial', requests: [request] }, this.next),
    });
  }

  private async rerun(adjustment: Required<Adjustment>): Promise<Observed[]> {
    const control = new Execution(this.scope, adjustment);
    try {
      await control.advance(this.next);
      return control.ended ? [] : control.given.subjects;
    } finally {
      await control.planServer.close();
    }
  }
}

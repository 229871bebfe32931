import { type Provision, StartFailure } from '../backends/target.js';
import type { Searched } from '../checkers/beams/compare.js';
import { BeamDriver } from '../checkers/beams/driver.js';
import { judgeBeams, runSearch } from '../checkers/beams/judge.js';
import { allVerdicts, type Case, type Checker, type Terms } from '../checkers/checker.js';
import { judge } from '../checkers/judge.js';
import { withoutRacedDrift } from '../checkers/lost-gate.js';
import { checkRequirement, checkTurn, checkWave } from '../checkers/preparation.js';
import { judgeBusy, judgeHealth, judgeIdle, judgeLife, judgeSleep, judgeSlots } from '../checkers/server.js';
import { accidentsIn, crashOf } from '../checkers/survival.js';
import { unjudgedBy } from '../checkers/trials.js';
import { wavesOfLaunch } from '../core/actions.js';
import { Unsupported } from '../core/errors.js';
import { hashOf, shortHashOf } from '../core/hash.js';
import type { Observed } from '../core/history.js';
import { isServerCheck, isSubject, judgedAt, type ServerCheck } from '../core/judged.js';
import type { Action, ActionOf, Check, Request, ServerSpec } from '../core/plan.js';
import { endsScenario, type Verdict, withEachFinding } from '../core/verdict.js';
import { Conversations } from './conversations.js';
import { runChecker } from './needs.js';
import { type Pass, PlanServer } from './plan-server.js';
import type { Scope } from './reply-source.js';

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
  private readonly conversations = new Conversations();
  private lastWave: Observed[] = [];
  private knownAlive = true;
  /** What follows a failed preparation or a broken beam search would fail for that reason alone. */
  private derailed = false;

  /** With `pass`, this execution is a control run, which sends the requests and makes no checks. */
  constructor(
    readonly scope: Scope,
    private readonly pass?: Pass,
  ) {
    this.planServer = new PlanServer(scope, pass);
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
    return {
      ...this.terms,
      sent: [...this.waves.values()].flat(),
      all,
      subjects: all.filter(({ request }) => isSubject(request)),
    };
  }

  get terms(): Terms {
    return { tolerance: this.scope.plan.tolerance, backend: this.scope.backend };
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
      if (!this.verdicts.some(endsScenario) && !this.scope.signal?.aborted)
        await this.note(this.next - 1, () => this.confirmAlive());
    } finally {
      await this.planServer.stage.close();
    }
    await this.note(this.next - 1, async () => []);
  }

  private async note(action: number, work: () => Promise<Verdict[]>): Promise<void> {
    const { backend, recorder, signal } = this.scope;
    const verdicts = await work().catch((error: unknown) => {
      signal?.throwIfAborted();
      if (error instanceof StartFailure && error.crashed) {
        recorder.launch(error.crashed);
        return [crashOf(error.crashed, [])];
      }
      this.startFailed ||= error instanceof StartFailure;
      return [unjudgedBy(error)];
    });
    // A control run writes into the history of the plan's own pass, and that pass reports any fault in it.
    const accidents = this.pass ? [] : accidentsIn(recorder.history, [...this.verdicts, ...verdicts]);
    for (const verdict of [...verdicts, ...accidents])
      this.verdicts.push(withoutRacedDrift(withEachFinding(verdict, { action }), recorder.history.waves, backend));
  }

  private async perform(action: Action): Promise<Verdict[]> {
    const { backend, plan } = this.scope;
    if (this.vetted < plan.actions.length) backend.vet(plan);
    this.vetted = plan.actions.length;
    switch (action.do) {
      case 'launch':
        return this.launch(action.server);
      case 'send':
        return this.send(action);
      case 'sleep':
        return this.sleep();
      case 'cut':
        await this.planServer.stage.cut(action);
        return [];
      case 'beams': {
        if (this.pass) return [];
        const keep = (searched: Searched): void => void this.searches.set(this.next, searched);
        return this.derailedBy(await this.run(runSearch(action.search, this.beamDriver(), keep)));
      }
      case 'require':
        return this.pass ? [] : this.run(checkRequirement(action, this.planServer.current.spec));
      case 'check':
        return this.pass ? [] : this.check(action.check);
    }
  }

  private async launch(server: ServerSpec): Promise<Verdict[]> {
    const faults = await this.confirmAlive();
    if (faults.length > 0) return faults;
    this.launched = { index: this.next, provision: this.provisionAt(this.next) };
    await this.planServer.launch(server, this.launched.provision);
    return [];
  }

  private async send(wave: ActionOf<'send'>): Promise<Verdict[]> {
    const requests: Request[] = [];
    for (const request of wave.requests) {
      // A pass with waves of its own has the requests as they were first sent.
      const before = this.pass?.waves ? undefined : this.conversations.before(request);
      const obstacles = before ? await this.run(checkTurn(request, before)) : [];
      this.derailed ||= obstacles.length > 0;
      if (this.derailed) return obstacles;
      requests.push(before ? this.scope.backend.continued(request, before) : request);
    }
    this.lastWave = await this.planServer.send({ ...wave, requests }, this.next);
    this.waves.set(this.next, this.lastWave);
    this.conversations.note(wave.requests, this.lastWave);
    this.knownAlive = false;
    return this.derailedBy(await this.run(checkWave(this.lastWave)));
  }

  private async sleep(): Promise<Verdict[]> {
    const probe = await this.planServer.probe('sleep');
    // Asking whether it lives would wake it.
    const faults = probe.holds ? [] : await this.confirmAlive();
    return faults.length > 0 ? faults : [judgeSleep(probe)];
  }

  private provisionAt(launchIndex: number): Provision {
    const { actions, flags } = this.scope.plan;
    const { server } = actions[launchIndex] as ActionOf<'launch'>;
    return this.scope.backend.provisionFor({ server, flags }, wavesOfLaunch(actions, launchIndex));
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
    const { launch } = this.planServer.current;
    if (check.type === 'slots') return [judgeSlots(check.slots, launch.slots)];
    if (check.is === 'busy') return judgeBusy(this.lastWave, this.scope.backend);
    if (check.is === 'healthy') return [judgeHealth(await this.planServer.probe('health'))];
    return [judgeIdle(await this.planServer.probe('idleness'), launch)];
  }

  private async confirmAlive(): Promise<Verdict[]> {
    if (this.knownAlive) return [];
    const life = await this.planServer.probe('life');
    this.knownAlive = true;
    return judgeLife(life, this.planServer.current.launch, this.lastWave);
  }

  private beamDriver(): BeamDriver {
    const { beamRequests, info } = this.scope.backend;
    if (!beamRequests)
      throw new Unsupported(`A beam search needs candidates' token ids, and ${info.dialect} gives none.`);
    return new BeamDriver(beamRequests, this.planServer.current.launch, this.terms);
  }

  private derailedBy(verdicts: Verdict[]): Verdict[] {
    this.derailed ||= verdicts.some(({ status }) => status === 'failed');
    return verdicts;
  }

  private run(checker: Checker<Verdict[]>): Promise<Verdict[]> {
    return runChecker(allVerdicts(checker), this.scope, {
      rerun: (need, adjustment) => {
        const name = shortHashOf([this.next, need]);
        return this.rerun({ name, adjustment, waves: need.need === 'pass' ? need.waves : undefined });
      },
      call: ({ need, request }) =>
        need === 'ask'
          ? this.planServer.ask(request)
          : this.planServer.send({ do: 'send', how: 'serial', requests: [request] }, this.next),
    });
  }

  private async rerun(pass: Pass): Promise<Observed[]> {
    const control = new Execution(this.scope, pass);
    try {
      await control.advance(pass.waves ? Math.max(...Object.keys(pass.waves).map(Number)) + 1 : this.next);
    } finally {
      await control.conclude();
    }
    return control.ended ? [] : pass.waves ? control.given.sent : control.given.subjects;
  }
}

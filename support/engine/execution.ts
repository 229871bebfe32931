import { refusalVerdict, replyFault } from '../check/delivery.js';
import { arrangementVerdicts } from '../check/evidence.js';
import type { Change } from '../check/inquiry.js';
import { isServerCheck, judge, judgeSlots, type ServerCheck } from '../check/judge.js';
import { arrivalVerdicts, withoutRacedDrift } from '../check/lost-gate.js';
import { crashOf, stallOf, survivalFault } from '../check/survival.js';
import { messageOf, Unsupported } from '../core/errors.js';
import type { Observed } from '../core/history.js';
import type { Action, ActionOf, ServerSpec } from '../core/plan.js';
import { inputsOf } from '../core/request.js';
import {
  endsScenario,
  failed,
  findingsOf,
  inconclusive,
  passed,
  unsupported,
  type Verdict,
  verdictWith,
} from '../core/verdict.js';
import { trialServer } from '../server/gate-trial.js';
import type { RunningTarget } from '../server/running.js';
import { StartFailure } from '../server/start-failure.js';
import { Beams } from './beams.js';
import { alone, inquire, type Setting } from './inquire.js';
import { type Provision, provisionFor, Stage } from './stage.js';
import { untilIdle } from './wave.js';

/** One pass over a plan. The plan may grow between calls of `advance`, as a scenario's steps add to it. */
export class Execution {
  readonly verdicts: Verdict[] = [];
  readonly stage: Stage;
  startFailed = false;
  private readonly beams: Beams;
  private next = 0;
  private vetted = 0;
  private launched: { index: number; provision: Provision } | undefined;
  /** All that was sent since the last comparison, or for it. */
  private sent: Observed[] = [];
  private lastWave: Observed[] = [];
  private compared = false;
  private knownAlive = true;
  /** What follows a failed preparation or a broken beam search would fail for that reason alone. */
  private derailed = false;

  constructor(
    readonly setting: Setting,
    private readonly change?: Change,
  ) {
    this.stage = new Stage(setting, change);
    this.beams = new Beams(setting, this.stage);
  }

  get ended(): boolean {
    return this.derailed || this.verdicts.some(endsScenario);
  }

  /** Whether the plan has grown to need more of the running server than it was launched with. */
  get outgrown(): boolean {
    if (!this.launched || this.ended) return false;
    const { index, provision } = this.launched;
    const needed = provisionFor(this.setting.plan, index);
    return needed.width > provision.width || needed.gate !== provision.gate || needed.slotFiles !== provision.slotFiles;
  }

  /** Runs the actions before `end` that have not run, and returns their verdicts. */
  async advance(end = this.setting.plan.actions.length): Promise<Verdict[]> {
    const from = this.verdicts.length;
    for (; this.next < end && !this.ended; this.next++) {
      await this.note(this.next, () => this.perform(this.setting.plan.actions[this.next]!, this.next));
    }
    return this.verdicts.slice(from);
  }

  /** A server that died after the last check is a finding all the same. */
  async conclude(): Promise<void> {
    try {
      if (!this.ended) await this.note(this.next - 1, () => this.confirmAlive());
    } finally {
      await this.stage.close();
    }
  }

  private async note(action: number, work: () => Promise<Verdict[]>): Promise<void> {
    const { rig, recorder } = this.setting;
    let verdicts: Verdict[];
    try {
      verdicts = await work();
    } catch (error) {
      rig.signal.throwIfAborted();
      this.startFailed ||= error instanceof StartFailure;
      verdicts = [{ status: error instanceof Unsupported ? 'unsupported' : 'error', reason: messageOf(error) }];
    }
    for (const verdict of verdicts) {
      const placed = verdictWith(findingsOf(verdict).map((finding) => ({ ...finding, action }))) ?? verdict;
      // A running server always races, and its drift under load is what its owner wants to know.
      this.verdicts.push(rig.target.info.launched ? withoutRacedDrift(placed, recorder.history.waves) : placed);
    }
  }

  private derailedBy(verdicts: Verdict[]): Verdict[] {
    this.derailed ||= verdicts.some(({ status }) => status === 'failed');
    return verdicts;
  }

  private async perform(action: Action, index: number): Promise<Verdict[]> {
    this.vet();
    switch (action.do) {
      case 'launch': {
        const faults = await this.confirmAlive();
        if (faults.length > 0) return faults;
        this.launched = { index, provision: provisionFor(this.setting.plan, index) };
        return this.launch(action.server, this.launched.provision);
      }
      case 'send':
        return this.send(action, index);
      case 'beams':
        return this.change ? [] : this.derailedBy(await this.beams.search(action.search, index));
      case 'cut':
        await this.stage.cut(action);
        return [];
      case 'require':
        return this.change ? [] : this.require(action);
      case 'check': {
        const { check } = action;
        this.compared ||= !isServerCheck(check);
        if (this.change) return [];
        const faults = await this.confirmAlive();
        if (faults.length > 0) return faults;
        if (isServerCheck(check)) return this.checkServer(check);
        if (check.type === 'beams') return this.beams.check(check, index);
        const given = { all: this.sent, subjects: this.subjects, tolerance: this.setting.plan.tolerance };
        return inquire(judge(check, given), this.setting, (change) => this.rerun(change, index));
      }
    }
  }

  /** A server that dies of one of our models, and starts with a plain one in the same configuration, has crashed. */
  private async launch(server: ServerSpec, provision: Provision): Promise<Verdict[]> {
    try {
      await this.stage.launch(server, provision);
      return [];
    } catch (error) {
      if (!(error instanceof StartFailure && error.crashed && server.specialModel)) throw error;
      const plain = { ...server, model: trialServer().model };
      const request = { route: '/health', method: 'GET', body: {} } as const;
      const [control] = await alone({ need: 'alone', purpose: 'control', server: plain, request }, this.setting);
      if (!control) throw error;
      this.setting.recorder.launch(error.crashed);
      return [crashOf(error.crashed, [])];
    }
  }

  /** A running server sees nothing of a plan, as far as it is written, unless it can take all of it. */
  private vet(): void {
    const { rig, plan } = this.setting;
    if (rig.target.info.launched || this.vetted === plan.actions.length) return;
    (rig.target as RunningTarget).vet(plan);
    this.vetted = plan.actions.length;
  }

  get subjects(): Observed[] {
    return this.sent.filter(({ request }) => request.role === undefined);
  }

  private async send(action: ActionOf<'send'>, index: number): Promise<Verdict[]> {
    this.lastWave = await this.stage.send(action, index);
    this.sent = [...(this.compared ? [] : this.sent), ...this.lastWave];
    this.compared = false;
    this.knownAlive = false;
    const fault = survivalFault(this.lastWave);
    if (fault) return [fault];
    for (const observed of this.lastWave.filter(({ request }) => request.role === 'setup')) {
      const verdict = (await inquire(refusalVerdict(observed), this.setting, async () => [])) ?? replyFault(observed);
      if (verdict) return this.derailedBy([verdict]);
    }
    return arrivalVerdicts(this.lastWave);
  }

  private async require({ request, echoes }: ActionOf<'require'>): Promise<Verdict[]> {
    const trial = await alone(
      { need: 'alone', purpose: 'reference', server: this.stage.current.spec, request },
      this.setting,
    );
    const [observed] = trial;
    const fault = survivalFault(trial);
    if (fault || !observed) return fault ? [fault] : [];
    const problem = replyFault(observed);
    if (observed.refusal)
      return [unsupported(`The server refuses ${request.route} as asked: ${observed.refusal.message}`)];
    const unmultiplied = [1, inputsOf(request).inputs.length].includes(observed.answers.length);
    if (problem?.status === 'failed' && problem.finding.cause === 'answer-count' && unmultiplied) {
      return [unsupported('The server gives fewer answers than are asked for.')];
    }
    const listed = echoes === undefined || observed.answers[0]?.echo?.settings.includes(echoes);
    return listed ? [] : [unsupported(`The server does not know the field "${echoes}".`)];
  }

  private async confirmAlive(): Promise<Verdict[]> {
    if (this.knownAlive) return [];
    const { server } = this.stage.current;
    const { cut } = await this.stage.timed((signal) => server.ping(signal));
    this.knownAlive = true;
    return cut === undefined
      ? []
      : [survivalFault(this.lastWave) ?? stallOf(server.launch, 'stopped answering after its last reply')];
  }

  private async checkServer(check: ServerCheck): Promise<Verdict[]> {
    const { server } = this.stage.current;
    if (check.type === 'slots') return [judgeSlots(check.slots, server.launch.slots)];
    if (check.is === 'idle') {
      const idle = await this.stage.timed((signal) => untilIdle(server, signal));
      if (idle === undefined) return [inconclusive('The server does not show that its slots are idle.')];
      return [
        idle ? passed('No slot is busy.') : stallOf(server.launch, 'kept a slot busy after every request had ended'),
      ];
    }
    if (check.is === 'busy') {
      if (this.lastWave.length === 0) return [inconclusive('No request was sent, so the server was never busy.')];
      return [passed(), ...arrangementVerdicts({ all: this.lastWave, subjects: [] })];
    }
    const { status } = await this.stage.timed((signal) => server.health(signal));
    return [
      status === 200
        ? passed()
        : failed('hang', 'unhealthy', `The server's health check gave ${status ?? 'no reply'}.`),
    ];
  }

  private async rerun(change: Change, end: number): Promise<Observed[]> {
    const experiment = new Execution(this.setting, change);
    try {
      await experiment.advance(end);
      return experiment.ended ? [] : experiment.subjects;
    } finally {
      await experiment.stage.close();
    }
  }
}

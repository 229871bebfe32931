// A part of a survey as a plan of its own. The engine judges it on the replies that the survey got, so its finding,
// its history and its bundle are those of any other plan, and replaying it needs nothing of the survey.
import { generates, inFirstSlot, tokenLimitOf, uncached } from '../backends/llama/request.js';
import { withTokenLimit } from '../backends/llama/request-defaults.js';
import type { Backend, LaunchSetup } from '../backends/target.js';
import { verdictOfPass } from '../checkers/trials.js';
import { Unsupported } from '../core/errors.js';
import { hashOf } from '../core/hash.js';
import type { Launch } from '../core/history.js';
import type { Check, Plan, Request } from '../core/plan.js';
import { Execution } from '../engine/execution.js';
import { type Outcome, outcomeOf } from '../engine/outcome.js';
import { Recorder } from '../engine/recorder.js';
import type { Reference } from '../engine/references.js';
import type { Scope, ReplySource, ServerSequence } from '../engine/reply-source.js';
import { contentOf } from '../plan/edits.js';
import type { ControlServers } from './control-servers.js';
import type { Sample, Step } from './sample.js';
import { planOf, type SetUp } from './set-up.js';

/** What the excerpts of one survey share. */
export interface ExcerptContext {
  setUp: SetUp;
  backend: Backend;
  controls: ControlServers;
}

export interface JudgedExcerpt {
  plan: Plan;
  outcome: Omit<Outcome, 'models'>;
}

/** Makes one check on a sample. `first` stands for its request alone on a fresh server. */
export async function judgeExcerpt(
  sample: Sample,
  first: Sample,
  check: Check,
  shared: ExcerptContext,
): Promise<JudgedExcerpt> {
  const scope = scopeOf(sample, first, [check], shared);
  const execution = new Execution(scope);
  await execution.advance();
  await execution.conclude();
  return { plan: scope.plan, outcome: outcomeOf(execution, verdictOfPass(execution.verdicts), scope.recorder) };
}

export function scopeOf({ steps, place }: Sample, first: Sample, checks: Check[], shared: ExcerptContext): Scope {
  const { setUp, backend } = shared;
  const waves = steps.map((step) => ({
    ...step.wave,
    requests: step.wave.requests.map((request, at): Request =>
      step === steps.at(-1) && at === place ? request : { ...request, role: 'neighbour' },
    ),
  }));
  const plan = planOf(setUp, [...waves, ...checks.map((check) => ({ do: 'check', check }) as const)]);
  return { plan, backend, source: new Excerpt(steps, first, shared), recorder: new Recorder(backend) };
}

class Excerpt implements ReplySource {
  private readonly reference: Reference;

  constructor(
    private readonly steps: Step[],
    private readonly first: Sample,
    private readonly shared: ExcerptContext,
  ) {
    const { launch, sent } = first.steps.at(-1)!;
    this.reference = { launch: { ...launch, purpose: 'reference' }, sent: { ...sent.entries[first.place]!.sent } };
  }

  /** It has the plan's own pass, and no other. */
  stage(pass?: string): ServerSequence {
    const waiting = [...this.steps];
    const launch: Launch = { ...this.steps[0]!.launch, death: undefined };
    const lack = (): Promise<never> => Promise.reject(new Unsupported('The survey made no such run.'));
    return {
      open: async () => (pass === undefined ? { launch, notes: [] } : lack()),
      send: async ({ requests }) => {
        const { sent, launch: after } = waiting.shift()!;
        Object.assign(launch, after);
        return {
          ...sent,
          entries: sent.entries.map((entry) => ({ ...entry, request: requests[entry.place] ?? entry.request })),
        };
      },
      probe: async () => ({ holds: launch.death === undefined }),
      ask: lack,
      cut: lack,
      close: async () => {},
    };
  }

  async alone(setup: LaunchSetup, request: Request): Promise<Reference> {
    const { request: own, answers } = this.first.observed;
    const isOwnServer = hashOf(setup) === hashOf({ server: this.shared.setUp.server, flags: [] });
    if (isOwnServer && [own, uncached(own), inFirstSlot(own)].map(contentOf).includes(contentOf(request)))
      return this.reference;
    // Left with no limit, a control that samples at random might never end.
    const endless = generates(request) && (tokenLimitOf(request) ?? -1) < 0;
    const longest = Math.max(1, ...answers.map(({ generated, steps }) => generated ?? steps.length));
    return this.shared.controls.alone(setup, endless ? withTokenLimit(request, longest + 1) : request);
  }
}

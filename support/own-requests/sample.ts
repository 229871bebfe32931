import type { Backend, Sent } from '../backends/target.js';
import type { Launch, Observed } from '../core/history.js';
import type { ActionOf, Request, ServerSpec } from '../core/plan.js';
import type { SentWave } from '../engine/wave.js';

/** A wave as it was sent and answered. */
export interface Step {
  wave: ActionOf<'send'>;
  sent: SentWave;
  /** As it stood after the wave. */
  launch: Launch;
  /** Of its requests and replies. */
  characters: number;
}

/** One answer, with what led up to it. */
export interface Sample {
  observed: Observed;
  /** It is at `place` in the last of these. */
  steps: Step[];
  place: number;
  /** The steps are all that its server had seen. */
  whole: boolean;
}

export function withoutLeadUp(sample: Sample): Sample {
  return { ...sample, steps: sample.steps.slice(-1) };
}

/** In the form that checkers read. */
export function observedOf(
  request: Request,
  sent: Sent,
  launch: Launch,
  server: ServerSpec,
  backend: Backend,
): Observed {
  const asked = backend.askedOf(request, launch.args);
  return { label: 'the request', exchange: 0, earlier: 0, request, asked, server, launch, ...sent };
}

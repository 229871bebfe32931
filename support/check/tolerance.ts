// How large a difference arithmetic explains. It cannot tell a leak smaller than the model's own drift from drift.
import type { Intent } from '../core/backend.js';
import type { Observed } from '../core/history.js';
import { withSettings } from '../core/variation.js';
import type { Checker, Item } from './checker.js';
import { measure } from './difference.js';
import { attempt, referenceFor } from './reference.js';

/** Differences this small are drift on any model, and need no control run. */
export const FLOOR = { logprob: 0.01, vector: 0.005 };
/** For a server that cannot be launched again: above the drift of Q4_0, below the leaks seen in real builds. */
export const UNCALIBRATED = { logprob: 0.5, vector: 0.05 };

/** A control run sends one input twice, with and without a change that moves only the arithmetic. */
interface Control {
  input: Intent[];
  change: Intent;
}

/** An embedding must fit one micro-batch, so only the attention kernel can change. */
const VECTOR_CONTROLS: Control[] = [
  { input: [], change: 'plain attention' },
  { input: [], change: 'fused attention' },
];

/**
 * One control can miss the drift. Some quantised kernels give the same bits at any batch size, so the kernel is changed
 * too. And nothing is measured past the token where two texts part, so two stock prompts follow the request's own.
 */
const TEXT_CONTROLS = ([[], ['first stock prompt'], ['second stock prompt']] as Intent[][]).flatMap(
  (input): Control[] => [
    { input, change: 'other batching' },
    { input, change: 'plain attention' },
  ],
);

export interface Tolerance {
  size: number;
  basis: string;
}

/** Control runs are costly, so they stop as soon as the drift that they show explains the difference `largest`. */
export function* toleranceFor({ observed, answer }: Item, largest: number, given?: number): Checker<Tolerance> {
  if (given !== undefined) return { size: given, basis: 'as given' };
  const scale = answer.vector ? 'vector' : 'logprob';
  if (largest <= FLOOR[scale]) return { size: FLOOR[scale], basis: 'the least for any model' };

  const server = withSettings(observed.server, { speculation: null });
  let drift: number | undefined;
  const subject = { server, request: observed.request };
  for (const { input, change } of answer.vector ? VECTOR_CONTROLS : TEXT_CONTROLS) {
    const other = yield* attempt(referenceFor(subject, {}, [...input, change]));
    const usual = other && (yield* attempt(referenceFor(subject, {}, input)));
    if (!usual) continue;
    const sizes = usual.answers.map((control, index) => measure(control, other.answers[index] ?? control).largest);
    if (withMargin(Math.max(...sizes)) > UNCALIBRATED[scale] && !(yield* repeats(usual, FLOOR[scale]))) {
      return { size: UNCALIBRATED[scale], basis: 'the default, since the control run does not repeat' };
    }
    drift = Math.max(drift ?? 0, ...sizes);
    if (largest <= withMargin(drift)) break;
  }
  if (drift === undefined) return { size: UNCALIBRATED[scale], basis: 'the default, with no control run' };
  return { size: Math.max(FLOOR[scale], withMargin(drift)), basis: 'from a control run' };
}

/** Arithmetic repeats itself. A fault that also strikes the control run must not pass for the model's own drift. */
function* repeats(control: Observed, floor: number): Checker<boolean> {
  const twin = yield* attempt(referenceFor(control, {}, ['repeat']));
  return (
    twin?.answers.every((answer, index) => measure(answer, control.answers[index] ?? answer).largest <= floor) ?? false
  );
}

/** Four times the drift, narrowing to twice where four times would reach the size of a real leak. */
function withMargin(drift: number): number {
  return Math.min(4 * drift, Math.max(2 * drift, 0.6));
}

// How large a difference arithmetic explains. It cannot tell a leak smaller than the model's own drift from drift.
import type { Intent } from '../core/backend.js';
import type { Launch, Observed } from '../core/history.js';
import { withSettings } from '../core/variation.js';
import { failed, type Verdict } from '../core/verdict.js';
import { figure } from '../core/wording.js';
import { type Checker, type Item, itemsOf, type Terms } from './checker.js';
import { differenceOf, measure } from './difference.js';
import { attempt, referenceFor } from './reference.js';
import { shouldMatch } from './witness.js';

/** Differences this small are drift on any model, and need no control run. */
export const FLOOR = { logprob: 0.01, vector: 0.005 };
/** For a server that cannot be launched again: above the drift of Q4_0, below the leaks seen in real builds. */
export const UNCALIBRATED = { logprob: 0.5, vector: 0.05 };

/** The most that arithmetic explains at each precision, whatever a control run shows. docs/verdicts.md has the drift measured. */
const CEILINGS: Record<NonNullable<Launch['precision']>, typeof FLOOR> = {
  'generated float': { logprob: 0.1, vector: 0.02 },
  'trained float': { logprob: 0.5, vector: 0.05 },
  quantised: { logprob: 1.5, vector: 0.25 },
};

export const MOST_DRIFT = CEILINGS.quantised.logprob;

/** A control run sends one input twice, with and without a change that moves only the arithmetic. */
interface Control {
  input: Intent[];
  change: 'other batching' | 'plain attention' | 'fused attention';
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
export function* toleranceFor({ observed, answer }: Item, largest: number, terms: Terms): Checker<Tolerance> {
  if (terms.tolerance !== undefined) return { size: terms.tolerance, basis: 'as given' };
  const scale = answer.vector ? 'vector' : 'logprob';
  if (largest <= FLOOR[scale]) return { size: FLOOR[scale], basis: 'the least for any model' };

  const ceiling = CEILINGS[observed.launch.precision ?? 'quantised'][scale];
  const bounded = (size: number, basis: string): Tolerance =>
    size < ceiling ? { size, basis } : { size: ceiling, basis: "the most for the model's precision" };
  const subject = { server: withSettings(observed.server, { speculation: null }), request: observed.request };
  let drift: number | undefined;
  for (const { input, change } of answer.vector ? VECTOR_CONTROLS : TEXT_CONTROLS) {
    const other = yield* attempt(referenceFor(subject, {}, [...input, change]));
    const usual = other && (yield* attempt(referenceFor(subject, {}, input)));
    if (!usual) continue;
    const sizes = usual.answers.map((control, index) => measure(control, other.answers[index] ?? control).largest);
    const size = Math.max(...sizes);
    if (withMargin(size) > Math.min(ceiling, UNCALIBRATED[scale]) && !(yield* repeats(usual, FLOOR[scale])))
      return bounded(UNCALIBRATED[scale], 'the default, since the control run does not repeat');
    if (size > ceiling) {
      const [expected, actual] = itemsOf([usual, other]).filter(
        (_, place) => place % sizes.length === sizes.indexOf(size),
      );
      yield { need: 'report', verdict: excess(expected!, actual!, terms.backend.words[change], ceiling) };
      continue;
    }
    drift = Math.max(drift ?? 0, size);
    if (largest <= withMargin(drift) || withMargin(drift) >= ceiling) break;
  }
  if (drift === undefined) return bounded(UNCALIBRATED[scale], 'the default, with no control run');
  return bounded(Math.max(FLOOR[scale], withMargin(drift)), 'from a control run');
}

function excess(usual: Item, other: Item, change: string, ceiling: number): Verdict {
  const [expected, actual] = [
    { ...usual, label: 'as it stands' },
    { ...other, label: `with ${change}` },
  ];
  const difference = differenceOf(expected, actual, ceiling);
  const summary = `A lone request differs by ${figure(difference.largest)} with ${change}, which should move only the arithmetic.`;
  return failed('state', 'beyond-precision', summary, {
    details: [`The model's precision explains up to ${figure(ceiling)}, so this control run sets no tolerance.`],
    difference,
    witness: shouldMatch(expected, actual, ceiling),
  });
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

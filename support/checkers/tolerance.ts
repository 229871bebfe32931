// How large a difference arithmetic explains. It cannot tell a leak smaller than the model's own drift from drift.
import type { Intent } from '../core/backend.js';
import type { Observed } from '../core/history.js';
import { withSettings } from '../core/variation.js';
import { failed, type Verdict } from '../core/verdict.js';
import { figure } from '../core/wording.js';
import { type Checker, type Item, itemsOf, type Terms } from './checker.js';
import { differenceOf, measure } from './difference.js';
import { attempt, referenceFor } from './reference.js';
import {
  CEILINGS,
  CONTROL_MARGIN,
  DOUBTFUL_TOLERANCES,
  FLOOR,
  UNCALIBRATED,
  UNCALIBRATED_QUANTISED,
} from './thresholds.js';
import { shouldMatch } from './witness.js';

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
    { input, change: 'fused attention' },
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
  if (largest <= FLOOR[scale]) return { size: FLOOR[scale], basis: 'allowed on any model' };

  const ceiling = ceilingOf({ observed, answer });
  const bounded = (size: number, basis: string): Tolerance =>
    size < ceiling ? { size, basis } : { size: ceiling, basis: "the most for the model's precision" };
  const subject = { server: withSettings(observed.server, { speculation: null }), request: observed.request };
  let drift: number | undefined;
  let isFused = false;
  for (const { input, change } of answer.vector ? VECTOR_CONTROLS : TEXT_CONTROLS) {
    if (change === 'fused attention' && isFused) continue;
    const other = yield* attempt(referenceFor(subject, {}, [...input, change]));
    const usual = other && (yield* attempt(referenceFor(subject, {}, input)));
    if (!usual) continue;
    const sizes = usual.answers.map((control, index) => measure(control, other.answers[index] ?? control).largest);
    const size = Math.max(...sizes);
    isFused ||= change === 'plain attention' && size > 0;
    if (withMargin(size) > Math.min(ceiling, UNCALIBRATED[scale]) && !(yield* repeats(usual, FLOOR[scale])))
      return bounded(UNCALIBRATED[scale], 'the default, since its measurement does not repeat');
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
  const { shared, precision } = observed.launch;
  const uncalibrated = shared && precision === 'quantised' ? UNCALIBRATED_QUANTISED : UNCALIBRATED;
  if (drift === undefined) return bounded(uncalibrated[scale], 'the default, since it could not be measured');
  return bounded(Math.max(FLOOR[scale], withMargin(drift)), 'measured on this model');
}

/** Above the tolerance and up to this, a difference is shown to be neither drift nor a bug. */
export function doubtfulUpTo(item: Item, tolerance: number, terms: Terms): number {
  const { server, launch } = item.observed;
  // The drift of our own models is known from thousands of scenarios.
  const isKnown = terms.tolerance !== undefined || (server.model.kind === 'generated' && !launch.shared);
  return isKnown ? tolerance : Math.min(DOUBTFUL_TOLERANCES * tolerance, ceilingOf(item));
}

function ceilingOf({ observed, answer }: Omit<Item, 'label'>): number {
  return CEILINGS[observed.launch.precision ?? 'quantised'][answer.vector ? 'vector' : 'logprob'];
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

function withMargin(drift: number): number {
  const { usual, until, least } = CONTROL_MARGIN;
  return Math.min(usual * drift, Math.max(least * drift, until));
}

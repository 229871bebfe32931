// How large a difference arithmetic explains. It cannot tell a leak smaller than the model's own drift from drift.
import type { Observed } from '../core/history.js';
import type { Request, ServerSpec } from '../core/plan.js';
import { withSettings } from '../core/request.js';
import { flagValue } from '../core/shell.js';
import { measure } from './difference.js';
import type { Inquiry, Item } from './inquiry.js';
import { attempt, referenceFor } from './reference.js';

/** Differences this small are drift on any model, and need no control run. */
export const FLOOR = { logprob: 0.01, vector: 0.005 };
/** For a server that cannot be launched again: above the drift of Q4_0, below the leaks seen in real builds. */
export const UNCALIBRATED = { logprob: 0.5, vector: 0.05 };

const ATTENTION_FLAG = /^(-fa|--flash-attn)$/;

/** Quantised models drift in leaps that one request may happen to miss, so these back it up. */
const CONTROL_REQUESTS: Request[] = [
  'The lighthouse keeper counted the ships twice, and got two different numbers.',
  'A list of things to pack for a winter crossing of the northern mountains: rope, salt,',
].map((prompt) => ({
  route: '/completion',
  body: { prompt, seed: 1, temperature: 1, top_p: 1, min_p: 0, n_predict: 32, n_probs: 10, cache_prompt: false },
}));

export interface Tolerance {
  size: number;
  basis: string;
}

/** Measures no more than it takes to explain `largest`. */
export function* toleranceFor({ observed, answer }: Item, largest: number, given?: number): Inquiry<Tolerance> {
  if (given !== undefined) return { size: given, basis: 'as given' };
  const scale = answer.vector ? 'vector' : 'logprob';
  if (largest <= FLOOR[scale]) return { size: FLOOR[scale], basis: 'the least for any model' };

  const server = withSettings(observed.server, { speculation: null });
  let drift: number | undefined;
  for (const { request, changed, flags } of controlsFor(observed, server, answer.vector !== undefined)) {
    const other = yield* attempt(referenceFor({ server: changed, request }, {}, { flags }));
    const usual = other && (yield* attempt(referenceFor({ server, request }, {}, {})));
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

interface Control {
  request: Request;
  changed: ServerSpec;
  flags: string[];
}

/** Changes that move only the arithmetic: the micro-batch size, and the attention kernel, which may sum in half precision. */
function controlsFor({ request, launch }: Observed, server: ServerSpec, isVector: boolean): Control[] {
  const flags = server.flags.filter(
    (flag, index, all) =>
      !ATTENTION_FLAG.test(flag) && !(ATTENTION_FLAG.test(all[index - 1] ?? '') && !flag.startsWith('-')),
  );
  const kernel = (flashAttention: boolean): Control => ({
    request,
    changed: { ...server, flags, flashAttention },
    flags: [],
  });
  // An embedding must fit one micro-batch.
  if (isVector) return [kernel(false), kernel(true)];
  const microBatch = flagValue(launch.args, '-ub', '--ubatch-size') === '1' ? '512' : '1';
  const batching = (each: Request): Control => ({ request: each, changed: server, flags: ['-ub', microBatch] });
  // Some quantised kernels give the same bits at any batch size, and a request's own text may part where nothing can be measured.
  const backUp = (each: Request): Control[] => [batching(each), { ...kernel(false), request: each }];
  return [request, ...CONTROL_REQUESTS].flatMap(backUp);
}

/** Arithmetic repeats itself. A fault that also strikes the control run must not pass for the model's own drift. */
function* repeats(control: Observed, floor: number): Inquiry<boolean> {
  // A field that the server ignores makes it a request of its own, and not the shared reference.
  const twin = yield* attempt(referenceFor(control, {}, { fields: { user: 'repeat' } }));
  return (
    twin?.answers.every((answer, index) => measure(answer, control.answers[index] ?? answer).largest <= floor) ?? false
  );
}

/** Four times the drift, narrowing to twice where four times would reach the size of a real leak. */
function withMargin(drift: number): number {
  return Math.min(4 * drift, Math.max(2 * drift, 0.6));
}

import { seedOf } from '../backends/llama/asked.js';
import { drawsOf } from '../backends/llama/random-numbers.js';
import type { Checker } from '../check/checker.js';
import { greedyCalls, sampledCalls } from '../check/close-call/margins.js';
import { attempt, referenceFor } from '../check/reference.js';
import type { Observed } from '../core/history.js';
import type { Call } from '../core/survey.js';
import { runChecker } from '../engine/needs.js';
import { type Court, scopeOf } from './excerpt.js';
import type { Tally } from './tally.js';

/** How close each token of a request's first answer was. Empty where that cannot be measured. */
export async function measureCalls(tally: Tally, court: Court): Promise<Call[]> {
  const first = tally.first!;
  if (!tally.calls?.length) tally.calls = await runChecker(callsIn(first.observed), scopeOf(first, first, [], court));
  return tally.calls;
}

function* callsIn(observed: Observed): Checker<Call[]> {
  const { asked, answers, request, launch } = observed;
  if (!asked.sampled) {
    const calls = answers.filter(({ afterSampling }) => !afterSampling).flatMap(greedyCalls);
    return asked.shiftsLogits ? calls.map((call) => ({ ...call, rough: true })) : calls;
  }
  const seed = seedOf(request, launch.args);
  // Each further choice has a seed of its own.
  if (!asked.ranked || seed === undefined || answers.length !== 1) return [];
  const [drawn] = (yield* attempt(referenceFor(observed, {}, ['sampled probabilities'])))?.answers ?? [];
  if (!drawn?.afterSampling || drawn.text !== answers[0]!.text) return [];
  return sampledCalls(drawn, drawsOf(seed, drawn.steps.length), asked.temperature);
}

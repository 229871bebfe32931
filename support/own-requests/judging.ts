// Runs the checkers on one of a user's requests, and returns their verdict with the plan that shows it.
import { seedOf } from '../backends/llama/asked.js';
import { drawsOf } from '../backends/llama/random-numbers.js';
import type { Rounds } from '../checkers/own-requests/doubts.js';
import { callsIn } from '../checkers/own-requests/fragility.js';
import { needsMargins, questionsOn, judgeStability } from '../checkers/own-requests/stability.js';
import type { Tally } from '../checkers/own-requests/tally.js';
import type { Stability } from '../core/own-requests.js';
import { runChecker } from '../engine/needs.js';
import { outcomeWithoutRun } from '../engine/outcome.js';
import { type ExcerptContext, type JudgedExcerpt, judgeExcerpt, scopeOf } from './excerpt.js';
import { type Sample, withoutLeadUp } from './sample.js';
import { planOf } from './set-up.js';

export interface JudgedRequest extends JudgedExcerpt {
  stability: Stability;
}

export async function judgeRequest(
  tally: Tally<Sample>,
  rounds: Rounds,
  shared: ExcerptContext,
): Promise<JudgedRequest> {
  const { controls, setUp } = shared;
  // After a stop there are no control runs, so judging more than one answer would add little, and the user is waiting.
  const questions = questionsOn(tally).slice(0, controls.stopped ? 1 : undefined);
  const excerpts = await Promise.all(
    questions.map(({ sample, check, condition, inValues }) => {
      // For values, --tolerance decides what counts as stable, so control runs decide what counts as drift.
      const terms = inValues ? { ...shared, setUp: { ...setUp, tolerance: undefined } } : shared;
      return judgeExcerpt(condition || !tally.answered ? sample : withoutLeadUp(sample), tally.first!, check, terms);
    }),
  );
  if (needsMargins(tally, rounds)) await measureMargins(tally, shared);
  const answers = excerpts.map(({ outcome }) => outcome.verdict);
  const { shown, verdict, stability, evidence } = judgeStability(tally, answers, rounds, !controls.stopped);
  const { plan, outcome } = excerpts[shown] ?? { plan: planOf(setUp, []), outcome: outcomeWithoutRun(verdict) };
  const departure = questions[shown]?.condition && questions[shown].sample;
  const notes = [
    tally.seedDropped &&
      tally.first!.observed.launch.slots !== undefined &&
      'llama-server takes a seed for all requests with --seed 1, and one for each at /v1/chat/completions.',
    departure?.whole === false &&
      'Some earlier requests to the server are not in the bundle, so a replay may not show this.',
    departure &&
      controls.stopped &&
      'It was stopped before all its control runs, so drift and bugs are not told apart.',
  ].filter((note) => typeof note === 'string');
  return { plan, outcome: { ...outcome, verdict, evidence, notes }, stability };
}

export async function measureMargins(tally: Tally<Sample>, shared: ExcerptContext): Promise<void> {
  if (tally.holds && tally.gauge?.drift !== undefined) return measureMargins(tally.gauge, shared);
  if (tally.margins.length > 0) return;
  const first = tally.first!;
  const seed = seedOf(first.observed.request, first.observed.launch.args);
  const checker = callsIn(first.observed, (amount) => drawsOf(seed!, amount));
  tally.margins = await runChecker(checker, scopeOf(first, first, [], shared));
}

// Fetches what the checkers ask to see of one request, and puts their ruling beside the plan that shows it.
import { seedOf } from '../backends/llama/asked.js';
import { drawsOf } from '../backends/llama/random-numbers.js';
import type { Rounds } from '../check/requests/doubts.js';
import { callsIn } from '../check/requests/fragility.js';
import { needsCalls, questionsOn, ruleOn } from '../check/requests/standing.js';
import type { Tally } from '../check/requests/tally.js';
import type { Standing } from '../core/survey.js';
import { runChecker } from '../engine/needs.js';
import { outcomeWithoutRun } from '../engine/outcome.js';
import { type ExcerptContext, type Judged, judgeExcerpt, scopeOf } from './excerpt.js';
import { type Sample, withoutLeadUp } from './sample.js';
import { planOf } from './set-up.js';

export interface Row extends Judged {
  standing: Standing;
}

export async function rowOf(tally: Tally<Sample>, rounds: Rounds, shared: ExcerptContext): Promise<Row> {
  const { controls, setUp } = shared;
  // With no control runs the others would add little, and whoever stopped it is waiting.
  const questions = questionsOn(tally).slice(0, controls.stopped ? 1 : undefined);
  const excerpts = await Promise.all(
    questions.map(({ sample, check, condition, inValues }) => {
      // There the tolerance says what is stable, and control runs say what is drift.
      const terms = inValues ? { ...shared, setUp: { ...setUp, tolerance: undefined } } : shared;
      return judgeExcerpt(condition || !tally.answered ? sample : withoutLeadUp(sample), tally.first!, check, terms);
    }),
  );
  if (needsCalls(tally, rounds)) await measureCalls(tally, shared);
  const answers = excerpts.map(({ outcome }) => outcome.verdict);
  const { shown, verdict, standing, evidence } = ruleOn(tally, answers, rounds, !controls.stopped);
  const { plan, outcome } = excerpts[shown] ?? { plan: planOf(setUp, []), outcome: outcomeWithoutRun(verdict) };
  const departure = questions[shown]?.condition && questions[shown].sample;
  const notes = [
    tally.seedDropped &&
      tally.first!.observed.launch.slots !== undefined &&
      'llama-server takes a seed for all requests with --seed 1, and one for each at /v1/chat/completions.',
    departure?.whole === false &&
      'The bundle lacks some of what the server had seen before, so a replay may end otherwise.',
    departure &&
      controls.stopped &&
      'It was stopped before all its control runs, so drift and bugs are not told apart.',
  ].filter((note) => typeof note === 'string');
  return { plan, outcome: { ...outcome, verdict, evidence, notes }, standing };
}

export async function measureCalls(tally: Tally<Sample>, shared: ExcerptContext): Promise<void> {
  if (tally.holds && tally.gauge?.drift !== undefined) return measureCalls(tally.gauge, shared);
  if (tally.calls.length > 0) return;
  const first = tally.first!;
  const seed = seedOf(first.observed.request, first.observed.launch.args);
  const checker = callsIn(first.observed, (amount) => drawsOf(seed!, amount));
  tally.calls = await runChecker(checker, scopeOf(first, first, [], shared));
}

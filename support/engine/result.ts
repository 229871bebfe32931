import type { KnownEntry, Result, Scenario } from '../core/run.js';
import { withKnown } from '../runs/known.js';
import type { Outcome } from './plan-run.js';

export interface Circumstances {
  known: readonly KnownEntry[];
  sourceHash: string;
  durationMs: number;
}

export function resultOf(
  scenario: Scenario,
  outcome: Outcome,
  { known, sourceHash, durationMs }: Circumstances,
): Result {
  const { verdict, ranToEnd, unjudged, evidence, notes, start, gateLoss, trials, outputHash, leftOut, models } =
    outcome;
  const { id, feature, name, file, shipped, line, tags, outline, example } = scenario;
  const result: Result = {
    id,
    feature,
    name,
    file,
    shipped,
    line,
    tags,
    outline,
    example,
    status: verdict.status,
    finding: null,
    ...(verdict.status === 'failed' && { finding: verdict.finding, further: verdict.further, ranToEnd, unjudged }),
    reason: 'reason' in verdict ? verdict.reason : undefined,
    evidence,
    notes,
    start,
    gateLoss,
    trials,
    outputHash,
    leftOut,
    sourceHash,
    models,
    bundle: null,
    durationMs: Math.round(durationMs),
  };
  return withKnown(result, known);
}

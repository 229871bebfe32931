import { excuseFor } from '../check/known.js';
import type { KnownEntry, Result, Scenario } from '../core/run.js';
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
  const { verdict, evidence, notes, start, trials, outputHash, models } = outcome;
  const finding = verdict.status === 'failed' ? verdict.finding : null;
  const excuse = finding ? excuseFor(known, scenario.id, finding.kind) : undefined;
  const { id, feature, name, file, shipped, line, tags, outline, example } = scenario;
  return {
    id,
    feature,
    name,
    file,
    shipped,
    line,
    tags,
    outline,
    example,
    status: excuse ? 'known' : verdict.status,
    finding,
    reason: excuse?.reason ?? ('reason' in verdict ? verdict.reason : undefined),
    evidence,
    notes,
    start,
    trials,
    outputHash,
    sourceHash,
    models,
    bundle: null,
    durationMs: Math.round(durationMs),
  };
}

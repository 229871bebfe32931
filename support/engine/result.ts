import type { KnownEntry, Result, Scenario } from '../core/run.js';
import { withKnown } from '../runs/known.js';
import type { Outcome } from './outcome.js';

export interface Circumstances {
  known?: readonly KnownEntry[];
  sourceHash: string;
  durationMs?: number;
}

export function resultOf(scenario: Scenario, outcome: Outcome, circumstances: Circumstances): Result {
  const { known = [], sourceHash, durationMs = 0 } = circumstances;
  const { verdict, ranToEnd, unjudged, history: _history, startFailed: _startFailed, ...measured } = outcome;
  // A stored result may be passed as the scenario, so only the scenario's own fields are copied.
  const { id, feature, name, file, shipped, line, tags, outline, example } = scenario;
  const described = { id, feature, name, file, shipped, line, tags, outline, example };
  const result: Result = {
    ...described,
    status: verdict.status,
    finding: null,
    ...(verdict.status === 'failed' && { finding: verdict.finding, further: verdict.further, ranToEnd, unjudged }),
    reason: 'reason' in verdict ? verdict.reason : undefined,
    missing: 'reason' in verdict ? verdict.missing : undefined,
    ...measured,
    sourceHash,
    bundle: null,
    durationMs: Math.round(durationMs),
  };
  return withKnown(result, known);
}

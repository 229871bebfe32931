import type { Finding } from './finding.js';

/** From the mildest to the worst. */
export const KINDS = ['drift', 'setting', 'sampler', 'state', 'delivery', 'hang', 'crash'] as const;
export type Kind = (typeof KINDS)[number];

export type Verdict =
  | { status: 'passed'; evidence?: string | undefined }
  | { status: 'failed'; finding: Finding }
  | { status: 'inconclusive' | 'unsupported' | 'error'; reason: string };

export const passed = (evidence?: string): Verdict => ({ status: 'passed', evidence });
export const inconclusive = (reason: string): Verdict => ({ status: 'inconclusive', reason });
export const unsupported = (reason: string): Verdict => ({ status: 'unsupported', reason });

export function failed(kind: Kind, cause: string, summary: string, more: Partial<Finding> = {}): Verdict {
  return { status: 'failed', finding: { kind, cause, summary, details: [], ...more } };
}

/** The verdict that speaks for all of them; of equals, the first. */
export function worstOf(verdicts: readonly Verdict[]): Verdict {
  return verdicts.reduce(
    (worst, verdict) => (weightOf(verdict) > weightOf(worst) ? verdict : worst),
    verdicts[0] ?? passed(),
  );
}

/** After drift or missing evidence a scenario goes on, so that neither can hide a worse finding. */
export function endsScenario(verdict: Verdict): boolean {
  if (verdict.status === 'failed') return verdict.finding.kind !== 'drift';
  return verdict.status === 'unsupported' || verdict.status === 'error';
}

function weightOf(verdict: Verdict): number {
  if (verdict.status === 'error') return Infinity;
  if (verdict.status === 'failed') return 3 + KINDS.indexOf(verdict.finding.kind);
  return ['passed', 'inconclusive', 'unsupported'].indexOf(verdict.status);
}

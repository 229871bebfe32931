import { type Cause, hasCause } from './cause.js';
import type { Finding } from './finding.js';
import { type Kind, KINDS } from './kind.js';

export type Verdict =
  /** With a caveat and no evidence, the check was left out, and takes nothing from the others. */
  | { status: 'passed'; evidence?: string | undefined; caveat?: string | undefined }
  | { status: 'failed'; finding: Finding; further?: Finding[] | undefined }
  | Unjudged;
export type Unjudged = { status: 'inconclusive' | 'unsupported' | 'error'; reason: string; missing?: string };

export const passed = (evidence?: string): Verdict => ({ status: 'passed', evidence });
export const inconclusive = (reason: string): Verdict => ({ status: 'inconclusive', reason });
export const unsupported = (reason: string): Verdict => ({ status: 'unsupported', reason });

export function failed(kind: Kind, cause: Cause, summary: string, more: Partial<Finding> = {}): Verdict {
  return { status: 'failed', finding: { kind, cause, summary, details: [], ...more } };
}

/** The worst verdict. Of equally bad ones, the first. */
export function worstOf(verdicts: readonly Verdict[]): Verdict {
  return verdicts.reduce(
    (worst, verdict) => (weightOf(verdict) > weightOf(worst) ? verdict : worst),
    verdicts[0] ?? passed(),
  );
}

/** The worst of them, with the findings of all the others. */
export function combined(verdicts: readonly Verdict[]): Verdict {
  const distinct: Finding[] = [];
  for (const finding of verdicts.flatMap(findingsOf).sort((a, b) => rankOf(b) - rankOf(a))) {
    if (!distinct.some((kept) => repeats(finding, kept))) distinct.push(finding);
  }
  return verdictWith(distinct) ?? worstOf(verdicts);
}

/** A verdict with all these findings, of which the first is the main one. */
export function verdictWith([finding, ...further]: readonly Finding[]): Verdict | undefined {
  return finding && { status: 'failed', finding, ...(further.length > 0 && { further }) };
}

export function withEachFinding(verdict: Verdict, changes: Partial<Finding>): Verdict {
  return verdictWith(findingsOf(verdict).map((finding) => ({ ...finding, ...changes }))) ?? verdict;
}

/** All the findings of a verdict or of a result. */
export function findingsOf(judged: { status: string; finding?: Finding | null; further?: Finding[] }): Finding[] {
  return judged.finding ? [judged.finding, ...(judged.further ?? [])] : [];
}

export function rankOf({ kind }: Pick<Finding, 'kind'>): number {
  return KINDS.indexOf(kind);
}

/** Whether the server is gone. */
export function isFatal({ kind }: Pick<Finding, 'kind'>): boolean {
  return kind === 'crash' || kind === 'hang';
}

export function isLeftOut(verdict: Verdict): verdict is Verdict & { status: 'passed'; caveat: string } {
  return verdict.status === 'passed' && verdict.caveat !== undefined && verdict.evidence === undefined;
}

export function hasCrash(judged: Parameters<typeof findingsOf>[0]): boolean {
  return findingsOf(judged).some(({ kind }) => kind === 'crash');
}

export function isHang(verdict: Verdict): boolean {
  return verdict.status === 'failed' && verdict.finding.kind === 'hang';
}

/** A scenario goes on wherever it can, so that an old fault cannot hide a new one. */
export function endsScenario(verdict: Verdict): boolean {
  if (verdict.status === 'failed') return isFatal(verdict.finding);
  return verdict.status === 'unsupported' || verdict.status === 'error';
}

/** Checks in a row meet the same broken reply, and a check that finds worse has nothing to add about drift. */
function repeats(finding: Finding, kept: Finding): boolean {
  const alike = finding.kind === kept.kind && finding.cause === kept.cause;
  if (finding.action === kept.action) return alike || finding.kind === 'drift';
  // If the check before found that text was lost, a wrong text here is the same fault.
  if (hasCause(finding, 'text') && hasCause(kept, 'cut')) return finding.action === (kept.action ?? 0) + 1;
  return alike && finding.kind === 'delivery' && finding.summary === kept.summary;
}

/** A finding is a fact about the server, whatever went wrong after it. */
function weightOf(verdict: Verdict): number {
  if (verdict.status === 'failed') return 4 + rankOf(verdict.finding);
  return ['passed', 'inconclusive', 'unsupported', 'error'].indexOf(verdict.status);
}

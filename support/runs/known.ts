import type { Finding } from '../core/finding.js';
import type { KnownEntry, Result } from '../core/run.js';
import { findingsOf, rankOf } from '../core/verdict.js';

/** The entry that excuses a finding: it must name both the scenario and the kind. */
export function excuseFor(known: readonly KnownEntry[], id: string, kind: string): KnownEntry | undefined {
  return known.find((entry) => entry.kind === kind && names(entry, id));
}

/** The result as a known list leaves it. It is known only if all its findings are, and no error came after them. */
export function withKnown(given: Result, known: readonly KnownEntry[]): Result {
  const obstacle = given.shipped && given.status === 'inconclusive' && excuseFor(known, given.id, 'inconclusive');
  if (obstacle) return { ...given, status: 'unsupported', reason: `${obstacle.reason} ${given.reason}` };
  const isRequired = lackIn(given) !== undefined && !excuseFor(known, given.id, 'unsupported');
  const result = { ...given, required: isRequired || undefined };
  const findings = findingsOf(result).sort((a, b) => rankOf(b) - rankOf(a));
  if (findings.length === 0) return result;
  const open = toExcuse(result).find(({ kind }) => !excuseFor(known, result.id, kind));
  const finding = open ?? findings[0]!;
  const further = findings.filter((each) => each !== finding);
  const shown = { ...result, finding, further: further.length > 0 ? further : undefined };
  if (open) return { ...shown, status: 'failed', reason: undefined };
  if (result.unjudged?.status === 'error') return { ...shown, ...result.unjudged };
  if (finding.unproven && finding.difference!.largest > finding.difference!.tolerance!)
    return { ...shown, status: 'inconclusive', reason: 'Its drift is known, but this may be more than drift.' };
  return { ...shown, status: 'known', reason: excuseFor(known, result.id, finding.kind)!.reason };
}

/**
 * Why a user's own scenario was unsupported, if it was. A shipped one is written for many builds, and may be
 * unsupported on some.
 */
export function lackIn({ shipped, status, reason, unjudged }: Result): string | undefined {
  if (shipped) return undefined;
  return status === 'unsupported' ? reason : unjudged?.status === 'unsupported' ? unjudged.reason : undefined;
}

/** The findings that need an entry, the worst first. Drift beside a worse one may be its doing, and needs none. */
export function toExcuse(result: Result): Finding[] {
  const findings = findingsOf(result).sort((a, b) => rankOf(b) - rankOf(a));
  return findings.filter(({ kind }) => kind !== 'drift' || findings[0]!.kind === 'drift');
}

export function entriesNaming(known: readonly KnownEntry[], results: readonly Result[]): KnownEntry[] {
  return known.filter((entry) => results.some(({ id }) => names(entry, id)));
}

/**
 * The entries whose scenarios ran and passed, with none left that has the finding. In a @drift scenario, drift hangs
 * on the device, and its absence is no fix.
 */
export function fixedEntries(known: readonly KnownEntry[], results: readonly Result[]): KnownEntry[] {
  return known.filter((entry) => {
    const named = results.filter(({ id }) => names(entry, id));
    if (entry.kind === 'drift' && named.some(({ tags }) => tags.includes('@drift'))) return false;
    return named.some(({ status }) => status === 'passed') && !named.some((result) => excuses(entry, result));
  });
}

export function excuses(entry: KnownEntry, result: Result): boolean {
  if (entry.kind === 'inconclusive') return names(entry, result.id) && result.status === 'unsupported';
  if (entry.kind === 'unsupported') return names(entry, result.id) && lackIn(result) !== undefined;
  return names(entry, result.id) && findingsOf(result).some(({ kind }) => kind === entry.kind);
}

export function names({ scenario }: Pick<KnownEntry, 'scenario'>, id: string): boolean {
  const [head = '', ...parts] = scenario.split('*');
  const tail = parts.pop();
  if (tail === undefined) return id === head;
  let place = head.length;
  for (const part of parts) {
    const found = id.indexOf(part, place);
    if (found < 0) return false;
    place = found + part.length;
  }
  return id.startsWith(head) && id.slice(place).endsWith(tail);
}

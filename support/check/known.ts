import type { KnownEntry, Result } from '../core/run.js';

/** The entry that excuses a finding: it must name both the scenario and the kind. */
export function excuseFor(known: readonly KnownEntry[], id: string, kind: string): KnownEntry | undefined {
  return known.find((entry) => entry.kind === kind && names(entry, id));
}

export function entriesNaming(known: readonly KnownEntry[], results: readonly Result[]): KnownEntry[] {
  return known.filter((entry) => results.some(({ id }) => names(entry, id)));
}

/** The entries whose scenarios ran and passed, with none left that has the finding. */
export function fixedEntries(known: readonly KnownEntry[], results: readonly Result[]): KnownEntry[] {
  return known.filter((entry) => {
    const named = results.filter(({ id }) => names(entry, id));
    return (
      named.some(({ status }) => status === 'passed') && named.every(({ finding }) => finding?.kind !== entry.kind)
    );
  });
}

function names({ scenario }: KnownEntry, id: string): boolean {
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

import type { Remark } from '../core/comparison.js';
import type { Difference } from '../core/finding.js';
import type { Result, Run, Status } from '../core/run.js';
import { isFatal, rankOf } from '../core/verdict.js';
import { count } from '../core/wording.js';
import type { Against } from './context.js';
import { verdictText } from './requests.js';

/** `bad` and `unsure` fail the command. `old` is a fault that is excused, and `quiet` was not tested. */
export type Tone = 'good' | 'bad' | 'unsure' | 'old' | 'quiet';

/** A scenario's status; in a comparison, what the change did to it. */
export type Category = Status | 'regression' | 'behaviour' | 'changed' | 'undecided' | 'fixed' | 'old';

/** A result as every report presents it, so that they agree on what is red. */
export interface ReportRow {
  result: Result;
  base?: Result;
  category: Category;
  tone: Tone;
  /** What the comparison says of it. */
  changes: string[];
  /** Its output differs from the base's, whatever else is true of it. */
  isChanged?: boolean;
  /** How, where the two runs show it. */
  change?: Difference;
}

export const MARKS: Record<Tone, string> = { good: '✓', bad: '✗', unsure: '?', old: '~', quiet: '–' };

export const LABELS: Record<Category, string> = {
  regression: 'regression',
  behaviour: 'changed behaviour',
  failed: 'failed',
  error: 'error',
  undecided: 'undecided',
  inconclusive: 'inconclusive',
  fixed: 'fixed',
  changed: 'changed output',
  old: 'old fault',
  known: 'known',
  passed: 'passed',
  unsupported: 'unsupported',
};

const NOUNS = new Set(['regression', 'error', 'old']);

const TONES: Record<Status, Tone> = {
  passed: 'good',
  failed: 'bad',
  known: 'old',
  inconclusive: 'unsure',
  unsupported: 'quiet',
  error: 'unsure',
};

export function rowsOf(run: Run, against?: Against): ReportRow[] {
  if (!against) return run.scenarios.map(rowOf);
  const { comparison } = against;
  const bases = new Map(against.base.scenarios.map((result) => [result.id, result]));
  const regressions = reasonsById(comparison.regressions);
  const undecided = reasonsById(comparison.undecided);
  const fixes = reasonsById(comparison.fixes);
  const changed = reasonsById(comparison.changedOutput);
  const behaviours = reasonsById(comparison.changedBehaviour);
  const lessWork = reasonsById(comparison.lessWork);
  const differences = new Map(
    [...comparison.changedOutput, ...comparison.changedBehaviour].map(({ id, difference }) => [id, difference]),
  );

  function judge({ id, status, finding }: Result): [Category, Tone] {
    if (regressions.has(id)) return ['regression', 'bad'];
    if (behaviours.has(id) && !comparison.acceptChanges) return ['behaviour', 'bad'];
    if (changed.has(id) && comparison.sameOutput) return ['changed', 'bad'];
    if (status === 'error') return ['error', 'unsure'];
    if (undecided.has(id)) return ['undecided', 'unsure'];
    if (fixes.has(id)) return ['fixed', finding ? 'old' : 'good'];
    if (behaviours.has(id)) return ['behaviour', 'good'];
    if (finding) return ['old', 'old'];
    if (changed.has(id)) return ['changed', 'good'];
    return [status, status === 'passed' ? 'good' : 'quiet'];
  }

  return run.scenarios.map((result) => {
    const [category, tone] = judge(result);
    // That a scenario which newly fails also has other output goes without saying.
    const lists =
      category === 'regression'
        ? [regressions]
        : [undecided, fixes, behaviours.has(result.id) ? behaviours : changed, lessWork];
    const changes = lists.flatMap((reasons) => reasons.get(result.id) ?? []);
    const change = category === 'regression' ? undefined : differences.get(result.id);
    return { result, base: bases.get(result.id), category, tone, changes, isChanged: changed.has(result.id), change };
  });
}

export function rowOf(result: Result): ReportRow {
  return {
    result,
    category: result.status,
    tone: result.required && result.status !== 'failed' ? 'unsure' : TONES[result.status],
    changes: [],
    change: result.request?.change,
  };
}

/** The rows that fail the command, the worst first, so that a report with limited room keeps what matters most. */
export function problemsOf(rows: readonly ReportRow[]): ReportRow[] {
  return rows.filter(needsAttention).toSorted((first, second) => urgencyOf(second) - urgencyOf(first));
}

/** Reports show these by group or in a list, and not one by one. */
export function isChange({ category }: Pick<ReportRow, 'category'>): boolean {
  return category === 'behaviour' || category === 'changed';
}

export function needsAttention({ tone }: ReportRow): boolean {
  return tone === 'bad' || tone === 'unsure';
}

/** Several rows in a line, such as "2 known, 40 passed". An excused fault is green, as it is in the verdict. */
export function summaryOf(rows: readonly ReportRow[]): { tone: Tone; tally: string } {
  const has = (wanted: Tone): boolean => rows.some(({ tone }) => tone === wanted);
  const parts = Object.entries(LABELS).flatMap(([wanted, label]) => {
    const amount = rows.filter(({ category }) => category === wanted).length;
    return amount === 0 ? [] : NOUNS.has(wanted) ? count(amount, label) : `${amount} ${label}`;
  });
  const tone = has('bad') ? 'bad' : has('unsure') ? 'unsure' : has('good') || has('old') ? 'good' : 'quiet';
  return { tone, tally: parts.join(', ') };
}

/** One word for it: the kind of its finding, or else its status. */
export function wordFor({ finding, status, request }: Result): string {
  if (request && (finding ? !isFatal(finding) : request.verdict === 'fragile')) return verdictText(request);
  return finding?.kind ?? status;
}

function urgencyOf({ result, category, tone }: ReportRow): number {
  if (tone === 'unsure') return category === 'error' ? -4 : -5;
  if (isChange({ category })) return result.smallest ? -2 : -3;
  return result.finding ? rankOf(result.finding) : -1;
}

function reasonsById(remarks: readonly Remark[]): Map<string, string> {
  return new Map(remarks.map(({ id, reason }) => [id, reason]));
}

/** In the order in which each group is first met. */
export function groupsOf<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return [...groups.values()];
}

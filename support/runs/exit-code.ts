import type { Comparison } from '../core/comparison.js';
import type { Run } from '../core/run.js';
import { failuresIn } from './compare.js';

/** 1 for a finding; else 2 for an error; else 3 if anything was inconclusive, the run was cut short or nothing ran. */
export function exitCodeOf({ scenarios, partial, shard }: Run): 0 | 1 | 2 | 3 {
  const statuses = new Set(scenarios.map(({ status }) => status));
  if (statuses.has('failed')) return 1;
  if (statuses.has('error')) return 2;
  // A shard's share may rightly be empty or all unsupported; the merged run answers for the whole.
  const ran = statuses.has('passed') || statuses.has('known') || (shard !== undefined && shard.total > 1);
  return statuses.has('inconclusive') || partial || !ran ? 3 : 0;
}

/** 1 for a regression; else 2 for an error; else 3 if the two runs leave the question open. Old faults never count. */
export function comparisonExitCodeOf(comparison: Comparison, head: Run): 0 | 1 | 2 | 3 {
  if (failuresIn(comparison).length > 0) return 1;
  if (head.scenarios.some(({ status }) => status === 'error')) return 2;
  const ran = comparison.compared > 0 || (head.shard !== undefined && head.shard.total > 1);
  return comparison.undecided.length > 0 || head.partial || !ran ? 3 : 0;
}

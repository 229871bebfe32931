import type { Run } from './run.js';

/** 1 for a finding; else 2 for an error; else 3 if anything was inconclusive, the run was cut short or nothing ran. */
export function exitCodeOf({ scenarios, partial, shard }: Run): 0 | 1 | 2 | 3 {
  const statuses = new Set(scenarios.map(({ status }) => status));
  if (statuses.has('failed')) return 1;
  if (statuses.has('error')) return 2;
  // A shard's share may rightly be empty or all unsupported; the merged run answers for the whole.
  const ran = statuses.has('passed') || statuses.has('known') || (shard !== undefined && shard.total > 1);
  return statuses.has('inconclusive') || partial || !ran ? 3 : 0;
}

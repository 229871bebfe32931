import type { Result, Scenario } from '../core/run.js';
import type { ReportContext } from './context.js';
import { groupsOf, needsAttention, rowOf } from './row.js';
import { renderFeature, renderResult } from './terminal.js';

/**
 * Returns the function that says what to print as each scenario ends: whatever needs attention, and a line once a whole
 * feature has ended. The author of a feature is also told why a scenario of it was not run.
 */
export function listing(scenarios: readonly Scenario[], context: ReportContext): (result: Result) => string[] {
  if (context.verbose) return (result) => [renderResult(result, context)];
  const features = new Map(
    groupsOf(scenarios, ({ file }) => file).map((all) => [all[0]!.file, { size: all.length, ended: [] as Result[] }]),
  );
  return (result) => {
    const { size, ended } = features.get(result.file)!;
    ended.push(result);
    const isShown = needsAttention(rowOf(result)) || (result.status === 'unsupported' && !result.shipped);
    return [
      ...(isShown ? [renderResult(result, context)] : []),
      ...(ended.length === size ? [renderFeature(ended.map(rowOf), context)] : []),
    ];
  };
}

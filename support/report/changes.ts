// Changed behaviour as a reviewer reads it: one entry for each symptom, with its smallest case.
import type { Comparison } from '../core/comparison.js';
import type { Difference } from '../core/finding.js';
import type { Result, Run } from '../core/run.js';
import { capital, count, figure, listOf, shorten } from '../core/wording.js';
import { groupsOfChanges } from '../runs/changed-behaviour.js';

const MAX_STEP_LINES = 48;
const MAX_STEP_LENGTH = 240;
const MAX_NAMED = 5;

export interface ChangeEntry {
  title: string;
  /** The scenario that stands for the group. */
  result: Result;
  /** What the others have in common with it, and their ids. */
  remarks: string[];
  /** Empty unless it was shrunk. */
  steps: string[];
  reason: string;
  difference: Difference | undefined;
}

export const HOW_TO_ACCEPT = 'If the change is meant, let it through with --accept-changes.';

export function changeEntriesOf({ changedBehaviour }: Comparison, head: Run): ChangeEntry[] {
  const results = new Map(head.scenarios.map((result) => [result.id, result]));
  return groupsOfChanges(changedBehaviour).map((group) => {
    const lead = group.find(({ id }) => results.get(id)!.smallest) ?? group[0]!;
    const result = results.get(lead.id)!;
    const others = group.filter((change) => change !== lead).map(({ id }) => id);
    const rest = others.length > MAX_NAMED ? [`${others.length - MAX_NAMED} more`] : [];
    const { summary = lead.reason, difference } = result.smallest?.finding ?? { difference: lead.difference };
    return {
      title: `${capital(lead.symptom)}, in ${count(group.length, 'scenario')}`,
      result,
      remarks: [
        // Shrinking keeps any change in the request, so the smallest case may show another symptom than the title's.
        ...(result.smallest ? [`Before it was shrunk: ${lead.reason}`] : []),
        ...(lead.shared.length > 0 ? [`All of them have: ${lead.shared.join(', ')}.`] : []),
        ...(others.length > 0 ? [`Also in ${listOf([...others.slice(0, MAX_NAMED), ...rest])}.`] : []),
      ],
      steps: stepsOf(result),
      reason: summary,
      difference,
    };
  });
}

export function stepsOf({ smallest }: Result): string[] {
  const lines = smallest?.steps.map((line) => shorten(line, MAX_STEP_LENGTH)) ?? [];
  if (lines.length <= MAX_STEP_LINES) return lines;
  return [...lines.slice(0, MAX_STEP_LINES / 2), '# …', ...lines.slice(-MAX_STEP_LINES / 2)];
}

/** What moved arithmetic kept from being compared. */
export function arithmeticOf({ drift, closeCalls = 0, uncompared = 0 }: Comparison): string[] {
  const moved = drift?.size ? `Float rounding differs between the builds, by up to ${figure(drift.size)}. ` : '';
  const tied = `${moved}Not counted as a change: ${count(closeCalls, 'answer')} that took a different token where two may have been nearly tied.`;
  const left = `Not compared: ${count(uncompared, 'request')} that came after the two servers' caches began to differ.`;
  return [...(closeCalls > 0 ? [tied] : []), ...(uncompared > 0 ? [left] : [])];
}

// Sorts what differs between two runs' replies: changed behaviour, fixes, less work, and arithmetic.
import { sortBehaviour } from '../checkers/behaviour/behaviour.js';
import { driftBetween } from '../checkers/behaviour/twins.js';
import type { BehaviourChange, Comparison, Remark } from '../core/comparison.js';
import type { Result } from '../core/run.js';
import { count, listOf } from '../core/wording.js';

export interface ResultPair {
  base: Result;
  head: Result;
}

type Sorted = Required<
  Pick<Comparison, 'changedBehaviour' | 'lessWork' | 'fixes' | 'drift' | 'closeCalls' | 'uncompared'>
>;

/** A trait that more of the replies have than this tells a reviewer nothing. */
const COMMON_SHARE = 0.5;

export function sortPairs(pairs: readonly ResultPair[]): Sorted {
  const drift = driftBetween(pairs);
  const sorted: Sorted = { changedBehaviour: [], lessWork: [], fixes: [], drift, closeCalls: 0, uncompared: 0 };
  const traits = new Map<BehaviourChange, string[]>();
  for (const pair of pairs) {
    const { id, mended = [], replies = [] } = pair.head;
    const { change, closeCalls, uncompared, saved } = sortBehaviour(pair, drift.isGeneral, mended);
    sorted.closeCalls += closeCalls;
    sorted.uncompared += uncompared;
    if (change) {
      const { symptom, label, reason, difference } = change;
      const remark = { id, reason, requests: [label], difference, symptom, shared: [] };
      sorted.changedBehaviour.push(remark);
      traits.set(remark, replies.find((reply) => reply.label === label)!.traits.split(','));
    } else if (mended.length > 0) sorted.fixes.push(fixOf(id, mended));
    else if (saved > 0) sorted.lessWork.push({ id, reason: `It computes ${count(saved, 'prompt token')} fewer.` });
  }
  const all = traits.size > 0 ? pairs.flatMap(({ head }) => head.replies ?? []).map((each) => `,${each.traits},`) : [];
  const isRare = (trait: string): boolean =>
    all.filter((listed) => listed.includes(`,${trait},`)).length <= COMMON_SHARE * all.length;
  for (const group of groupsOfChanges(sorted.changedBehaviour)) {
    const [first, ...others] = group.map((change) => traits.get(change)!);
    const shared = first!.filter((trait) => others.length > 0 && others.every((each) => each.includes(trait)));
    const telling = [...new Set(shared)].filter(isRare);
    for (const change of group) change.shared = telling;
  }
  return sorted;
}

/** Those with one symptom, the largest group first. */
export function groupsOfChanges(changes: readonly BehaviourChange[]): BehaviourChange[][] {
  const symptoms = new Set(changes.map(({ symptom }) => symptom));
  return [...symptoms]
    .map((shared) => changes.filter(({ symptom }) => symptom === shared))
    .sort((a, b) => b.length - a.length);
}

function fixOf(id: string, mended: string[]): Remark {
  return {
    id,
    reason: `On the base, ${listOf(mended)} differed from the same request alone. The head agrees with that.`,
  };
}

// What may be cut from a plan without making it fail on a correct server too. Trials cannot tell: they see only the
// faulty one. Take the bias away from "the bias has an effect", and the finding is still there.
import { optionOf, withoutNeutralFlags } from '../../backends/llama/options.js';
import { checksOf, requestsOf, serversOf } from '../../core/actions.js';
import { hasCause } from '../../core/cause.js';
import { hashOf } from '../../core/hash.js';
import { isSubject } from '../../core/judged.js';
import type { Check, Plan, Variation } from '../../core/plan.js';
import { contentOf } from '../../plan/edits.js';
import type { FailingTrial } from '../trial.js';

export interface AllowedCuts {
  /** The checks hold on a correct server whatever is asked of it, so any field, input or preparation may go. */
  requests: boolean;
  /** The server's settings and the way that requests are sent may change too. */
  arrangement: boolean;
  /** Prompts and token limits may be cut, as long as all are cut alike. */
  sizes: boolean;
}

const NEUTRAL_SETTINGS = new Set(['threads', 'slots', 'unifiedKv', 'speculation']);

export function allowedCutsOf({ plan, finding }: FailingTrial): AllowedCuts {
  const checks = checksOf(plan);
  // `whole` takes it on trust that the requests are valid, which a cut could undo.
  const trusting = hasCause(finding, 'refused') && checks.some(({ type }) => type === 'whole');
  const requests = !trusting && checks.every((check) => holdsForAnyRequest(check, plan));
  return {
    requests,
    // Drift is a fault only of the arrangement that should be exact; most others drift on every build.
    arrangement: requests && finding.kind !== 'drift',
    sizes:
      requests || checks.every(({ type }) => type === 'equal' || (type === 'different' && finding.kind === 'sampler')),
  };
}

function holdsForAnyRequest(check: Check, plan: Plan): boolean {
  if (check.type === 'alone') return !check.blame && isNeutral(plan, check.vary);
  if (check.type !== 'equal') return ['server', 'whole', 'complete', 'decoys', 'prefill'].includes(check.type);
  // Edits keep equal requests equal.
  const subjects = requestsOf(plan).filter(isSubject);
  const prepared = requestsOf(plan).some(({ route }) => route.endsWith('/lora-adapters'));
  return new Set(subjects.map(contentOf)).size === 1 && serversOf(plan).length === 1 && !prepared;
}

function isNeutral(plan: Plan, { server: { flags, ...server } = {}, fields = {} }: Variation = {}): boolean {
  const shapingOf = (args: string[]): string => hashOf(withoutNeutralFlags(args));
  return (
    serversOf(plan).every((own) => flags === undefined || shapingOf(flags) === shapingOf(own.flags)) &&
    Object.keys(server).every((name) => NEUTRAL_SETTINGS.has(name)) &&
    Object.keys(fields).every((name) => optionOf(name)?.class === 'neutral')
  );
}

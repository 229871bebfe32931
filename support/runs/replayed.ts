import { hasCause } from '../core/cause.js';
import type { Result } from '../core/run.js';
import { inconclusive, type Verdict } from '../core/verdict.js';
import { type Hashes, hasSameOutput } from './compare.js';

/**
 * The outcome of a bundle's plan, held against its record. A plan cannot hold a step's own assertion, and early ones
 * held no pinned call. The same output would fail those again; of other output, nothing is known.
 */
export function asRecorded<Ran extends Hashes & { verdict: Verdict }>(ran: Ran, recorded: Result): Ran {
  const { finding, trials } = recorded;
  const isBeyondPlan = finding && (hasCause(finding, 'own-assertion') || (finding.action === undefined && !trials));
  if (!isBeyondPlan || ran.verdict.status !== 'passed') return ran;
  if (hasSameOutput(ran, recorded)) return { ...ran, verdict: { status: 'failed', finding } };
  const fix = hasCause(finding, 'own-assertion')
    ? "only the step's own assertion can judge it. Run the feature with --steps"
    : 'the bundle does not hold what judged it. Run the command that wrote it again';
  return { ...ran, verdict: inconclusive(`The output has changed, and ${fix}.`) };
}

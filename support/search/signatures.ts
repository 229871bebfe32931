// Tells a hunt's findings apart. Most leaks look alike, so each is named after what it needs and what cures it.
import { optionOf, withoutFlags, withValues } from '../backends/llama/options.js';
import type { CureToTry } from '../backends/target.js';
import { isBareDeath } from '../checkers/survival.js';
import type { Workaround } from '../core/explanation.js';
import type { Finding } from '../core/finding.js';
import { hashOf } from '../core/hash.js';
import type { Plan } from '../core/plan.js';
import { withFields } from '../core/variation.js';
import { mapRequests, mapServers } from '../plan/edits.js';
import { effectOf } from './cures.js';
import { type Attempt, calibrated, type FailingTrial, seek } from './trial.js';

const NAME_WORDS = 6;
const NO_WORKAROUND: Workaround = { serverFlags: [], requestFields: {} };

/**
 * Each of these removes something that the plan asked for. That tells bugs apart, but it is no cure that a user could
 * apply.
 */
const WITHOUT: Record<string, (plan: Plan) => Plan> = {
  speculation: (plan) =>
    mapServers(plan, ({ speculation: _gone, ...server }) => ({
      ...server,
      flags: withoutFlags(server.flags, '--spec-type', '--spec-default'),
    })),
  adapters: (plan) =>
    mapRequests(
      mapServers(plan, ({ adapters: _gone, ...server }) => server),
      (request) => withFields(request, { lora: null }),
    ),
  choices: (plan) => mapRequests(plan, (request) => withFields(request, { n_cmpl: null, n: null })),
  'shaping flags': (plan) =>
    mapServers(plan, (server) => ({
      ...server,
      flags: withValues(server.flags)
        .filter(([flag]) => optionOf(flag!)?.class !== 'shaping')
        .flat(),
    })),
};

export interface BugSignature {
  /** The same for one bug in any plan, as far as these show, so that a known list can hold it. */
  name: string;
  needs: string[];
  cure?: Workaround | undefined;
}

/** Two bugs with the same symptom, needs and cure are taken for one. */
export async function signatureOf(
  seen: FailingTrial,
  candidates: CureToTry[],
  attempt: Attempt,
): Promise<BugSignature> {
  const { finding, plan } = seen;
  const quick = calibrated(attempt, finding);
  // A crash's last words name it. Anything would seem to cure a finding that does not come again.
  if ((finding.kind === 'crash' && !isBareDeath(finding)) || !(await seek(quick, plan, finding)))
    return bareSignatureOf(finding);

  const needs: string[] = [];
  for (const [need, without] of Object.entries(WITHOUT)) {
    const other = { ...seen, plan: without(plan) };
    if (hashOf(other.plan) !== hashOf(plan) && (await effectOf(quick, other, NO_WORKAROUND, 1)) === 'cures')
      needs.push(need);
  }
  const cure = await narrowestCure(seen, candidates, quick);
  const given = cure && [
    ...cure.serverFlags,
    ...Object.entries(cure.requestFields)
      .flat()
      .map((part) => JSON.stringify(part)),
  ];
  const words = [
    ...wordsOf(finding),
    ...(needs.length > 0 ? ['needs', ...needs] : []),
    ...(given ? ['cured by', ...given] : []),
  ];
  return {
    name: words
      .join(' ')
      .match(/[a-z\d]+/g)!
      .join('-'),
    needs,
    cure,
  };
}

/** A signature from the finding alone, with no further trials. */
export function bareSignatureOf(finding: Finding): BugSignature {
  return { name: wordsOf(finding).join('-'), needs: [] };
}

/** Turning off the prompt cache cures nearly everything, and so says little. The table has the broadest first. */
async function narrowestCure(
  seen: FailingTrial,
  candidates: CureToTry[],
  attempt: Attempt,
): Promise<Workaround | undefined> {
  const [narrow, broad] = [false, true].map((wanted) => candidates.filter(({ cautious }) => cautious === wanted));
  for (const { spellings } of [...narrow!, ...broad!.toReversed()]) {
    for (const workaround of spellings) {
      const effect = await effectOf(attempt, seen, workaround, 1);
      if (effect === 'cures') return spellings[0];
      if (effect !== 'untestable') break;
    }
  }
  return undefined;
}

function wordsOf({ kind, cause }: Finding): string[] {
  const words = cause.toLowerCase().match(/[a-z]+/g) ?? [];
  // The words of two crashes can agree, so a hash of the whole cause keeps their names apart.
  return [kind, ...words.slice(0, NAME_WORDS), ...(kind === 'crash' ? [hashOf(cause).slice(0, 4)] : [])];
}

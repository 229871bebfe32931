// What a wave cannot show once it has raced where the plan asks for the gate.
import type { Traits } from '../core/backend.js';
import type { Observed, Wave } from '../core/history.js';
import { GATE } from '../core/run.js';
import { combined, findingsOf, inconclusive, type Verdict } from '../core/verdict.js';
import { failureOf } from './delivery.js';

export function arrivalVerdicts(wave: readonly Observed[]): Verdict[] {
  const unpaced = pacerMishap(wave.filter((observed) => !observed.wave));
  if (unpaced !== undefined) return [inconclusive(unpaced)];
  const late = wave.some((observed) => observed.request.arrivesAt !== undefined && observed.wave?.start === 'race');
  return late
    ? [inconclusive('A late arrival needs the starting gate. Without it, the request was sent with the rest.')]
    : [];
}

/** Why a late arrival did not wait for its step, if a request that should have held its slot failed. */
export function pacerMishap(pacers: readonly Pick<Observed, 'refusal' | 'reply'>[]): string | undefined {
  const broken = pacers.find(({ refusal, reply }) => refusal ?? reply.cut);
  return broken && `A request that was to hold a slot for a late arrival ${failureOf(broken)}.`;
}

/**
 * A race groups requests into other batches than the gate does, and that alone makes a correct server drift. A server
 * that never has a gate is another matter: its drift under load is what its owner wants to know.
 */
export function withoutRacedDrift(verdict: Verdict, waves: readonly Wave[], { can }: Traits): Verdict {
  if (verdict.status !== 'failed' || !can.gate || waves.every(({ gateLoss }) => gateLoss === undefined)) return verdict;
  return combined(
    findingsOf(verdict).map((finding): Verdict => {
      if (finding.kind !== 'drift') return { status: 'failed', finding };
      const said = [finding.summary, ...finding.details.slice(0, 1)].join(' ');
      return inconclusive(`It drifted in a race, and might not have with the starting gate. ${said}`);
    }),
  );
}

/**
 * On a system with no gate, running again would prove no more. So a scenario that a race leaves inconclusive becomes
 * unsupported.
 */
export function onGatelessSystem(verdict: Verdict): Verdict {
  if (verdict.status !== 'inconclusive') return verdict;
  return { status: 'unsupported', reason: `It needs ${GATE}. ${verdict.reason}`, missing: GATE };
}

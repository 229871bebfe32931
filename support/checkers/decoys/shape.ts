// Whether two passes over a plan made batches of the same shapes. It takes the server's word for its counts.
import { hashOf } from '../../core/hash.js';
import type { Observed } from '../../core/history.js';

const COUNTS = {
  promptTokens: 'prompt tokens',
  cachedTokens: 'cached tokens',
  generated: 'generated tokens',
  drafts: 'drafted tokens',
  acceptedDrafts: 'accepted drafts',
  slot: 'as its slot',
} as const;

/** Why no second pass can be relied on to match this one. */
export function timingIn(pass: Observed[]): string | undefined {
  if (pass.some(({ wave }) => wave?.start === 'race')) return 'a wave raced';
  if (pass.some(({ request }) => request.follows)) return 'a request waited for a reply, and the timing of that varies';
  if (pass.some(({ reply }) => reply.cut === 'cancelled'))
    return 'a request was cancelled, and the timing of that varies';
  return pass.some(mayBeDropped)
    ? 'a request for several answers was refused, and the timing of that varies'
    : undefined;
}

/**
 * Once one of a request's tasks is refused, the server cancels the others, whenever its HTTP thread gets to it. They
 * may or may not have had a slot by then, so a schedule without them says nothing of the next run's.
 */
function mayBeDropped({ refusal, asked, wave }: Observed): boolean {
  return refusal !== undefined && (asked.answers ?? 1) > 1 && wave?.start === 'gate';
}

/**
 * The first thing that differs. What the victim generates is left out, since a leak may change that; and if it does,
 * so may the rest of the victim's wave.
 */
export function shapeDifference(one: Observed[], other: Observed[], victim: number): string | undefined {
  if (one.length !== other.length) return 'not every request was sent';
  const outputOf = (pass: Observed[]): string =>
    hashOf(pass[victim]!.answers.map(({ generated, drafts, acceptedDrafts }) => [generated, drafts, acceptedDrafts]));
  const unsettled = outputOf(one) === outputOf(other) ? undefined : one[victim]!.wave;
  for (const [place, a] of one.entries()) {
    const b = other[place]!;
    if (a.refusal?.status !== b.refusal?.status || a.answers.length !== b.answers.length)
      return `${a.label} was answered in only one of them`;
    if (a.wave !== unsettled && hashOf(a.wave?.spans ?? []) !== hashOf(b.wave?.spans ?? []))
      return `the wave of ${a.label} shared its decodes otherwise`;
    for (const [part, name] of Object.entries(COUNTS) as [keyof typeof COUNTS, string][]) {
      if (place === victim && ['generated', 'drafts', 'acceptedDrafts'].includes(part)) continue;
      const counts = a.answers.map((answer, index) => [answer[part], b.answers[index]![part]]);
      const [x, y] = counts.find(([x, y]) => x !== undefined && y !== undefined && x !== y) ?? [];
      if (x !== undefined) return `${a.label} had ${x} ${name} in one, and ${y} in the other`;
    }
  }
  return undefined;
}

/**
 * Whether drafts may have given two passes other batches, before the victim first differs, which may be at once. Their
 * lengths follow from content, n-gram drafts come from other requests' too, and equal totals do not show equal batches.
 */
export function draftsBefore(passes: Observed[][], victim: number, atOnce: boolean): boolean {
  return passes.some((pass) =>
    pass.some(({ answers }, place) => (place !== victim || !atOnce) && answers.some(({ drafts }) => drafts)),
  );
}

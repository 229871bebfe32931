// Whether the requests ran as the scenario arranged them.
import type { Observed, Wave } from '../core/history.js';
import { inconclusive, passed, type Verdict } from '../core/verdict.js';
import { count } from '../core/wording.js';
import { type Case, hasOutput } from './checker.js';

/** Asked of every comparison: the slots are those asked for, and requests sent at once ran at once. */
export function arrangementVerdicts({ all, backend }: Pick<Case, 'all' | 'backend'>): Verdict[] {
  const verdicts: Verdict[] = [];
  for (const { slots, slotsAsked } of new Set(all.map(({ launch }) => launch))) {
    if (slots === undefined || slotsAsked === undefined || slots === slotsAsked) continue;
    verdicts.push(inconclusive(`The scenario asks for ${count(slotsAsked, 'slot')}, and the server started ${slots}.`));
  }
  for (const wave of new Set(all.map((observed) => observed.wave))) {
    if (!wave || !owesOverlap(wave, all)) continue;
    const reason = all.some(({ launch }) => launch.slots === undefined)
      ? MAYBE_ONE_SLOT
      : `${NO_OVERLAP} Ask for more tokens, and leave ${backend.words.slot} free.`;
    verdicts.push(wave.overlap === undefined ? inconclusive(reason) : passed(wave.overlap));
  }
  return verdicts;
}

const NO_OVERLAP = 'The requests were sent at once, and nothing shows that they ran at once.';
const MAYBE_ONE_SLOT =
  'Nothing differed, but nothing shows that the requests ran at once: the server may take them one at a time.';

function owesOverlap(wave: Wave, all: readonly Observed[]): boolean {
  const taken = all.filter(
    (observed) => observed.wave === wave && !observed.refusal && observed.answers.some(hasOutput),
  );
  // Where the server does not say how many slots it has, the scenario's count says whether overlap is its subject.
  return wave.start !== 'serial' && taken.length > 1 && (taken[0]?.launch.slots ?? taken[0]?.server.slots ?? 1) > 1;
}

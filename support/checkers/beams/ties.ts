// Whether a search could have given other beams, had its near-ties gone the other way. It tries only so many ways.
import type { Beam } from '../../core/plan.js';
import { MOST_TIE_ATTEMPTS } from '../thresholds.js';
import { type BeamRules, divisorOf, type Doubt, searchBeams, type Searching } from './search.js';

/** Returns the beams with the `wanted` tokens, as this server scores them, if some way leads to them. */
export function* beamsThroughTies(rules: BeamRules, wanted: number[][], window: number): Searching<Beam[] | undefined> {
  const waiting = [{ reversed: [] as string[], progress: 0, gap: 0 }];
  const seen = new Set<string>();
  for (let attempt = 0; attempt < MOST_TIE_ATTEMPTS && waiting.length > 0; attempt++) {
    const { reversed } = waiting.shift()!;
    const doubt: Doubt = { window, reversed: new Set(reversed), ties: new Map() };
    const { finished, progress } = yield* whileAlive(searchBeams(rules, doubt), wanted);
    const found = finished && atTheHead(finished, wanted, rules, window);
    if (found) return found;
    for (const [tie, gap] of doubt.ties) {
      const next = [...new Set([...reversed, tie])].sort();
      if (!seen.has(String(next))) waiting.push({ reversed: next, progress, gap });
      seen.add(String(next));
    }
    waiting.sort((a, b) => b.progress - a.progress || a.reversed.length - b.reversed.length || a.gap - b.gap);
  }
  return undefined;
}

/** Servers differ on whether a beam's tokens include its end token, so `wanted` may lack that. */
export function isBeam({ tokens }: Beam, wanted: number[], { endTokens }: BeamRules): boolean {
  return String(tokens) === String(wanted) || endTokens.some((end) => String(tokens) === String([...wanted, end]));
}

/** Gives a search up as soon as it has dropped the start of a wanted beam. */
function* whileAlive(
  search: Searching<Beam[]>,
  wanted: number[][],
): Searching<{ finished?: Beam[]; progress: number }> {
  const longest = Math.max(...wanted.map(({ length }) => length));
  let step = search.next();
  let length = 0;
  for (; !step.done; length++) {
    const live = new Set(step.value.map(String));
    const dropped = wanted.some((tokens) => tokens.length > length && !live.has(String(tokens.slice(0, length))));
    if (dropped) return { progress: length };
    step = search.next(yield step.value);
  }
  return { finished: step.value, progress: Math.min(length, longest) };
}

/** Each wanted beam must have finished, with a score that ties with the one at its place. */
function atTheHead(finished: Beam[], wanted: number[][], rules: BeamRules, window: number): Beam[] | undefined {
  if (wanted.length !== Math.min(rules.returned, finished.length)) return undefined;
  const found: Beam[] = [];
  for (const [place, tokens] of wanted.entries()) {
    const beam = finished.find((each) => !found.includes(each) && isBeam(each, tokens, rules));
    if (!beam || Math.abs(beam.score - finished[place]!.score) * divisorOf(beam.tokens, rules) > window)
      return undefined;
    found.push(beam);
  }
  return found;
}

// Whether the beams of a search are those that they should be. It sees only the listed candidates of each live beam.
import type { Answer, Observed } from '../../core/history.js';
import type { Beam } from '../../core/plan.js';
import { failed, passed, type Verdict, worstOf } from '../../core/verdict.js';
import { count, figure, shorten } from '../../core/wording.js';
import type { Item } from '../checker.js';
import { measure } from '../difference.js';
import { SCORE_SLACK } from '../thresholds.js';
import type { Tolerance } from '../tolerance.js';
import { type BeamRules, divisorOf, type Searching } from './search.js';
import { beamsThroughTies, isBeam } from './ties.js';

/** A search that has run, with what the server said of each beam, by its tokens. */
export interface Searched {
  rules: BeamRules;
  beams: Beam[];
  steps: Map<string, Item>;
  exchanges: Observed[];
}

export interface Expectation {
  /** Such as "the table". */
  source: string;
  beams: { tokens: number[]; score?: number }[];
}

/** With no tolerance it asks for nothing more, and allows for no tie. */
export function* checkBeams(searched: Searched, expected: Expectation, tolerance?: Tolerance): Searching<Verdict> {
  const { rules } = searched;
  const wanted = expected.beams.map(({ tokens }) => tokens);
  // Only a table has scores, and a table states its end tokens.
  const fits = (beam: Beam, place: number): boolean =>
    expected.beams[place]?.score === undefined
      ? wanted[place] !== undefined && isBeam(beam, wanted[place], rules)
      : String(beam.tokens) === String(wanted[place]);
  const same = searched.beams.length === wanted.length && searched.beams.every(fits);
  const beams = same ? searched.beams : tolerance && (yield* beamsThroughTies(rules, wanted, tolerance.size));
  if (!beams?.every(fits)) return otherBeams(searched, expected, fits, tolerance);
  const ties = same ? '' : ', once near-ties go the other way';
  const ended = beams.filter(({ tokens }) => rules.endTokens.includes(tokens.at(-1)!)).length;
  return worstOf([
    passed(`The search and ${expected.source} agree on ${count(beams.length, 'beam')}${ties}; ${ended} ended.`),
    ...beams.flatMap((beam, place) => otherScore(beam, place, rules, expected, tolerance) ?? []),
  ]);
}

/** The beam to which two searches give the most different probabilities. */
export function widestGap(a: Searched, b: Searched): { item: Item; tokens: string; gap: number } {
  const gaps = [...a.steps].flatMap(([tokens, item]) => {
    const twin = String(a.rules.prompt) === String(b.rules.prompt) ? b.steps.get(tokens) : undefined;
    return twin ? [{ item, tokens, gap: measure(listOf(item.answer), listOf(twin.answer)).largest }] : [];
  });
  const none = { item: a.steps.get('')!, tokens: '', gap: 0 };
  return gaps.reduce((widest, each) => (each.gap > widest.gap ? each : widest), none);
}

/** Where no probability differs by more than drift, the same rules can part only at a near-tie. */
export function checkSameBeams(first: Searched, other: Searched, number: number, tolerance: Tolerance): Verdict {
  const { tokens, gap } = widestGap(first, other);
  if (gap > tolerance.size) {
    return failed('state', 'leak', `Beam search ${number} got other probabilities than the first.`, {
      details: [
        `After ${tokens === '' ? 'the prompt' : `the tokens ${shown(tokens.split(','))}`} they differ by ${figure(gap)}.`,
        `Float rounding explains up to ${bound(tolerance)}: a cache or a neighbour leaked in.`,
      ],
    });
  }
  const shared = Math.min(first.beams.length, other.beams.length);
  const fits = (beam: Beam, place: number): boolean =>
    place >= shared || String(beam.tokens) === String(first.beams[place]!.tokens);
  const drift = gap === 0 ? 'bit for bit' : `with drift up to ${figure(gap)}`;
  if (other.beams.every(fits))
    return passed(`Search ${number} and the first agree on ${count(shared, 'beam')}, ${drift}.`);
  const [ours, theirs] = [first, other].map(({ rules }) => JSON.stringify({ ...rules, returned: 0, cache: 0 }));
  if (ours === theirs) return passed(`Search ${number} parts from the first at a near-tie, ${drift}.`);
  return otherBeams(other, { source: 'the first search', beams: first.beams }, fits);
}

function otherBeams(
  { beams }: Searched,
  { source, beams: expected }: Expectation,
  fits: (beam: Beam, place: number) => boolean,
  tolerance?: Tolerance,
): Verdict {
  const parting = beams.findIndex((beam, place) => !fits(beam, place));
  const place = parting < 0 ? beams.length : parting;
  const side = (beam?: Expectation['beams'][number]): string =>
    beam
      ? `${shown(beam.tokens)}${beam.score === undefined ? '' : `, score ${beam.score.toFixed(4)}`}`
      : 'no such beam';
  return failed('state', 'other-beams', `The search and ${source} differ at beam ${place + 1}.`, {
    details: [
      `From ${source}: ${side(expected[place])}.`,
      `From the search: ${side(beams[place])}.`,
      ...(tolerance ? [`No near-tie within ${bound(tolerance)} was found to explain it.`] : []),
    ],
  });
}

function otherScore(
  { tokens, score }: Beam,
  place: number,
  rules: BeamRules,
  { source, beams }: Expectation,
  tolerance?: Tolerance,
): Verdict | undefined {
  const due = beams[place]!.score ?? score;
  if (Math.abs(score - due) <= SCORE_SLACK * Math.max(1, Math.abs(due))) return undefined;
  const gap = (Math.abs(score - due) * divisorOf(tokens, rules)) / tokens.length;
  const summary = `Beam ${place + 1} scores ${score.toFixed(4)}, against ${due.toFixed(4)} in ${source}.`;
  const details = [
    `The tokens are the same, and their logprobs differ by ${figure(gap)} on average.`,
    ...(tolerance ? [`Float rounding explains up to ${bound(tolerance)}.`] : []),
  ];
  return failed(gap <= (tolerance?.size ?? 0) ? 'drift' : 'state', 'other-score', summary, { details });
}

/** The token that was forced is no part of the search, and may be too unlikely to have a steady logprob. */
function listOf({ steps }: Answer): Answer {
  return { index: 0, text: '', steps: [{ text: '', logprob: -1, top: steps[0]!.top }] };
}

function shown(tokens: (number | string)[]): string {
  return shorten(tokens.join(' '), 300);
}

function bound({ size, basis }: Tolerance): string {
  return `${figure(size)} (${basis})`;
}

// Whether drift can have changed a token. It needs probabilities from one side only, since speculation gives none.
// It cannot measure a sampler that hides its draws, or see a fault that happens to choose a near rival.
import type { Intent } from '../../core/backend.js';
import type { Answer, Candidate, GeneratedToken } from '../../core/history.js';
import { withSettings } from '../../core/variation.js';
import { figure } from '../../core/wording.js';
import { sameToken, type Unit } from '../characters.js';
import type { Checker, Terms } from '../checker.js';
import { measure } from '../difference.js';
import type { Interval } from '../draw-intervals.js';
import type { Again, Pair } from '../pairs.js';
import { attempt, referenceFor } from '../reference.js';
import { FLOOR, LEAST_TEMPERATURE, LESSER_SHARES, SPAN_PER_GAP } from '../thresholds.js';
import { toleranceFor } from '../tolerance.js';
import { distanceBetween, drawAt, oddsFrom, shareOf, slippedDraws } from './draw.js';
import { Fork } from './fork.js';
import { forkAmongCharacters } from './unlisted.js';

export interface Closeness {
  close: boolean;
  /** In logprob between two greedy choices, or from a draw to the boundary. At least so much, if it is not close. */
  margin?: number;
  account: string;
}

/** Judges a fork, given how far drift can move the odds of two tokens. */
type Judge = (drift: number) => Checker<Closeness | undefined>;

/** Undefined where it cannot be measured. */
export function* closenessAt(given: Pair, again: Again, terms: Terms): Checker<Closeness | undefined> {
  const call = yield* listedCloseness(given, again, terms);
  const judge = call ? undefined : yield* unlistedJudge(given);
  return judge ? yield* closenessBy(judge, given, terms) : call;
}

function* listedCloseness(given: Pair, again: Again, terms: Terms): Checker<Closeness | undefined> {
  const pair = Fork.of(given) ? given : yield* again('probabilities');
  const fork = pair && Fork.of(pair);
  if (!fork) return undefined;
  const sides = new Sides(pair, fork, again);
  const judge = yield* pair.expected.observed.asked.sampled ? sampledJudge(sides) : greedyJudge(sides);
  return judge && (yield* closenessBy(judge, pair, terms));
}

function* closenessBy(judge: Judge, pair: Pair, terms: Terms): Checker<Closeness | undefined> {
  const { compared, gaps } = measure(pair.expected.answer, pair.actual.answer);
  const seen = compared && !pair.expected.answer.afterSampling ? SPAN_PER_GAP * gaps.at(-1)! : undefined;
  const least = Math.max(seen ?? 0, seen === undefined ? (terms.tolerance ?? FLOOR.logprob) : FLOOR.logprob);
  const first = yield* judge(least);
  if (first?.close || seen !== undefined) return first;
  // Nothing shows the drift at this token, so control runs say how large it can be.
  const { size } = yield* toleranceFor(pair.expected, Infinity, terms);
  return size > least ? yield* judge(size) : first;
}

interface ForkEntry {
  answer: Answer;
  step: GeneratedToken;
  rival: Unit;
}

class Sides {
  constructor(
    readonly pair: Pair,
    readonly fork: Fork,
    readonly again: Again,
  ) {}

  /** The candidates at the fork: from the replies at hand, from a second pass, or from a lone request. */
  *entry(intent: 'probabilities' | 'sampled probabilities'): Checker<ForkEntry | undefined> {
    const among = (...answers: (Answer | undefined)[]): ForkEntry | undefined =>
      answers.flatMap((answer) => {
        const found = answer && this.fork.entryOf(answer);
        return found && (answer.afterSampling === true) === (intent !== 'probabilities') ? { answer, ...found } : [];
      })[0];
    const ofPair = (pair?: Pair): ForkEntry | undefined => among(pair?.expected.answer, pair?.actual.answer);
    const own = intent === 'probabilities' || this.pair.expected.observed.asked.draws === 'listed';
    return (
      (own ? ofPair(this.pair) : undefined) ?? ofPair(yield* this.again(intent)) ?? among(yield* this.alone(intent))
    );
  }

  *alone(intent: Intent): Checker<Answer | undefined> {
    const { observed, answer } = this.pair.expected;
    const subject = { server: withSettings(observed.server, { speculation: null }), request: observed.request };
    return (yield* attempt(referenceFor(subject, {}, [intent])))?.answers[observed.answers.indexOf(answer)];
  }
}

/**
 * The model's own probabilities show no penalty, bias or default of the server's. So unless they show a near tie, the
 * expected side is asked again with the other token's score raised by as much as drift could raise it.
 */
function* greedyJudge(sides: Sides): Checker<Judge> {
  const { pair, fork, again } = sides;
  const { shiftsLogits, ranked } = pair.expected.observed.asked;
  const entry = shiftsLogits ? undefined : yield* sides.entry('probabilities');
  const rival = entry?.step.top.find((candidate) => sameToken(candidate, entry.rival));
  const lead =
    entry &&
    (rival ? Math.abs(entry.step.logprob - rival.logprob) : entry.step.logprob - entry.step.top.at(-1)!.logprob);
  const favour = fork.choices[1].id;
  function* choiceWith(by: number): Checker<number | undefined> {
    const nudged = favour === undefined ? undefined : yield* again({ favour, by });
    return nudged && fork.choiceOf(nudged.expected.answer);
  }
  return function* (drift) {
    const apart = (amount: string): string => distanceInWords(amount, drift);
    if (rival && lead! <= drift) return { close: true, margin: lead, account: apart(figure(lead!)) };
    if (!ranked) return undefined;
    const choice = yield* choiceWith(drift);
    if (choice === 1) return { close: true, account: apart(`at most ${figure(drift)}`) };
    // A server that someone else started may have penalties of its own.
    if (lead !== undefined && lead > drift && (choice === 0 || !pair.expected.observed.launch.shared))
      return { close: false, margin: lead, account: apart(`${rival ? '' : 'at least '}${figure(lead)}`) };
    if (choice === 0) return { close: false, margin: drift, account: apart(`more than ${figure(drift)}`) };
    // The full bias changed an earlier token, so the answer never reached the fork. A smaller one may change only this
    // token.
    for (const by of LESSER_SHARES.map((share) => share * drift)) {
      const lesser = yield* choiceWith(by);
      if (lesser === 1) return { close: true, account: apart(`at most ${figure(by)}`) };
      if (lesser === 0) break;
    }
    return undefined;
  };
}

function* sampledJudge(sides: Sides): Checker<Judge | undefined> {
  const { pair, fork } = sides;
  const { ranked, seeded, shiftsLogits, temperature } = pair.expected.observed.asked;
  const entry = ranked && seeded ? yield* sides.entry('sampled probabilities') : undefined;
  const even = entry && (yield* sides.alone('even draws'));
  const draw = entry && drawAt(entry.answer, fork.place, even);
  if (!draw) return undefined;
  const scale = Math.max(temperature, LEAST_TEMPERATURE);
  const kept = entry.step.top;
  const raw = [pair.expected, pair.actual].find(({ answer }) => !answer.afterSampling && fork.entryOf(answer));
  const model = shiftsLogits || !raw ? [] : raw.answer.steps[fork.place]!.top;
  const tempered = (each: Candidate): Candidate => ({
    ...each,
    logprob: kept[0]!.logprob + (each.logprob - model[0]!.logprob) / scale,
  });
  const odds = { kept, dropped: model.slice(kept.length).map(tempered) };
  const margin = distanceBetween(draw, shareOf(entry.rival, odds, 0));
  // oxlint-disable-next-line require-yield -- it has all it needs, and must still be a Judge
  return function* (drift) {
    const share = shareOf(entry.rival, odds, drift / scale);
    const givesRival = (each: Interval): boolean => distanceBetween(each, share) === 0;
    const close = givesRival(draw);
    if (!close && slippedDraws(entry.answer, fork.place, even, drift / scale).some(givesRival))
      return {
        close: true,
        account:
          'This server skips a random number where only one token is possible. Rounding can change where it does, and the neighbouring number gives the other token',
      };
    const away = margin > 0 ? `at least ${figure(margin)} away` : `within ${figure(draw.high - draw.low)}`;
    const account = `The random number fell ${close ? 'near' : 'far from'} the line between the two tokens (${away})`;
    return { close, margin, account };
  };
}

/**
 * Where a character spans several tokens, the reply has no entry for some of them. A control run then gives the model's
 * probabilities at the fork.
 */
function* unlistedJudge(pair: Pair): Checker<Judge | undefined> {
  const { asked } = pair.expected.observed;
  const isMeasurable = asked.ranked && !asked.shiftsLogits && (asked.seeded || !asked.sampled);
  const fork = isMeasurable ? yield* forkAmongCharacters(pair) : undefined;
  const listed = fork?.choices.map((choice) => fork.top.find((each) => sameToken(each, choice)));
  if (!fork || !listed?.[0]) return undefined;
  const lead = Math.abs(listed[0].logprob - (listed[1] ?? fork.top.at(-1)!).logprob);
  const [odds, scale] = [oddsFrom(fork.top, asked), Math.max(asked.temperature, LEAST_TEMPERATURE)];
  // oxlint-disable-next-line require-yield -- it has all it needs, and must still be a Judge
  return function* (drift) {
    if (!asked.sampled) return { close: lead <= drift, margin: lead, account: distanceInWords(figure(lead), drift) };
    const apartWith = (move: number): number =>
      distanceBetween(shareOf(fork.choices[0], odds, move), shareOf(fork.choices[1], odds, move));
    const close = apartWith(drift / scale) === 0;
    const account = `Rounding moves logprobs by up to ${figure(drift)}, which ${close ? 'lets' : 'does not let'} one random number give either token`;
    return { close, margin: apartWith(0), account };
  };
}

function distanceInWords(amount: string, drift: number): string {
  return `The two tokens lay ${amount} apart in logprob, and rounding moves that by up to ${figure(drift)}`;
}

// How surely a text that held would hold in other traffic. It knows only the drift that the rounds happened to show.
import type { Answer, Observed } from '../../core/history.js';
import type { TokenMargin } from '../../core/own-requests.js';
import { hidesTokens } from '../characters.js';
import type { Checker } from '../checker.js';
import { oddsFrom } from '../close-call/draw.js';
import { closest, greedyMargins, sampledMargins } from '../close-call/margins.js';
import { candidatesAfter, idsOf, listedIn, type PlacedToken, spelledOut } from '../close-call/unlisted.js';
import { attempt, referenceFor } from '../reference.js';
import { BOUND_CONFIDENCE, LUCKY_SHARE } from '../thresholds.js';
import type { Tally } from './tally.js';

export interface Fragility {
  /**
   * `firm`: no bit moved, or every token's margin is larger than the drift. `unseen`: no probabilities came back.
   * `unmeasured`: logprobs moved, and the smallest margin is not known. `fragile`: they moved by more than the smallest
   * margin, or one token used up much of its own.
   */
  is: 'firm' | 'unseen' | 'unmeasured' | 'fragile';
  call?: TokenMargin;
  drift?: number;
  /** How far that token's lead moved, where that is what makes the request fragile. */
  sway?: number;
}

export function fragilityOf(tally: Tally): Fragility {
  const { margins, drift, sways, gauge } = tally;
  if (gauge?.drift !== undefined) return fragilityByGauge(tally, gauge);
  if (tally.isVector) return { is: 'firm', drift };
  const call = closest(margins);
  if (!drift) return { is: drift === 0 ? 'firm' : 'unseen', call, drift };
  if (call && call.margin <= drift) return { is: 'fragile', call, drift };
  const lucky = closest(margins.filter(({ margin, position }) => LUCKY_SHARE * margin < (sways[position] ?? 0)));
  if (lucky) return { is: 'fragile', call: lucky, drift, sway: sways[lucky.position] };
  return { is: call && !call.rough ? 'firm' : 'unmeasured', call, drift };
}

/** If the gauge had another prompt or text than the request, it shows only whether the server's rounding varies. */
function fragilityByGauge({ first }: Tally, gauge: Tally): Fragility {
  const fragility = fragilityOf(gauge);
  const [own, its] = [first!, gauge.first!].map(({ observed }) => observed.answers[0]!) as [Answer, Answer];
  if (own.text === its.text && own.promptTokens === its.promptTokens)
    return gauge.holds ? fragility : { ...fragility, is: 'fragile' };
  return { is: gauge.holds && fragility.drift === 0 ? 'firm' : 'unmeasured', drift: fragility.drift };
}

/** Whether a text that held is shown to be safe from other traffic. */
export function doubtAbout(tally: Tally): 'none' | 'some' | 'blind' {
  const { is } = fragilityOf(tally);
  return is === 'firm' ? 'none' : is === 'unseen' ? 'blind' : 'some';
}

/** A text that changes more often than this would hardly have held in so many calls. */
export function boundAfter(calls: number): number {
  return 1 - (1 - BOUND_CONFIDENCE) ** (1 / calls);
}

/** How close each token of an answer was. `drawsOf` gives the sampler's random numbers. Empty where that cannot be measured. */
export function* callsIn(observed: Observed, drawsOf: (amount: number) => number[]): Checker<TokenMargin[]> {
  const { asked, answers } = observed;
  const margins: TokenMargin[] = [];
  if (!asked.sampled) {
    for (const answer of answers)
      if (!answer.afterSampling) margins.push(...(yield* greedyMarginsIn(answer, observed)));
    return margins;
  }
  // Each further choice has a seed of its own.
  if (!asked.ranked || !asked.seeded || answers.length !== 1) return [];
  const control = yield* attempt(referenceFor(observed, {}, ['sampled probabilities', 'unstreamed']));
  const [drawn] = control?.answers ?? [];
  if (!drawn?.afterSampling || drawn.text !== answers[0]!.text) return [];
  const tokens = hidesTokens(drawn) ? yield* spelledOut(drawn, control!) : listedIn(drawn);
  if (!tokens || (asked.shiftsLogits && tokens.some(({ hidden }) => hidden))) return [];
  const asDrawn = ({ step, ...rest }: PlacedToken): PlacedToken => ({
    ...rest,
    step: rest.hidden ? { ...step, top: oddsFrom(step.top, asked).kept } : step,
  });
  return sampledMargins(tokens.map(asDrawn), drawsOf(tokens.length), asked.temperature);
}

function* greedyMarginsIn(answer: Answer, observed: Observed): Checker<TokenMargin[]> {
  const { steps, finish, generated } = answer;
  if (steps.length === 0) return [];
  const spelt = yield* spelledOut(answer, observed);
  const tokens = spelt ?? listedIn(answer);
  // The token that ended it may have no entry either.
  const endsUnlisted = spelt && finish !== 'limit' && tokens.length !== generated && steps.at(-1)!.text !== '';
  const top = endsUnlisted ? yield* candidatesAfter(idsOf(tokens), answer, observed) : [];
  const ending = top.slice(0, 1).map((best) => ({ step: { ...best, top }, position: steps.length }));
  const margins = greedyMargins([...tokens, ...ending]);
  const isRough = observed.asked.shiftsLogits || (!spelt && hidesTokens(answer));
  return isRough ? margins.map((call) => ({ ...call, rough: true })) : margins;
}

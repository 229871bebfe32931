// How surely a text that held would hold in other traffic. It knows only the drift that the rounds happened to show.
import type { Answer, Observed } from '../../core/history.js';
import type { Call } from '../../core/survey.js';
import { hidesTokens } from '../characters.js';
import type { Checker } from '../checker.js';
import { oddsFrom } from '../close-call/draw.js';
import { closest, greedyCalls, sampledCalls } from '../close-call/margins.js';
import { candidatesAfter, idsOf, listedIn, type Placed, spelledOut } from '../close-call/unlisted.js';
import { attempt, referenceFor } from '../reference.js';
import { BOUND_CONFIDENCE, LUCKY_SHARE } from '../thresholds.js';
import type { Tally } from './tally.js';

export interface Grip {
  /**
   * `firm`: no bit moved, or every call lies beyond the drift. `unseen`: no probabilities came back. `unmeasured`: they
   * moved, and the closest call is not known. `fragile`: they moved by more than that call, or its own token's lead did
   * much of the way.
   */
  is: 'firm' | 'unseen' | 'unmeasured' | 'fragile';
  call?: Call;
  drift?: number;
  /** How far the lead at that call moved, where that is what makes it fragile. */
  sway?: number;
}

export function gripOf(tally: Tally): Grip {
  const { calls, drift, sways, gauge } = tally;
  if (gauge?.drift !== undefined) return gaugedGrip(tally, gauge);
  if (tally.isVector) return { is: 'firm', drift };
  const call = closest(calls);
  if (!drift) return { is: drift === 0 ? 'firm' : 'unseen', call, drift };
  if (call && call.margin <= drift) return { is: 'fragile', call, drift };
  const lucky = closest(calls.filter(({ margin, position }) => LUCKY_SHARE * margin < (sways[position] ?? 0)));
  if (lucky) return { is: 'fragile', call: lucky, drift, sway: sways[lucky.position] };
  return { is: call && !call.rough ? 'firm' : 'unmeasured', call, drift };
}

/** A gauge that had another prompt or text shows only whether the server's arithmetic moves. */
function gaugedGrip({ first }: Tally, gauge: Tally): Grip {
  const grip = gripOf(gauge);
  const [own, its] = [first!, gauge.first!].map(({ observed }) => observed.answers[0]!) as [Answer, Answer];
  if (own.text === its.text && own.promptTokens === its.promptTokens)
    return gauge.holds ? grip : { ...grip, is: 'fragile' };
  return { is: gauge.holds && grip.drift === 0 ? 'firm' : 'unmeasured', drift: grip.drift };
}

/** Of a text that holds: whether anything shows that other traffic could not change it. */
export function doubtAbout(tally: Tally): 'none' | 'some' | 'blind' {
  const { is } = gripOf(tally);
  return is === 'firm' ? 'none' : is === 'unseen' ? 'blind' : 'some';
}

/** A text that changes more often than this would hardly have held in so many calls. */
export function boundAfter(calls: number): number {
  return 1 - (1 - BOUND_CONFIDENCE) ** (1 / calls);
}

/** How close each token of an answer was. `drawsOf` gives the sampler's random numbers. Empty where that cannot be measured. */
export function* callsIn(observed: Observed, drawsOf: (amount: number) => number[]): Checker<Call[]> {
  const { asked, answers } = observed;
  const calls: Call[] = [];
  if (!asked.sampled) {
    for (const answer of answers) if (!answer.afterSampling) calls.push(...(yield* greedyCallsIn(answer, observed)));
    return calls;
  }
  // Each further choice has a seed of its own.
  if (!asked.ranked || !asked.seeded || answers.length !== 1) return [];
  const control = yield* attempt(referenceFor(observed, {}, ['sampled probabilities', 'unstreamed']));
  const [drawn] = control?.answers ?? [];
  if (!drawn?.afterSampling || drawn.text !== answers[0]!.text) return [];
  const tokens = hidesTokens(drawn) ? yield* spelledOut(drawn, control!) : listedIn(drawn);
  if (!tokens || (asked.shiftsLogits && tokens.some(({ hidden }) => hidden))) return [];
  const asDrawn = ({ step, ...rest }: Placed): Placed => ({
    ...rest,
    step: rest.hidden ? { ...step, top: oddsFrom(step.top, asked).kept } : step,
  });
  return sampledCalls(tokens.map(asDrawn), drawsOf(tokens.length), asked.temperature);
}

function* greedyCallsIn(answer: Answer, observed: Observed): Checker<Call[]> {
  const { steps, finish, generated } = answer;
  if (steps.length === 0) return [];
  const spelt = yield* spelledOut(answer, observed);
  const tokens = spelt ?? listedIn(answer);
  // The token that ended it may have no entry either.
  const endsUnlisted = spelt && finish !== 'limit' && tokens.length !== generated && steps.at(-1)!.text !== '';
  const top = endsUnlisted ? yield* candidatesAfter(idsOf(tokens), answer, observed) : [];
  const ending = top.slice(0, 1).map((best) => ({ step: { ...best, top }, position: steps.length }));
  const calls = greedyCalls([...tokens, ...ending]);
  const isRough = observed.asked.shiftsLogits || (!spelt && hidesTokens(answer));
  return isRough ? calls.map((call) => ({ ...call, rough: true })) : calls;
}

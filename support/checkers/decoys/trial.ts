// The runs that judge one victim: with decoys, and if that differs, as many more as it takes to say why.
import type { Intent } from '../../core/backend.js';
import type { Observed } from '../../core/history.js';
import { inconclusive, passed, type Verdict } from '../../core/verdict.js';
import { capital } from '../../core/wording.js';
import { type Checker, Halt, type Item, itemsOf, type Terms } from '../checker.js';
import { replyFault } from '../delivery.js';
import { measure } from '../difference.js';
import { noProbabilities, type Pair } from '../pairs.js';
import { survivalFault } from '../survival.js';
import { type Cast, labelOf, type OtherRequest, type Victim } from './cast.js';
import { beyondDrift, leakFinding } from './findings.js';
import { draftsBefore, shapeDifference, timingIn } from './shape.js';

type Exchanges = Observed[];

export class Trial {
  private readonly place: number;
  private readonly intents: Intent[];

  constructor(
    private readonly victim: Victim,
    private readonly cast: Cast,
    private readonly given: Terms,
  ) {
    this.place = cast.exchanges.indexOf(victim.observed);
    const bare = victim.observed.answers.some(({ steps, vector }) => !vector && steps.length === 0);
    this.intents = bare ? ['probabilities'] : [];
  }

  /** With `naming`, a leak is traced to the requests that it comes from. */
  *judge(naming: boolean): Checker {
    try {
      return yield* this.compare(naming);
    } catch (error) {
      if (error instanceof Halt) return error.verdict;
      throw error;
    }
  }

  private *compare(naming: boolean): Checker {
    const { cast, given, place } = this;
    const label = labelOf(this.victim);
    const { sampled, seeded } = this.victim.observed.asked;
    if (sampled && !seeded) return inconclusive(`${capital(label)} samples with no seed, so no run can repeat it.`);
    const decoyed = yield* this.run(cast.others);
    const plain = this.intents.length === 0 && !shapeDifference(cast.exchanges, decoyed, place);
    if (plain && !this.differing(cast.exchanges, decoyed)) return this.held(decoyed);

    // The plan's own requests may end early or use another route, so their batches may differ from the decoys'.
    // Stand-ins with the real prompts have the decoys' shape.
    const real = yield* this.run([]);
    const shape = shapeDifference(real, decoyed, place);
    const pair = this.differing(real, decoyed);
    if (shape !== undefined || (pair && draftsBefore([real, decoyed], place, differsAtOnce(pair)))) {
      const why = shape ?? 'there were drafts, whose lengths follow the content';
      return inconclusive(`Decoys say nothing of ${label}, since the two runs differ in shape: ${why}.`);
    }
    if (!pair) {
      const settings = plain && this.differing(real, cast.exchanges, ['among plain stand-ins', label]);
      const summary = `${capital(label)} changes when the other requests keep their prompts and lose their own settings.`;
      return (settings && (yield* beyondDrift(settings, summary, given))) || this.held(decoyed);
    }
    for (const [pass, swapped] of [
      [real, []],
      [decoyed, cast.others],
    ] as [Exchanges, OtherRequest[]][]) {
      const unsteady = this.differing(pass, yield* this.run(swapped, 'repeat'), ['the first time', 'the second time']);
      const summary = `The server does not repeat itself: ${label} differs between two runs of the same requests.`;
      if (unsteady) return (yield* beyondDrift(unsteady, summary, given, true))!;
    }
    const excuse = this.victim.observed.launch.experts ? yield* this.doneByExperts(pair) : undefined;
    if (excuse) return excuse;
    const [sources, shown] = naming ? yield* this.narrowed(cast.others, real, pair) : [cast.others, pair];
    return leakFinding(shown, label, cast, sources);
  }

  /**
   * A neighbour's content decides how many rows each expert gets, and a build may pick its kernel by that. Unbatched,
   * every expert gets one row, so a difference that stays there is a leak, however small.
   */
  private *doneByExperts(pair: Pair): Checker<Verdict | undefined> {
    if (yield* beyondDrift(pair, '', this.given)) return undefined;
    const [real, decoyed] = [yield* this.run([], 'unbatched'), yield* this.run(this.cast.others, 'unbatched')];
    const shape = shapeDifference(real, decoyed, this.place);
    if (shape !== undefined) return inconclusive(`Nothing tells a leak from the drift of experts, since ${shape}.`);
    if (this.differing(real, decoyed)) return undefined;
    const caveat = `Decoys moved an answer within drift, as experts do. With ${this.given.backend.words.unbatched} it kept every bit.`;
    return { status: 'passed', evidence: 'It held.', caveat };
  }

  /** Halves the requests that get decoys, as long as one half alone changes the answer. */
  private *narrowed(sources: OtherRequest[], real: Exchanges, pair: Pair): Checker<[OtherRequest[], Pair]> {
    const middle = Math.ceil(sources.length / 2);
    for (const half of sources.length > 1 ? [sources.slice(middle), sources.slice(0, middle)] : []) {
      const pass = yield* this.attempt(half);
      const differing = pass && !shapeDifference(real, pass, this.place) && this.differing(real, pass);
      if (differing) return yield* this.narrowed(half, real, differing);
    }
    return [sources, pair];
  }

  private held(pass: Exchanges): Verdict {
    const compared = this.itemsIn(pass).some(({ answer }) => measure(answer, answer).compared);
    return compared
      ? passed('It held.')
      : noProbabilities(labelOf(this.victim), this.given.backend.words.probabilities);
  }

  private *run(decoyed: OtherRequest[], ...more: Intent[]): Checker<Exchanges> {
    const pass = yield* this.attempt(decoyed, ...more);
    if (pass) return pass;
    throw new Halt(
      inconclusive(`A run with stand-ins for the requests around ${labelOf(this.victim)} did not go through.`),
    );
  }

  private *attempt(decoyed: OtherRequest[], ...more: Intent[]): Checker<Exchanges | undefined> {
    const waves = this.cast.wavesWith(decoyed);
    const sent = waves ? yield { need: 'pass', waves, intents: [...this.intents, ...more] } : [];
    const pass = sent.filter(({ wave }) => wave !== undefined);
    const own = pass[this.place];
    const whole = own && !own.refusal && !replyFault(own) && !survivalFault(pass) && !timingIn(pass);
    return whole ? pass : undefined;
  }

  /** The victim's answer that differs most between two passes, if any bit does. */
  private differing(
    one: Exchanges,
    other: Exchanges,
    labels = ['with the real prompts', 'with decoys'],
  ): Pair | undefined {
    const [left, right] = [one, other].map((pass, side) =>
      this.itemsIn(pass).map((item) => ({ ...item, label: labels[side]! })),
    );
    const sized = left!.map((expected, index) => {
      const actual = right![index] ?? expected;
      const { sameText, largest } = measure(expected.answer, actual.answer);
      return { pair: { expected, actual }, size: largest + Number(!sameText) };
    });
    return sized.filter(({ size }) => size > 0).sort((a, b) => b.size - a.size)[0]?.pair;
  }

  private itemsIn(pass: Exchanges): Item[] {
    return itemsOf([pass[this.place]!]).filter((_, index) => index === (this.victim.input ?? index));
  }
}

function differsAtOnce({ expected, actual }: Pair): boolean {
  const { gaps, position } = measure(expected.answer, actual.answer);
  return position === 0 || (gaps[0] ?? 0) > 0;
}

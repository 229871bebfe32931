// Whether an answer depends on what other requests hold. With their tokens swapped and every batch in the same shape,
// the arithmetic is the same, so the answer must be the same bit for bit. It cannot see a fault that is the same for
// any content, such as a lost cell or a wrong position.
import type { Intent } from '../../core/backend.js';
import { hashOf } from '../../core/hash.js';
import type { Observed } from '../../core/history.js';
import type { CheckOf } from '../../core/plan.js';
import { combined, inconclusive, passed, unsupported, type Verdict, withEachFinding } from '../../core/verdict.js';
import { capital, count } from '../../core/wording.js';
import { type Case, type Checker, Halt, type Item, itemsOf } from '../checker.js';
import { replyFault } from '../delivery.js';
import { measure } from '../difference.js';
import type { Pair } from '../pairs.js';
import { survivalFault } from '../survival.js';
import { Cast, type Other, type Victim } from './cast.js';
import { beyondDrift, leakFinding } from './findings.js';
import { draftsAround, shapeDifference } from './shape.js';

export function* checkDecoys(given: Case, { optional }: CheckOf<'decoys'>): Checker {
  const { decoyRequests: requests } = given.backend;
  const leftOut = (reason: string, verdict = inconclusive): Verdict =>
    optional ? { status: 'passed', caveat: `No decoys: ${reason}.` } : verdict(`Decoys cannot be used: ${reason}.`);
  if (!requests) return leftOut('the server was already running', unsupported);
  const obstacle = obstacleIn(given.sent);
  if (obstacle !== undefined) return leftOut(obstacle);

  const verdicts: Verdict[] = [];
  const leaks: Record<string, number> = {};
  for (const victim of victimsOf(given)) {
    const cast = yield* Cast.around(victim, given.sent, requests);
    if (cast && hashOf(cast.wavesWith([]) ?? 0) === hashOf(cast.wavesWith(cast.others) ?? 1) && isAllRead(cast))
      continue;
    if (!cast || cast.others.length === 0) {
      verdicts.push(leftOut(`the tokens of ${cast ? 'the other requests' : victim.observed.label} cannot be had`));
      continue;
    }
    const verdict = yield* new Trial(victim, cast, given).judge(Object.keys(leaks).length === 0);
    if (verdict.status === 'failed' && verdict.finding.decoys)
      leaks[labelOf(victim)] = verdict.finding.difference!.largest;
    verdicts.push(verdict);
  }
  if (verdicts.length === 0) return leftOut('no answer came after or beside anything that could be swapped');
  const held = verdicts.filter((verdict) => verdict.status === 'passed' && verdict.evidence).length;
  const caveat = verdicts.flatMap((verdict) => (verdict.status === 'passed' && verdict.caveat) || [])[0];
  const evidence = held > 0 ? `${count(held, 'answer')} kept every bit with decoys for the other requests.` : undefined;
  const verdict = combined([{ status: 'passed', evidence, caveat }, ...verdicts]);
  return Object.keys(leaks).length > 0 ? withEachFinding(verdict, { leaks }) : verdict;
}

function obstacleIn(sent: Observed[]): string | undefined {
  if (sent.some(({ wave }) => wave?.start === 'race')) return 'a wave raced';
  if (sent.some(({ reply }) => reply.cut === 'cancelled')) return 'a request was cancelled, which is never timed alike';
  return new Set(sent.map(({ server }) => hashOf(server.model))).size > 1 ? 'the plan has several models' : undefined;
}

/** Only what has company, or a server with a past, has anything to depend on. */
function victimsOf({ subjects }: Case): Victim[] {
  return subjects.flatMap((observed): Victim[] => {
    const { answers, asked, earlier, wave } = observed;
    const exposed = earlier > 0 || wave?.start === 'gate';
    if (asked.output === 'vectors' && answers.length > 1) return answers.map((_, input) => ({ observed, input }));
    return exposed && answers.length > 0 ? [{ observed }] : [];
  });
}

function isAllRead({ exchanges, others }: Cast): boolean {
  return exchanges.filter(({ answers, refusal }) => answers.length > 0 && !refusal).length <= others.length + 1;
}

function labelOf({ observed, input }: Victim): string {
  return input === undefined ? observed.label : `${observed.label}, index ${input}`;
}

type Pass = Observed[];

/** The runs that judge one victim. */
class Trial {
  private readonly place: number;
  private readonly intents: Intent[];

  constructor(
    private readonly victim: Victim,
    private readonly cast: Cast,
    private readonly given: Case,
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

    // The plan's own requests may end early, or take another route. Stand-ins with the real prompts do neither.
    const real = yield* this.run([]);
    const shape = shapeDifference(real, decoyed, place);
    const pair = this.differing(real, decoyed);
    if (shape !== undefined || (pair && [real, decoyed].some((pass) => draftsAround(pass, place)))) {
      const why = shape ?? 'other requests made drafts, whose lengths follow their content';
      return inconclusive(`Decoys say nothing of ${label}, since the two runs differ in shape: ${why}.`);
    }
    if (!pair) {
      const settings = this.differing(real, cast.exchanges, ['among plain stand-ins', label]);
      const summary = `${capital(label)} changes when the other requests keep their prompts and lose their own settings.`;
      return (settings && (yield* beyondDrift(settings, summary, given))) ?? this.held(decoyed);
    }
    for (const [pass, swapped] of [
      [real, []],
      [decoyed, cast.others],
    ] as [Pass, Other[]][]) {
      const unsteady = this.differing(pass, yield* this.run(swapped, 'repeat'), ['the first time', 'the second time']);
      const summary = `The server does not repeat itself: ${label} differs between two runs of the same requests.`;
      if (unsteady) return (yield* beyondDrift(unsteady, summary, given, true))!;
    }
    const [sources, shown] = naming ? yield* this.narrowed(cast.others, real, pair) : [cast.others, pair];
    return leakFinding(shown, label, cast, sources);
  }

  /** Halves the requests that get decoys, as long as one half alone changes the answer. */
  private *narrowed(sources: Other[], real: Pass, pair: Pair): Checker<[Other[], Pair]> {
    const middle = Math.ceil(sources.length / 2);
    for (const half of sources.length > 1 ? [sources.slice(middle), sources.slice(0, middle)] : []) {
      const pass = yield* this.attempt(half);
      const differing = pass && !shapeDifference(real, pass, this.place) && this.differing(real, pass);
      if (differing) return yield* this.narrowed(half, real, differing);
    }
    return [sources, pair];
  }

  private held(pass: Pass): Verdict {
    const compared = this.itemsIn(pass).every(({ answer }) => measure(answer, answer).compared);
    if (compared) return passed('It held.');
    const advice = `Ask for them with ${this.given.backend.words.probabilities}.`;
    return inconclusive(`No probabilities came back to compare for ${labelOf(this.victim)}. ${advice}`);
  }

  private *run(decoyed: Other[], ...more: Intent[]): Checker<Pass> {
    const pass = yield* this.attempt(decoyed, ...more);
    if (pass) return pass;
    throw new Halt(
      inconclusive(`A run with stand-ins for the requests around ${labelOf(this.victim)} did not go through.`),
    );
  }

  private *attempt(decoyed: Other[], ...more: Intent[]): Checker<Pass | undefined> {
    const waves = this.cast.wavesWith(decoyed);
    const pass = waves ? yield { need: 'pass', waves, intents: [...this.intents, ...more] } : [];
    const own = pass[this.place];
    const whole = own && !own.refusal && !replyFault(own) && !survivalFault(pass) && !obstacleIn(pass);
    return whole ? pass : undefined;
  }

  /** The victim's answer that differs most between two passes, if any bit does. */
  private differing(one: Pass, other: Pass, labels = ['with the real prompts', 'with decoys']): Pair | undefined {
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

  private itemsIn(pass: Pass): Item[] {
    return itemsOf([pass[this.place]!]).filter((_, index) => index === (this.victim.input ?? index));
  }
}

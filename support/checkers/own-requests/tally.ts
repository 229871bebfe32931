// All that is kept of one request's answers, since the replies of a large file would not fit in memory. It sees no
// difference that a comparison by text lets pass.
import type { Observed, Parsed } from '../../core/history.js';
import type { Request } from '../../core/plan.js';
import {
  type TokenMargin,
  type Condition,
  CONDITIONS,
  type OwnRequest,
  type Stability,
} from '../../core/own-requests.js';
import { agreesByText } from '../agreement.js';
import { itemsOf } from '../checker.js';
import { swaysOf } from '../close-call/margins.js';
import { failureOf, isLack, replyFault } from '../delivery.js';
import { measure } from '../difference.js';
import type { Pair } from '../pairs.js';
import { survivalFault } from '../survival.js';
import { saidOf, textKeyOf } from './said.js';

/** One answer. Whoever sent it may add what led up to it. */
export interface Answered {
  observed: Observed;
}

export type Departure<Sample> = Sample & {
  condition: Condition;
  gap: number;
  /** Only its vector or its logprobs differ. */
  inValues: boolean;
};

export interface TallyTerms {
  /** How far its vector, or the logprobs that it wants, may move. */
  tolerance: number | undefined;
  /** The user asks for logprobs, so they are a part of the answer. */
  wantsLogprobs: boolean;
}

export class Tally<Sample extends Answered = Answered> {
  readonly conditions: Stability['conditions'] = {};
  /** Each text that it gave. */
  readonly texts = new Set<string>();
  first: Sample | undefined;
  /** Why it could not be sent. */
  obstacle: string | undefined;
  drift: number | undefined;
  /** How near each token of its first answer came to being another, once that has been measured. */
  margins: TokenMargin[] = [];
  /** The server died, hung or gave it a broken reply, so it is sent no more. */
  broken = false;
  /** For each token, the most that its lead moved while the text held. */
  readonly sways: number[] = [];
  /** The conditions that changed any bit of it. */
  readonly movedIn = new Set<Condition>();
  /** Its seed is one that the server may drop, and it gave other texts alone. */
  seedDropped = false;
  /** The server ran out of context with it in company, and that call was not counted. */
  crowdedOut = false;
  /** What became of its first sibling, while none has been answered. */
  siblingFailure: string | undefined;
  private metSibling = false;
  private form = 0;
  private readonly earliest = new Map<Condition, Departure<Sample>>();
  private widest: Departure<Sample> | undefined;

  constructor(
    readonly entry: OwnRequest,
    /** The forms in which it can be sent: with the fields that ask for probabilities, and then with fewer of them. */
    private readonly forms: readonly Request[],
    readonly terms: TallyTerms,
    /** Where its own replies show no rivals: the tally of a request that stands for it, and whose replies do. */
    readonly gauge?: Tally<Sample>,
  ) {}

  /** As it is sent. */
  get request(): Request {
    return this.forms[this.form]!;
  }

  get askedForLess(): boolean {
    return this.form > 0;
  }

  /** Takes its next form, if the server may have refused only what was added. */
  asksForLessAfter({ refusal }: Parsed): boolean {
    const mayHelp = refusal && (refusal.status < 500 || isLack(refusal)) && this.form + 1 < this.forms.length;
    if (mayHelp) this.form++;
    return mayHelp === true;
  }

  get needsGauge(): boolean {
    const { gauge, first } = this;
    if (!gauge?.canBeSent || (first && (!this.holds || this.unseeded))) return false;
    return gauge.first?.observed.answers.some(({ steps }) => steps.length > 0) ?? true;
  }

  get isVector(): boolean {
    return this.first?.observed.asked.output === 'vectors';
  }

  /**
   * Drift in one round must not hide a bug in another, so each condition's first is kept, and the largest of all. The
   * plainest condition comes first.
   */
  get departures(): Departure<Sample>[] {
    const kept = new Set([...this.earliest.values(), ...(this.widest ? [this.widest] : [])]);
    return [...kept].sort((a, b) => CONDITIONS.indexOf(a.condition) - CONDITIONS.indexOf(b.condition));
  }

  get answered(): boolean {
    return this.first !== undefined && isWhole(this.first.observed);
  }

  get unseeded(): boolean {
    const asked = this.first?.observed.asked;
    return asked !== undefined && asked.sampled && (!asked.seeded || this.seedDropped);
  }

  get holds(): boolean {
    return this.answered && this.earliest.size === 0;
  }

  get canBeSent(): boolean {
    return !this.broken && this.obstacle === undefined;
  }

  /** The calls after the first. */
  get tries(): number {
    return Object.values(this.conditions).reduce((sum, { tried }) => sum + tried, 0);
  }

  noteSibling(sibling: Pick<Observed, 'refusal' | 'reply'>): void {
    this.metSibling ||= !(sibling.refusal ?? sibling.reply.cut);
    this.siblingFailure = this.metSibling ? undefined : (this.siblingFailure ?? failureOf(sibling));
  }

  add(condition: Condition | undefined, sample: Sample): void {
    const { observed } = sample;
    const whole = isWhole(observed);
    const noteText = (): unknown => whole && this.texts.add(textKeyOf(observed.answers.map(saidOf)));
    if (!this.isVector) noteText();
    this.broken ||= !whole && !(this.first && observed.refusal);
    if (!this.first || !condition) return void (this.first = sample);

    const [expected, actual] = [itemsOf([this.first.observed]), itemsOf([observed])];
    const isPaired = whole && expected.length === actual.length;
    const pairs = isPaired ? actual.map((item, index) => ({ expected: expected[index]!, actual: item })) : [];
    const measures = pairs.map((pair) => measure(pair.expected.answer, pair.actual.answer));
    const gap = Math.max(0, ...measures.map(({ largest }) => largest));
    const counts = (this.conditions[condition] ??= { tried: 0, differed: 0 });
    counts.tried++;
    if (measures.some(({ compared }) => compared)) this.drift = Math.max(this.drift ?? 0, gap);
    const sameText = isPaired && (this.isVector || pairs.every((pair, index) => agreesByText(pair, measures[index]!)));
    if (!sameText || gap > 0) this.movedIn.add(condition);
    if (sameText && gap <= this.allowedGap) return this.addSways(pairs);

    noteText();
    counts.differed++;
    // A repeat has a warm cache, which may give one other text by drift.
    const isRandom = condition === 'restart' || (condition === 'repeat' && this.texts.size > 2);
    this.seedDropped ||= observed.asked.foreignSeed && isRandom && !sameText;
    const size = isPaired ? gap : observed.refusal ? Number.MAX_VALUE : Infinity;
    const departure = { ...sample, condition, gap: size, inValues: sameText };
    if (!this.earliest.has(condition)) this.earliest.set(condition, departure);
    if (departure.gap > (this.widest?.gap ?? -1)) this.widest = departure;
  }

  /** With no tolerance, every bit of a vector counts, and only the text of anything else. */
  private get allowedGap(): number {
    const { tolerance, wantsLogprobs } = this.terms;
    return this.isVector ? (tolerance ?? 0) : wantsLogprobs ? (tolerance ?? Infinity) : Infinity;
  }

  private addSways(pairs: Pair[]): void {
    for (const { expected, actual } of pairs) {
      for (const [at, sway] of swaysOf(expected.answer, actual.answer).entries())
        this.sways[at] = Math.max(this.sways[at] ?? 0, sway);
    }
  }
}

function isWhole(observed: Observed): boolean {
  return !observed.refusal && !survivalFault([observed]) && !replyFault(observed);
}

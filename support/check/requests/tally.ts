// All that is kept of one request's answers, since the replies of a large file would not fit in memory. It sees no
// difference that a comparison by text lets pass.
import type { Observed } from '../../core/history.js';
import type { Request } from '../../core/plan.js';
import { type Call, type Condition, CONDITIONS, type Entry, type Standing } from '../../core/survey.js';
import { agreesByText } from '../agreement.js';
import { itemsOf } from '../checker.js';
import { swaysOf } from '../close-call/margins.js';
import { replyFault } from '../delivery.js';
import { measure } from '../difference.js';
import type { Pair } from '../pairs.js';
import { survivalFault } from '../survival.js';
import { saidOf, textKeyOf } from './said.js';

/** One answer. Whoever sent it may add what led up to it. */
export interface Answered {
  observed: Observed;
}

export type Departure<Sample> = Sample & { condition: Condition; gap: number };

export class Tally<Sample extends Answered = Answered> {
  readonly conditions: Standing['conditions'] = {};
  /** Each text that it gave. */
  readonly texts = new Set<string>();
  first: Sample | undefined;
  /** Why it could not be sent. */
  obstacle: string | undefined;
  drift: number | undefined;
  /** Of its first answer, once they have been measured. */
  calls: Call[] = [];
  /** The server died, hung or gave it a broken reply, so it is sent no more. */
  broken = false;
  /** For each token, the most that its lead moved while the text held. */
  readonly sways: number[] = [];
  private readonly earliest = new Map<Condition, Departure<Sample>>();
  private widest: Departure<Sample> | undefined;

  constructor(
    readonly entry: Entry,
    /** As it is sent. */
    readonly request: Request,
  ) {}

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
    return asked !== undefined && asked.sampled && !asked.seeded;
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

  add(condition: Condition | undefined, sample: Sample): void {
    const { observed } = sample;
    const whole = isWhole(observed);
    if (whole) this.texts.add(textKeyOf(observed.answers.map(saidOf)));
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
    if (isPaired && pairs.every((pair, index) => agreesByText(pair, measures[index]!))) return this.addSways(pairs);

    counts.differed++;
    const departure = { ...sample, condition, gap: isPaired ? gap : observed.refusal ? Number.MAX_VALUE : Infinity };
    if (!this.earliest.has(condition)) this.earliest.set(condition, departure);
    if (departure.gap > (this.widest?.gap ?? -1)) this.widest = departure;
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

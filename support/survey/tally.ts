// All that is kept of one request's answers. The replies of a large file would not fit in memory.
import { closest, swaysOf } from '../check/close-call/margins.js';
import { replyFault } from '../check/delivery.js';
import { measure } from '../check/difference.js';
import { survivalFault } from '../check/survival.js';
import { hashOf } from '../core/hash.js';
import type { Launch, Observed } from '../core/history.js';
import { type Said, saidOf } from '../core/pin.js';
import type { ActionOf, Request } from '../core/plan.js';
import type { Call, Condition, Entry, Standing } from '../core/survey.js';
import type { SentWave } from '../engine/wave.js';

/** A wave as it was sent and answered. */
export interface Step {
  wave: ActionOf<'send'>;
  sent: SentWave;
  /** As it stood after the wave. */
  launch: Launch;
  /** Of its requests and replies. */
  characters: number;
}

/** One answer, with what led up to it. */
export interface Sample {
  observed: Observed;
  /** It is at `place` in the last of these. */
  steps: Step[];
  place: number;
  /** The steps are all that its server had seen. */
  whole: boolean;
}

export interface Departure extends Sample {
  condition: Condition;
  gap: number;
}

export class Tally {
  readonly conditions: Standing['conditions'] = {};
  /** Each text that it gave. */
  readonly texts = new Set<string>();
  first: Sample | undefined;
  /** Why it could not be sent. */
  obstacle: string | undefined;
  drift: number | undefined;
  /** Of its first answer, once they have been measured. */
  calls: Call[] | undefined;
  /** The server died, hung or gave it a broken reply, so it is sent no more. */
  broken = false;
  private readonly earliest = new Map<Condition, Departure>();
  /** For each token, the most that its lead moved while the text held. */
  readonly sways: number[] = [];
  private widest: Departure | undefined;

  constructor(
    readonly entry: Entry,
    /** As it is sent. */
    readonly request: Request,
  ) {}

  /** Drift in one round must not hide a bug in another, so each condition's first is kept, and the largest of all. */
  get departures(): Departure[] {
    return [...new Set([...this.earliest.values(), ...(this.widest ? [this.widest] : [])])];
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

  /** It holds, and nothing shows that another order could not change its text. */
  get inDoubt(): boolean {
    if (!this.holds || this.drift === 0) return false;
    const call = closest(this.calls ?? []);
    return !call || call.rough === true || this.drift === undefined || call.margin <= this.drift;
  }

  add(condition: Condition | undefined, sample: Sample): void {
    const { observed } = sample;
    const whole = isWhole(observed);
    if (whole) this.texts.add(textKeyOf(observed.answers.map(saidOf)));
    this.broken ||= !whole && !(this.first && observed.refusal);
    if (!this.first || !condition) return void (this.first = whole ? withoutLeadUp(sample) : sample);

    const { answers } = this.first.observed;
    const measures = whole ? answers.map((answer, index) => measure(answer, observed.answers[index] ?? answer)) : [];
    const gap = Math.max(0, ...measures.map(({ largest }) => largest));
    const same = whole && measures.every(({ sameText }) => sameText) && (gap === 0 || !answers[0]?.vector);
    const counts = (this.conditions[condition] ??= { tried: 0, differed: 0 });
    counts.tried++;
    if (measures.some(({ compared }) => compared)) this.drift = Math.max(this.drift ?? 0, gap);
    if (same) {
      for (const [index, answer] of answers.entries()) {
        for (const [at, sway] of swaysOf(answer, observed.answers[index]!).entries())
          this.sways[at] = Math.max(this.sways[at] ?? 0, sway);
      }
      return;
    }
    counts.differed++;
    const departure = { ...sample, condition, gap: whole ? gap : observed.refusal ? Number.MAX_VALUE : Infinity };
    if (!this.earliest.has(condition)) this.earliest.set(condition, departure);
    if (departure.gap > (this.widest?.gap ?? -1)) this.widest = departure;
  }
}

export function withoutLeadUp(sample: Sample): Sample {
  return { ...sample, steps: sample.steps.slice(-1) };
}

/** Equal for replies that say the same, however they ended. */
export function textKeyOf(said: readonly Said[]): string {
  return hashOf(said.map(({ thought, content, calls, vector }) => [thought || '', content ?? '', calls ?? [], vector]));
}

function isWhole(observed: Observed): boolean {
  return !observed.refusal && !survivalFault([observed]) && !replyFault(observed);
}

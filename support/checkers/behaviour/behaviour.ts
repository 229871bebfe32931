// Whether two builds behaved alike on one plan, arithmetic aside. Where the arithmetic has moved, it cannot see a change
// that flips no more tokens than drift could, nor one in an answer that gives no probabilities.
import type { Traces } from '../../core/trace.js';
import { ALWAYS_CACHED, DRIFT_FLOOR, FLIPS_PER_DRIFT, MAX_CHANCE } from '../thresholds.js';
import {
  type Change,
  countsChange,
  draftsChange,
  fieldChange,
  forkChange,
  probabilityChange,
  statusChange,
  workChange,
} from './changes.js';
import {
  areBrokenOff,
  type OnBothBuilds,
  didOtherWork,
  driftBetween,
  hasForked,
  hasOtherBits,
  showsDrift,
  type TwinAnswers,
  type Twins,
  twinsOf,
} from './twins.js';

export interface Sorting {
  /** The first that arithmetic does not explain. */
  change: Change | undefined;
  /** The answers that parted where drift could part them. */
  closeCalls: number;
  /** The replies that differ after the two servers had parted, and that depend on what they held. */
  uncompared: number;
  /** The prompt tokens that the head no longer computes. */
  saved: number;
}

/** One answer's tokens, each of which drift of this size had a chance to flip. */
interface Exposure {
  drift: number;
  exposed: string[];
  flip: Change | undefined;
}

/**
 * `isGeneral` says whether the arithmetic moved in the comparison as a whole, if there is more to it than this plan.
 * `mended` names the replies that the base got wrong, and the head right.
 */
export function sortBehaviour(
  both: OnBothBuilds<Traces>,
  isGeneral?: boolean,
  mended: readonly string[] = [],
): Sorting {
  const own = driftBetween([both]);
  const sorter = new Sorter(isGeneral ?? own.isGeneral, isGeneral || own.size > 0, mended);
  for (const wave of twinsOf(both)) {
    const change = sorter.take(wave);
    if (change) return { ...sorter.tally, change };
  }
  return { ...sorter.tally, change: excessFlip(sorter.exposures) };
}

/** Takes one plan's waves in order, and keeps track of how far the two servers' states have parted. */
class Sorter {
  readonly tally = { closeCalls: 0, uncompared: 0, saved: 0 };
  readonly exposures: Exposure[] = [];
  /** After a close call the two hold other tokens. Once they have done other work, all that they hold may differ. */
  private state: 'alike' | 'other tokens' | 'other work' = 'alike';
  private hasSaved = false;

  constructor(
    private readonly driftsGenerally: boolean,
    private readonly mayDrift: boolean,
    private readonly mended: readonly string[],
  ) {}

  /** The requests of a wave share their slots and batches, so what parts one of them parts them all. */
  take(wave: Twins[]): Change | undefined {
    const isFirst = this.state === 'alike';
    const isUpset = wave.some((twins) => this.upsets(twins));
    if (isFirst && !isUpset && !wave.some((twins) => this.mayPartByDrift(twins)))
      return firstOf(wave, (twins) => this.whileAlike(twins));
    this.state = isUpset || this.state === 'other work' || wave.some(differsInLength) ? 'other work' : 'other tokens';
    const isLone = isFirst && wave.length === 1 && !wave[0]!.followsOthers && !this.hasOtherCheckpoints(wave[0]!);
    const judged = wave.filter(({ head }) => !this.mended.includes(head.label));
    return firstOf(judged, (twins) => (isLone ? this.whereTheyPart(twins) : this.whileApart(twins)));
  }

  private whileAlike(twins: Twins): Change | undefined {
    this.tally.saved += Math.max(0, (twins.head.cached ?? 0) - (twins.base.cached ?? Infinity));
    this.hasSaved ||= didOtherWork(twins);
    return (
      statusChange(twins) ??
      this.inAnswers(twins) ??
      workChange(twins) ??
      draftsChange(twins, this.mayDrift) ??
      fieldChange(twins) ??
      (this.mayDrift || this.hasSaved ? undefined : countsChange(twins))
    );
  }

  private whereTheyPart(twins: Twins): Change | undefined {
    const refusal = twins.base.refusal ?? twins.head.refusal;
    if (refusal === undefined) return this.inAnswers(twins) ?? workChange(twins) ?? draftsChange(twins, true);
    if (!isRefusedByChance(twins)) return statusChange(twins);
    this.tally.closeCalls++;
    return undefined;
  }

  /** A lone request that takes nothing from the cache depends on nothing that came before. */
  private whileApart(twins: Twins): Change | undefined {
    const { base, head } = twins;
    // Where there are checkpoints, even the first token comes from one.
    const most = base.checkpoints ? 0 : ALWAYS_CACHED;
    const isFresh = base.wave === undefined && [base, head].every(({ cached = Infinity }) => cached <= most);
    const isAnswered = (base.refusal ?? head.refusal) === undefined;
    if (isAnswered && (isFresh || this.state === 'other tokens')) return this.inAnswers(twins);
    this.tally.uncompared += Number(base.fields !== head.fields || twins.answers.some(hasOtherBits));
    return undefined;
  }

  private inAnswers(twins: Twins): Change | undefined {
    return firstOf(twins.answers, (answers) => {
      const flip = hasForked(answers) ? forkChange(twins, answers) : undefined;
      const change = probabilityChange(twins, answers, this.mayDrift || this.state !== 'alike' || flip !== undefined);
      if (change) return change;
      const { measured, base } = answers;
      // A fix moves the batches of what follows it, even where the arithmetic is the same.
      const isExact = !this.mayDrift && (this.state === 'alike' || (showsDrift(answers) && measured.largest === 0));
      if (flip && (isExact || isOverruled(twins, answers))) return flip;
      this.tally.closeCalls += Number(flip !== undefined);
      const exposed = base.steps.slice(0, (measured.position ?? Infinity) + 1).map(({ text }) => text);
      if (showsDrift(answers)) this.exposures.push({ drift: Math.max(measured.largest, DRIFT_FLOOR), exposed, flip });
      return undefined;
    });
  }

  private mayPartByDrift(twins: Twins): boolean {
    const { base, head, answers } = twins;
    if (!this.mayDrift) return false;
    // Where a reply does not show all its tokens, a flip among the others shows only in its fields.
    const isBlind = answers.some(
      ({ base: { vector }, traces }) => !vector && !(traces.base.tokens && traces.head.tokens),
    );
    const hasOtherDrafts = base.accepted !== undefined && base.counts !== head.counts;
    return answers.some(hasForked) || hasOtherDrafts || isRefusedByChance(twins) || (isBlind && !!fieldChange(twins));
  }

  /** It leaves the two servers in other states, and neither is at fault for that. */
  private upsets(twins: Twins): boolean {
    return (
      areBrokenOff(twins) ||
      twins.followsOthers ||
      this.mended.includes(twins.head.label) ||
      this.hasOtherCheckpoints(twins)
    );
  }

  /** Checkpoints lie where batches end. With other batches, other parts of a prompt are reused, at other steps. */
  private hasOtherCheckpoints(twins: Twins): boolean {
    const { base, head } = twins;
    const mayMove = this.driftsGenerally && base.checkpoints === true;
    return mayMove && (base.counts !== head.counts || (base.wave !== undefined && base.fields !== head.fields));
  }
}

function firstOf<Item>(items: readonly Item[], changeIn: (item: Item) => Change | undefined): Change | undefined {
  for (const item of items) {
    const change = changeIn(item);
    if (change) return change;
  }
  return undefined;
}

/** A flipped token may end inside a character, which some builds answer with an error of their own. */
function isRefusedByChance({ base, head }: Twins): boolean {
  return base.refusal !== head.refusal && !base.greedy && [base, head].every(({ refusal = 500 }) => refusal === 500);
}

function differsInLength(twins: Twins): boolean {
  const { base, head, answers } = twins;
  const hasOtherEnd = ({ traces }: TwinAnswers): boolean => traces.base.generated !== traces.head.generated;
  return didOtherWork(twins) || base.refusal !== head.refusal || answers.some(hasOtherEnd);
}

/** One side took the likeliest token, as it must, and the other a token far below it. */
function isOverruled({ base: { greedy, ceiling } }: Twins, { base, head, measured }: TwinAnswers): boolean {
  const lags = [base, head].flatMap(({ steps }) => {
    const step = steps[measured.position ?? -1];
    return step?.top[0] ? step.top[0].logprob - step.logprob : [];
  });
  return greedy === true && !base.afterSampling && lags.includes(0) && Math.max(...lags) > 2 * ceiling;
}

/** The flip that drift explains least, if the answers that drifted no more than some flipped one flip too often. */
function excessFlip(exposures: readonly Exposure[]): Change | undefined {
  // Equal requests flip alike, and count once.
  const distinct = [...new Map(exposures.map((each) => [each.exposed.join(''), each])).values()].sort(
    (a, b) => a.drift - b.drift,
  );
  let [expected, flips] = [0, 0];
  for (const { drift, exposed, flip } of distinct) {
    expected += FLIPS_PER_DRIFT * drift * exposed.length;
    if (flip && chanceOfAtLeast(++flips, expected) < MAX_CHANCE) return distinct.find((each) => each.flip)!.flip;
  }
  return undefined;
}

/** An upper bound, for events that are independent. */
function chanceOfAtLeast(events: number, expected: number): number {
  let chance = 1;
  for (let event = 1; event <= events; event++) chance *= expected / event;
  return chance;
}

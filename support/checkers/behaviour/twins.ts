// Lines up the replies that two builds gave to one plan, and measures how far their probabilities moved.
import type { Drift } from '../../core/comparison.js';
import type { Answer } from '../../core/history.js';
import type { ReplyTrace, Trace, Traces } from '../../core/trace.js';
import { type Measure, measure } from '../difference.js';
import { GENERAL_DRIFT_SHARE } from '../thresholds.js';
import { answerOf } from '../traces.js';

export interface OnBothBuilds<Item> {
  base: Item;
  head: Item;
}

export interface TwinAnswers extends OnBothBuilds<Answer> {
  traces: OnBothBuilds<Trace>;
  measured: Measure;
}

export interface Twins extends OnBothBuilds<ReplyTrace> {
  answers: TwinAnswers[];
  /** Before it, the two were sent other requests, as happens where requests are made from answers. */
  followsOthers: boolean;
}

/** The replies to the same request, wave by wave. A request that was sent by itself is a wave. */
export function twinsOf({ base, head }: OnBothBuilds<Traces>): Twins[][] {
  const bases = new Map(repliesOf(base).map((each) => [each.reply.label, each]));
  const waves: Twins[][] = [];
  let followsOthers = false;
  for (const { reply, traces } of repliesOf(head)) {
    const twin = bases.get(reply.label);
    followsOthers ||= twin !== undefined && twin.reply.request !== reply.request;
    if (twin?.reply.request !== reply.request) continue;
    const answers = traces.slice(0, twin.traces.length).map((trace, place) => twinAnswers(twin.traces[place]!, trace));
    if (reply.wave === undefined || waves.at(-1)?.[0]!.head.wave !== reply.wave) waves.push([]);
    waves.at(-1)!.push({ base: twin.reply, head: reply, answers, followsOthers });
  }
  return waves;
}

/** Each reply with the traces of its own answers. */
export function repliesOf({ replies = [], traces = [] }: Traces): { reply: ReplyTrace; traces: Trace[] }[] {
  let end = 0;
  return replies.map((reply) => ({ reply, traces: traces.slice(end, (end += reply.answers)) }));
}

/** A fault can move the logprobs of a few plans too, so only drift in many of them speaks for the others. */
export function driftBetween(plans: readonly OnBothBuilds<Traces>[]): Drift {
  const seen = plans.map(comparableIn);
  const own = seen.map((answers) => answers.filter(showsDrift)).filter(({ length }) => length > 0);
  // A sampler's probabilities move with the sampler too, so they are the last resort.
  const sizes = own.length > 0 ? own.flat().map(({ measured }) => measured.largest) : seen.flat().map(sampledDrift);
  const moved = own.filter((answers) =>
    answers.some(({ measured, reply }) => measured.largest > 0 && !reply.checkpoints),
  );
  return {
    size: sizes.reduce((largest, size) => Math.max(largest, size), 0),
    isGeneral: moved.length > GENERAL_DRIFT_SHARE * own.length,
  };
}

/** Other requests, work or drafts, or a broken-off reply, make other batches, so the drift that follows them does not count. */
function comparableIn(plan: OnBothBuilds<Traces>): (TwinAnswers & { reply: ReplyTrace })[] {
  const waves = twinsOf(plan);
  const parts = (twins: Twins): boolean => twins.followsOthers || didOtherWork(twins) || areBrokenOff(twins);
  const parting = waves.findIndex((wave) => wave.some(parts));
  return waves
    .slice(0, parting < 0 ? undefined : parting)
    .flat()
    .flatMap(({ base, answers }) => answers.map((each) => ({ ...each, reply: base })))
    .filter(({ measured, reply }) => measured.largest <= reply.ceiling);
}

/** Whether all that differs comes with or after a reply that both servers broke off, which leaves their states to chance. */
export function differsByChance(both: OnBothBuilds<Traces>): boolean {
  const waves = twinsOf(both);
  const place = waves.findIndex((wave) => wave.some(areBrokenOff));
  const isSame = ({ base, head, answers }: Twins): boolean =>
    base.fields === head.fields && !answers.some(hasOtherBits);
  return place >= 0 && waves.slice(0, place).flat().every(isSame);
}

export function areBrokenOff({ base, head }: Twins): boolean {
  return base.unsettles === true && head.unsettles === true;
}

export function hasOtherBits({ traces }: TwinAnswers): boolean {
  return traces.base.hash !== traces.head.hash;
}

/** Whether both give the model's own probabilities, or a vector. */
export function showsDrift({ base, measured }: TwinAnswers): boolean {
  return !base.afterSampling && (measured.compared || measured.largest > 0);
}

function sampledDrift({ base, head, measured }: TwinAnswers): number {
  const shared = base.afterSampling ? base.steps.slice(0, measured.position) : [];
  const gaps = shared.map(({ logprob }, place) => Math.abs(logprob - (head.steps[place]?.logprob ?? logprob)));
  return Math.max(0, ...gaps);
}

export function hasForked({ traces: { base, head } }: TwinAnswers): boolean {
  return base.tokens && head.tokens ? base.tokens !== head.tokens : base.text !== head.text;
}

export function didOtherWork({ base, head }: Twins): boolean {
  return base.cached !== head.cached || base.accepted !== head.accepted;
}

function twinAnswers(before: Trace, after: Trace): TwinAnswers {
  const [base, head] = [answerOf(before), answerOf(after)];
  return { base, head, traces: { base: before, head: after }, measured: measure(base, head) };
}

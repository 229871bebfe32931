// Each way in which the head's reply can depart from the base's, in words.
import type { Difference } from '../../core/finding.js';
import { capital, count, figure } from '../../core/wording.js';
import { differenceOf } from '../difference.js';
import { TELLING_DRAFTS } from '../thresholds.js';
import type { TwinAnswers, Twins } from './twins.js';

export interface Change {
  /** Changes with one symptom are shown together. */
  symptom: string;
  /** Of the reply. */
  label: string;
  reason: string;
  difference?: Difference;
  /** The request alone on a fresh server can tell which of the two is right. */
  hasReference?: boolean;
}

export function statusChange(twins: Twins): Change | undefined {
  const [was, is] = [twins.base, twins.head].map(({ refusal }) => refusal ?? 'an answer');
  if (was === is) return undefined;
  return {
    ...changeOf(twins, 'a different HTTP status', `gets ${is}, where the base gave ${was}`),
    hasReference: true,
  };
}

export function forkChange(twins: Twins, answers: TwinAnswers): Change {
  const { base, head, measured } = answers;
  const unit = base.steps.length > 0 && head.steps.length > 0 ? 'token' : 'word';
  const where =
    measured.position === undefined
      ? 'has different tokens from the base'
      : `differs from the base at ${unit} ${measured.position}`;
  const proof =
    measured.compared && !base.afterSampling && measured.largest === 0 ? ', though the logprobs are the same' : '';
  return answerChange(twins, answers, 'a different token', where + proof);
}

/** Unless it `mayDrift`, no bit may differ. */
export function probabilityChange(twins: Twins, answers: TwinAnswers, mayDrift: boolean): Change | undefined {
  const { base, measured, traces } = answers;
  const { ceiling } = twins.base;
  const [what, symptom] = base.vector ? ['values', 'a different vector'] : ['logprobs', 'different probabilities'];
  // A sampler's cut-off or a low temperature magnifies drift without bound. A NaN fails every comparison.
  const isBeyond = !base.afterSampling && !(measured.largest <= ceiling) && traces.base.hash !== traces.head.hash;
  if (isBeyond) {
    const size = `has ${what} that lie ${figure(measured.largest)} from the base's, more than the ${ceiling} that float rounding explains`;
    return answerChange(twins, answers, symptom, size);
  }
  const mayDiffer =
    mayDrift || twins.base.fields !== twins.head.fields || (measured.largest > 0 && !base.afterSampling);
  if (mayDiffer || traces.base.hash === traces.head.hash) return undefined;
  const whose = base.afterSampling ? 'samples from different probabilities' : `lists different ${what}`;
  return answerChange(twins, answers, symptom, `${whose} than the base, and float rounding is not the cause`);
}

export function workChange(twins: Twins): Change | undefined {
  const [was, is] = [twins.base.cached, twins.head.cached];
  if (was === undefined || is === undefined || is >= was) return undefined;
  const what = `computes ${count(was - is, 'prompt token')} more: it takes ${is} from the cache, where the base took ${was}`;
  return changeOf(twins, 'more prompt tokens computed', what);
}

/** Drift flips a drafter's close calls too, which no reply shows. */
export function draftsChange(twins: Twins, mayDrift: boolean): Change | undefined {
  const [was = 0, is = 0] = [twins.base.accepted, twins.head.accepted];
  if (mayDrift ? was < TELLING_DRAFTS || is > 0 : is >= was) return undefined;
  return changeOf(
    twins,
    'fewer draft tokens accepted',
    `keeps ${count(is, 'drafted token')}, where the base kept ${was}`,
  );
}

export function fieldChange(twins: Twins): Change | undefined {
  const { base, head } = twins;
  if (base.answers === head.answers) return changeIn(twins, 'fields');
  return changeOf(
    twins,
    'a different number of answers',
    `has ${count(head.answers, 'answer')}, where the base had ${base.answers}`,
  );
}

export function countsChange(twins: Twins): Change | undefined {
  return changeIn(twins, 'counts');
}

/** A field that only the head has is no change. */
function changeIn(twins: Twins, part: 'fields' | 'counts'): Change | undefined {
  if (twins.base[part] === twins.head[part]) return undefined;
  const [was, is] = [twins.base, twins.head].map(
    (reply) => new Map(Object.entries(JSON.parse(reply[part]) as Record<string, string>)),
  );
  const [path, value] = [...was!].find(([name, old]) => is!.get(name) !== old) ?? [];
  if (path === undefined) return undefined;
  const name = JSON.stringify(path.replace(/^\d+\./, ''));
  const what = is!.has(path) ? `has ${name} ${is!.get(path)}` : `lacks ${name}`;
  return changeOf(twins, `a different ${name}`, `${what}, where the base had ${value}`);
}

function answerChange(twins: Twins, { base, head, traces }: TwinAnswers, symptom: string, what: string): Change {
  return {
    ...changeOf(twins, symptom, what, traces.head.label),
    difference: differenceOf({ label: 'base', answer: base }, { label: 'head', answer: head }, twins.base.ceiling),
    hasReference: true,
  };
}

function changeOf({ head: { label } }: Twins, symptom: string, what: string, subject = label): Change {
  return { symptom, label, reason: `${capital(subject)} ${what}.` };
}

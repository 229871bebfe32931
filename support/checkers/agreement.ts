// Whether answers that should agree do. It cannot see a fault that both sides share.
import type { Traits } from '../core/backend.js';
import { type Cause, hasCause } from '../core/cause.js';
import type { Strictness } from '../core/plan.js';
import { combined, failed, inconclusive, type Verdict } from '../core/verdict.js';
import type { Reading } from '../core/witness.js';
import { capital, count, figure } from '../core/wording.js';
import { unlikeAccount } from './accounts.js';
import type { Case, Checker } from './checker.js';
import { replyFault } from './delivery.js';
import { diagnose } from './diagnose.js';
import { isPlaceholder, type Measure, measure } from './difference.js';
import { misrouting } from './misrouting.js';
import { type Again, noProbabilities, type Pair, type Pairing } from './pairs.js';
import { pastFork } from './prefill.js';
import { attempt } from './reference.js';
import { shouldAgree, shouldBe, shouldMatch } from './witness.js';

export function* checkAgreement(given: Case, pairing: Pairing, by: Strictness): Checker {
  const pairs = yield* pairing(given.subjects);
  if (pairs.length === 0) return inconclusive('No reply held an answer, so nothing was compared.');
  const measures = pairs.map(({ expected, actual }) => measure(expected.answer, actual.answer));
  const differing = pairs.flatMap((_, index) => (differs(pairs[index]!, measures[index]!, by) ? [index] : []));
  const mixUp = misrouting(pairs);
  if (mixUp) return mixUp;

  const verdicts: Verdict[] = [];
  // Parted texts first, then the largest, so that among findings of one kind the most telling is shown.
  const rank = (index: number): number => (measures[index]!.sameText ? 0 : 1e9) + measures[index]!.largest;
  for (const index of differing.toSorted((a, b) => rank(b) - rank(a))) {
    const pair = pairs[index]!;
    const diagnosis = yield* diagnose(pair, measures[index]!, rerun(pairing, index), given);
    const others = differing.length > 1 ? ` In all, ${differing.length} of ${pairs.length} comparisons differ.` : '';
    const { expected, actual } = pair;
    const against = expected.label.startsWith('request ') ? expected.label : `the same request ${expected.label}`;
    const summary = `${capital(actual.label)} differs from ${against}.${others}`;
    if (diagnosis.kind === 'drift' && !measures[index]!.sameText) verdicts.push(...(yield* pastFork(pair, given)));
    if (by === 'close' && diagnosis.kind === 'drift') {
      if (diagnosis.unproven) verdicts.push(inconclusive([summary, ...diagnosis.details].join(' ')));
      continue;
    }
    const { wave } = actual.observed;
    const details = [...diagnosis.details, ...(wave?.overlap === undefined ? [] : [wave.overlap])];
    const tolerance = diagnosis.difference.tolerance ?? Infinity;
    const leaks = hasCause(diagnosis, 'leak') ? leaksAmong(pairs, measures, tolerance) : undefined;
    // Drift is a finding only where none is allowed: in the text, or in any bit.
    const allowed = diagnosis.kind !== 'drift' ? tolerance : by === 'text' && !actual.answer.vector ? Infinity : 0;
    const witness = hasCause(diagnosis, 'other-prompt')
      ? shouldAgree('prompt tokens', expected, actual)
      : shouldMatch(expected, actual, allowed);
    verdicts.push(
      failed(diagnosis.kind, diagnosis.cause, summary, { ...diagnosis, details, leaks, spans: wave?.spans, witness }),
    );
    if (diagnosis.kind !== 'drift') break;
  }
  // A limit may fall inside the markup that opens a reply. That leaves nothing, and the other limits still count.
  const saidSomething = pairs.some(({ actual }) => actual.answer.text !== '');
  const unlike = pairs.flatMap((pair, index) => {
    const { sameText } = measures[index]!;
    const { text, parts } = pair.actual.answer;
    const excused =
      text === '' &&
      saidSomething &&
      parts !== undefined &&
      pair.actual.answer.generated === pair.actual.observed.asked.tokenLimit;
    const account = sameText ? unlikeAccount(pair, by) : undefined;
    return account ?? (excused ? undefined : inconsistency(pair, measures[index]!, by, given.backend)) ?? [];
  });
  return combined([agreed(measures), ...verdicts, ...unlike]);
}

/** Whether a comparison by text would find nothing in this pair. It takes no control run to say. */
export function agreesByText(pair: Pair, measured: Measure): boolean {
  return !differs(pair, measured, 'text') && !unlikeAccount(pair, 'text');
}

function differs({ actual }: Pair, { sameText, largest }: Measure, by: Strictness): boolean {
  return !sameText || (largest > 0 && (by !== 'text' || actual.answer.vector !== undefined));
}

/**
 * A finding shows only one answer. This lists every answer that is off, so that a comparison of builds can see a second
 * leak.
 */
function leaksAmong(pairs: Pair[], measures: Measure[], tolerance: number): Record<string, number> {
  const sizes = pairs.map(({ actual }, index) => [actual.label, measures[index]!.largest] as const);
  return Object.fromEntries(sizes.filter(([, size]) => size > tolerance));
}

function rerun(pairing: Pairing, index: number): Again {
  return function* (...intents) {
    const subjects = yield { need: 'rerun', intents };
    if (subjects.length === 0 || subjects.some((subject) => subject.refusal ?? replyFault(subject))) return undefined;
    return (yield* attempt(pairing(subjects, intents)))?.[index];
  };
}

/** Empty and placeholder values never count as equal, and equal texts must come with equal accounts of themselves. */
function inconsistency(
  { expected, actual }: Pair,
  { sameText, compared }: Measure,
  by: Strictness,
  { words }: Traits,
): Verdict | undefined {
  const [a, b] = [expected.answer, actual.answer];
  if (!sameText) return undefined;
  if (!a.vector && a.text === '')
    return inconclusive(`${capital(actual.label)} ended before any text, so nothing was compared.`);
  if (by === 'text' || actual.observed.asked.output === 'document') return undefined;
  const fault = (cause: Cause, problem: string, part: Reading['part']): Verdict =>
    failed('delivery', cause, `${capital(actual.label)} ${problem}.`, { witness: shouldAgree(part, expected, actual) });
  const [took, reported] = [a.generated, b.generated];
  const sameSteps = a.steps.length === b.steps.length;
  if (took !== undefined && reported !== undefined && took !== reported && sameSteps && a.steps.length > 0)
    return fault(
      'token-count',
      `reports ${count(reported, 'token')} for the text that took ${took}`,
      'reported tokens',
    );
  if (a.finish && b.finish && (a.finish === 'limit') !== (b.finish === 'limit')) {
    const problem = `gives "${b.finish}" as the reason for its end, against "${a.finish}" (${expected.label})`;
    return fault('finish', problem, 'endings at the limit');
  }
  if (by === 'close') return undefined;
  const blank = [expected, actual].find(({ answer }) => answer.steps.some(isPlaceholder));
  if (blank) {
    const summary = `Some probabilities are placeholders (${blank.label}): logprob 0, and no candidates.`;
    return failed('delivery', 'placeholder', summary, { witness: shouldBe('placeholders', blank, 0) });
  }
  if (!compared) return noProbabilities(actual.label, words.probabilities);
  const problem = `has probabilities for ${count(b.steps.length, 'token')}, against ${a.steps.length} (${expected.label})`;
  return sameSteps ? undefined : fault('missing-probabilities', problem, 'probability lists');
}

function agreed(measures: Measure[]): Verdict {
  const largest = measures.reduce((most, measured) => Math.max(most, measured.largest), 0);
  const sameTexts = measures.every(({ sameText }) => sameText);
  const exact = sameTexts && measures.every(({ compared }) => compared) && largest === 0;
  const how = exact
    ? 'bit for bit'
    : largest > 0
      ? `with drift up to ${figure(largest)}`
      : sameTexts
        ? 'by text'
        : 'up to two tokens that were nearly tied';
  return {
    status: 'passed',
    evidence: `${count(measures.length, 'comparison')} held, ${how}.`,
    caveat: sameTexts ? undefined : 'Float rounding changed the text, where two tokens were nearly tied.',
  };
}

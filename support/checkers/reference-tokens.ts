// Whether an answer has the tokens and logprobs that another implementation recorded. It sees nothing past a near-tie,
// and no logprob of a token that has no entry.
import { type GeneratedToken, tokenIdsOf } from '../core/history.js';
import type { CheckOf } from '../core/plan.js';
import { failed, inconclusive, passed, type Verdict, worstOf } from '../core/verdict.js';
import { capital, count, figure } from '../core/wording.js';
import { hasAllSteps, stepsByToken } from './characters.js';
import { type Case, type Checker, type Item, itemsOf, type Terms } from './checker.js';
import { toleranceFor } from './tolerance.js';

type Recorded = CheckOf<'recorded'>['tokens'];

export function* checkRecorded(given: Case, { tokens }: CheckOf<'recorded'>): Checker {
  const verdicts: Verdict[] = [];
  for (const item of itemsOf(given.subjects)) verdicts.push(yield* judgeAnswer(item, tokens, given));
  return verdicts.length > 0 ? worstOf(verdicts) : inconclusive('No answer came back to judge.');
}

function* judgeAnswer(item: Item, recorded: Recorded, terms: Terms): Checker {
  const { label, answer } = item;
  const ids = tokenIdsOf(answer);
  const steps = hasAllSteps(answer) ? answer.steps : stepsByToken(answer);
  const parting = recorded.findIndex(({ id }, place) => id !== ids[place]);
  const agreed = parting < 0 ? recorded.length : parting;
  const gaps = recorded.slice(0, agreed).flatMap(({ logprob }, place) => {
    const step = steps[place];
    return step ? [Math.abs(step.logprob - logprob)] : [];
  });
  if (steps.every((step) => step === undefined))
    return inconclusive(`No probabilities with token ids came back for ${label}.`);
  if (agreed === Math.min(ids.length, recorded.length) && ids.length !== recorded.length) {
    return failed('setting', 'length', `${capital(label)} has ${count(ids.length, 'token')}, not ${recorded.length}.`);
  }
  const rival = steps[parting];
  if (rival) gaps.push(gapAtParting(rival, recorded[parting]!));
  const largest = Math.max(0, ...gaps);
  const { size, basis } = yield* toleranceFor(item, largest, terms);
  const where = `Token ${parting} is ${ids[parting]}, where the reference has ${recorded[parting]?.id}`;
  if (largest > size) {
    return failed('state', 'other-than-reference', `${capital(label)} differs from the reference.`, {
      details: [
        ...(parting < 0 ? [] : [`${where}.`]),
        `The logprobs differ by up to ${figure(largest)}; float rounding explains ${figure(size)} (${basis}).`,
      ],
    });
  }
  if (parting >= 0 && !rival) return inconclusive(`${where}, and came with no probabilities to judge that by.`);
  const tie = parting < 0 ? '' : ', up to a near-tie';
  return passed(`${count(agreed, 'token')} match the reference${tie}, with logprobs within ${figure(largest)}.`);
}

/** At a near-tie the reference's token has its recorded logprob, and the chosen one has no more than that. */
function gapAtParting(step: GeneratedToken, { id, logprob }: Recorded[number]): number {
  const listed = step.top.find((candidate) => candidate.id === id);
  const shortfall = listed ? listed.logprob - logprob : Math.max(0, logprob - (step.top.at(-1)?.logprob ?? logprob));
  return Math.max(Math.abs(shortfall), Math.abs(step.logprob - logprob));
}

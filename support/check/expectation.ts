// Checks of single answers against what the scenario states. They compare nothing with a second run.
import type { CheckOf } from '../core/plan.js';
import { failed, inconclusive, passed, type Verdict, worstOf } from '../core/verdict.js';
import { capital, count, shorten } from '../core/wording.js';
import { type Case, type Item, itemsOf } from './checker.js';
import { isPlaceholder } from './difference.js';
import { readingOf, shouldBe, shouldHold } from './witness.js';

export function checkComplete({ subjects }: Case, { part }: CheckOf<'complete'>): Verdict {
  return each(itemsOf(subjects), `Every token came with its ${part === 'token ids' ? 'id' : part}.`, (item) => {
    const { label, answer } = item;
    const { generated, tokens, steps } = answer;
    if (generated === undefined) return inconclusive(`${capital(label)} does not say how many tokens it generated.`);
    const delivered =
      part === 'token ids' ? (tokens?.length ?? 0) : steps.filter((step) => !isPlaceholder(step)).length;
    if (delivered === generated) return undefined;
    const blank = part === 'probabilities' ? steps.filter(isPlaceholder).length : 0;
    const cause = blank > 0 ? 'placeholder' : part === 'token ids' ? 'missing-token-ids' : 'missing-probabilities';
    const summary = `${capital(label)} generated ${count(generated, 'token')}, and has ${part} for ${delivered}.`;
    return failed('delivery', cause, summary, {
      details: blank > 0 ? [`${blank} carry a placeholder: logprob 0, and no candidates.`] : [],
      witness: shouldBe(part === 'token ids' ? part : 'probability lists', item, readingOf('reported tokens', item)),
    });
  });
}

export function checkLength({ subjects }: Case, { tokens }: CheckOf<'length'>): Verdict {
  return each(itemsOf(subjects), `Every answer has ${count(tokens, 'token')}.`, (item) => {
    const { label, answer } = item;
    const generated = answer.generated ?? answer.tokens?.length;
    if (generated === undefined) return inconclusive(`${capital(label)} does not say how many tokens it generated.`);
    if (generated === tokens) return undefined;
    const summary = `${capital(label)} has ${count(generated, 'token')}, not ${tokens}.`;
    return failed('setting', 'length', summary, { witness: shouldBe('reported tokens', item, tokens) });
  });
}

export function checkText({ subjects }: Case, { holds, text }: CheckOf<'text'>): Verdict {
  const quoted = JSON.stringify(text);
  return each(itemsOf(subjects), `Every answer ${holds} ${quoted}.`, (item) => {
    const { label, answer } = item;
    if (holds === 'lacks' && answer.text === '') return inconclusive(`${capital(label)} ended before any text.`);
    if (holds === 'is' ? answer.text === text : answer.text.includes(text) === (holds === 'contains')) return undefined;
    const summary = `${capital(label)} should ${{ is: 'be', contains: 'contain', lacks: 'not contain' }[holds]} ${quoted}.`;
    const witness =
      holds === 'is' ? shouldBe('text', item, text) : shouldHold('text', item, text, holds === 'contains');
    const details = [`It is ${JSON.stringify(shorten(answer.text, 200))}.`];
    return failed('setting', 'text', summary, { details, witness });
  });
}

export function checkRefused({ subjects }: Case): Verdict {
  const taken = subjects.find(({ refusal }) => !refusal);
  if (!taken) return passed('Every request was refused.');
  const summary = `${capital(taken.label)} should be refused, and got ${taken.reply.status ?? 'no status'}.`;
  const witness = { ...shouldBe('error', { observed: taken }, ''), differ: true };
  return failed('setting', 'not-refused', summary, { witness });
}

function each(items: Item[], evidence: string, judge: (item: Item) => Verdict | undefined): Verdict {
  if (items.length === 0) return inconclusive('No answer came back to judge.');
  return worstOf([passed(evidence), ...items.flatMap((item) => judge(item) ?? [])]);
}

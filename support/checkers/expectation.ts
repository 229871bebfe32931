// Checks of single answers against what the scenario states. They compare nothing with a second run.
import { endingOf } from '../core/history.js';
import { ENDINGS, type Parts, sameCalls, textOfPart } from '../core/parts.js';
import type { CheckOf } from '../core/plan.js';
import { failed, inconclusive, passed, type Verdict, worstOf } from '../core/verdict.js';
import { capital, count, shorten } from '../core/wording.js';
import { jsonText } from '../core/written-json.js';
import { type Case, type Item, itemsOf } from './checker.js';
import { isPlaceholder } from './difference.js';
import { CAUSE_OF_PART } from './parts.js';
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

export function checkLength({ subjects }: Case, { tokens, of }: CheckOf<'length'>): Verdict {
  if (of) return checkPromptLength(itemsOf(subjects), tokens);
  return each(itemsOf(subjects), `Every answer has ${count(tokens, 'token')}.`, (item) => {
    const { label, answer } = item;
    const generated = answer.generated ?? answer.tokens?.length;
    if (generated === undefined) return inconclusive(`${capital(label)} does not say how many tokens it generated.`);
    if (generated === tokens) return undefined;
    const summary = `${capital(label)} has ${count(generated, 'token')}, not ${tokens}.`;
    return failed('setting', 'length', summary, { witness: shouldBe('reported tokens', item, tokens) });
  });
}

function checkPromptLength(items: Item[], tokens: number): Verdict {
  return each(items, `Every prompt has ${count(tokens, 'token')}.`, (item) => {
    const { promptTokens } = item.answer;
    if (promptTokens === undefined) return inconclusive(`${capital(item.label)} does not say how long its prompt was.`);
    if (promptTokens === tokens) return undefined;
    const summary = `${capital(item.label)} has a prompt of ${count(promptTokens, 'token')}, not ${tokens}.`;
    return failed('setting', 'length', summary, { witness: shouldBe('prompt tokens', item, tokens) });
  });
}

export function checkText({ subjects }: Case, { holds, text, part }: CheckOf<'text'>): Verdict {
  const quoted = JSON.stringify(text);
  return each(itemsOf(subjects), `Every ${part ?? 'answer'} ${holds} ${quoted}.`, (item) => {
    const { label, answer } = item;
    const said = part ? answer.parts?.[part] : answer.text;
    if (said === undefined) return lacksParts(item);
    const showsNothing = answer.text === '' && (holds === 'lacks' || (part && text === ''));
    if (showsNothing) return inconclusive(`${capital(label)} ended before any text.`);
    if (holds === 'is' ? said === text : said.includes(text) === (holds === 'contains')) return undefined;
    const subject = part ? `The ${part} of ${label}` : capital(label);
    const summary = `${subject} should ${{ is: 'be', contains: 'contain', lacks: 'not contain' }[holds]} ${quoted}.`;
    const reading = part ?? 'text';
    const witness =
      holds === 'is' ? shouldBe(reading, item, text) : shouldHold(reading, item, text, holds === 'contains');
    const details = [`It is ${JSON.stringify(shorten(said, 200))}.`];
    // A part that holds too much, or whose text stands elsewhere in the reply, was taken apart wrongly.
    const misfiled = part && text !== '' && holds !== 'lacks' && answer.text.includes(text);
    return failed(misfiled ? 'delivery' : 'setting', misfiled ? CAUSE_OF_PART[part] : 'text', summary, {
      details,
      witness,
    });
  });
}

export function checkCalls({ subjects }: Case, { calls }: CheckOf<'calls'>): Verdict {
  const due = calls.map((call) => ({ name: call.name, arguments: jsonText(call.arguments) }));
  const shown = (some: Parts['calls']): string =>
    some.length === 0 ? 'no tool' : shorten(textOfPart({ thought: '', content: '', calls: some }, 'calls'), 200);
  const namesOf = (some: Parts['calls']): string => some.map(({ name }) => name).join('');
  return each(itemsOf(subjects), `Every answer calls ${shown(due)}.`, (item) => {
    const { label, answer, observed } = item;
    if (!answer.parts) return lacksParts(item);
    if (answer.text === '' && due.length === 0) return inconclusive(`${capital(label)} ended before any text.`);
    const made = answer.parts.calls.map((call) => ({ ...call, asObject: false }));
    if (sameCalls(made, due)) return undefined;
    const otherTools = namesOf(made) !== namesOf(due);
    const summary = `${capital(label)} should call ${shown(due)}, and calls ${shown(made)}.`;
    const witness = otherTools ? shouldBe('call names', item, namesOf(due)) : undefined;
    return otherTools && observed.asked.tools === 'steered'
      ? failed('setting', 'no-effect', summary, { details: ['The request says which tools may be called.'], witness })
      : failed('delivery', 'other-calls', summary, { witness });
  });
}

export function checkEnding({ subjects }: Case, { is }: CheckOf<'ending'>): Verdict {
  return each(itemsOf(subjects), `Every answer says that it ended ${ENDINGS[is]}.`, (item) => {
    const ending = endingOf(item.answer);
    if (ending === undefined) return inconclusive(`${capital(item.label)} does not say how it ended.`);
    if (ending === is) return undefined;
    const shown = is === 'limit' || ending === 'limit' ? 'limit' : 'calls';
    const witness = shouldBe(
      shown === 'limit' ? 'endings at the limit' : 'endings with calls',
      item,
      Number(is === shown),
    );
    const summary = `${capital(item.label)} says that it ended ${ENDINGS[ending]}, and not ${ENDINGS[is]}.`;
    return failed('delivery', 'finish', summary, { witness });
  });
}

function lacksParts({ label }: Item): Verdict {
  return inconclusive(`${capital(label)} is no chat request, so its reply has no parts.`);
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

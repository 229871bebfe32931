// Whether a reply is whole, well formed and its own. It cannot see a fault that leaves a reply consistent with itself.
import type { Cause } from '../core/cause.js';
import type { Observed, Parsed } from '../core/history.js';
import { LIMITS } from '../core/limits.js';
import { failed, inconclusive, unsupported, type Verdict } from '../core/verdict.js';
import type { Reading, Witness } from '../core/witness.js';
import { capital, count, shorten } from '../core/wording.js';
import { NON_ASCII } from './characters.js';
import { type Checker, type Item, itemsOf } from './checker.js';
import { CONTEXT_SLACK, MOST_OPENING_TOKENS } from './thresholds.js';
import { readingOf, shouldBe, shouldHold } from './witness.js';

const NOT_OFFERED =
  /not supported|does not support|not implemented|is incompatible with|only one completion choice|unsupported param/i;
const TOO_LONG = /too large|exceed/i;

/** A refusal is the server's fault if it calls it so, if it takes the same request alone, or if that is known to be valid. */
export function* refusalVerdict(observed: Observed, valid = false): Checker<Verdict | undefined> {
  if (!observed.refusal) return undefined;
  const { status, message } = observed.refusal;
  const said = `${observed.label} to ${observed.request.route} got ${status}: ${shorten(message, 200)}`;
  const witness = shouldBe('error', { observed }, '');
  const lacking = isLack(observed.refusal);
  if (!lacking && (valid || (status >= 500 && !TOO_LONG.test(message))))
    return failed('delivery', 'refused', capital(said), { witness });
  const [alone] = yield { need: 'alone', server: observed.server, request: observed.request, intents: [] };
  const details = ['A fresh server takes the same request.'];
  if (alone && !alone.refusal && !alone.reply.cut)
    return failed('delivery', 'refused', capital(said), { details, witness });
  // A prompt that is too long is the client's mistake. This one was taken, and the server then ran out of room by itself.
  if (!lacking && status >= 500 && observed.asked.output === 'text' && !observed.launch.shared)
    return failed('delivery', 'refused', capital(said), { witness });
  return lacking ? unsupported(`The server lacks a feature: ${said}`) : inconclusive(`Nothing to judge, since ${said}`);
}

/** The server says that it does not offer this. */
export function isLack({ status, message }: NonNullable<Parsed['refusal']>): boolean {
  return status === 404 || status === 501 || NOT_OFFERED.test(message);
}

/** What became of a request that was refused or cut off. */
export function failureOf({ refusal }: Pick<Parsed, 'refusal'>): string {
  return refusal ? `got ${refusal.status}: ${shorten(refusal.message, 200)}` : 'got no whole reply';
}

export function replyFault(observed: Observed): Verdict | undefined {
  const [cause, problem, witness] = replyProblem(observed) ?? [];
  if (cause === undefined) return undefined;
  return failed('delivery', cause, `The reply to ${observed.label} ${problem}.`, { witness });
}

/** Native replies repeat their prompt and seed, which shows a mix-up with no second run. */
export function routingFault(observed: Observed, all: readonly Observed[]): Verdict | undefined {
  const prompts = all.flatMap(({ asked }) => asked.echoedPrompts).filter((prompt) => prompt !== '');
  for (const answer of observed.answers) {
    const { index, echo } = answer;
    const own = observed.asked.echoedPrompts[Math.floor(index / observed.asked.choices)];
    if (!own || !echo?.prompt || echo.prompt.includes(own)) continue;
    const other = prompts.find((prompt) => echo.prompt?.trimEnd().endsWith(prompt) && !own.includes(prompt));
    if (other === undefined) continue;
    const [asked, answered] = [own, other].map((prompt) => JSON.stringify(shorten(prompt, 60)));
    return failed('delivery', 'misrouted', `The reply to ${observed.label} holds another prompt's answer.`, {
      details: [`Index ${index} asked ${asked}, and its answer is to ${answered}.`],
      witness: shouldHold('prompt', { observed, answer }, own),
    });
  }
  const mate = all.find((other) => hasForeignSeed(other) && other.asked.seed === observed.answers[0]?.echo?.seed);
  if (!hasForeignSeed(observed) || !mate) return undefined;
  return failed('delivery', 'misrouted', `The reply to ${observed.label} carries the seed of ${mate.label}.`, {
    witness: shouldBe('seed', { observed }, Number(observed.asked.seed ?? -1)),
  });
}

function hasForeignSeed({ asked, answers }: Observed): boolean {
  const echoed = answers[0]?.echo?.seed;
  return answers.length === 1 && echoed !== undefined && asked.seed !== echoed;
}

type ReplyProblem = [cause: Cause, problem: string, witness?: Witness];

function replyProblem(observed: Observed): ReplyProblem | undefined {
  const { reply, asked, answers, malformed, framed } = observed;
  const due = asked.answers;
  if (reply.cut === 'cancelled') return undefined;
  if (reply.cut === 'connection')
    return ['cut', 'was cut off: the connection closed before its end', shouldBe('error', { observed }, '')];
  if (reply.cut === 'size') return ['oversized', 'grew past the limit on the size of a reply'];
  if (malformed !== undefined) {
    const witness = asked.streamed && !framed ? shouldBe('whole streams', { observed }, due ?? 1) : undefined;
    return ['malformed', malformed, witness];
  }
  if (asked.output === 'nothing' || asked.output === 'document') return undefined;
  const indexes = answers.map(({ index }) => index);
  if (due !== undefined && (indexes.length !== due || indexes.some((index, place) => index !== place))) {
    const numbers = Array.from({ length: Math.min(due, LIMITS.waveRequests) }, (_, index) => index);
    const witness = shouldBe('indexes', { observed }, numbers.join(' '));
    if (indexes.length !== due)
      return ['answer-count', `holds ${count(indexes.length, 'answer')}, not ${due}`, witness];
    return ['indexes', `numbers its answers ${indexes.join(', ')}, not 0 to ${due - 1}`, witness];
  }
  return itemsOf([observed])
    .map(asked.output === 'text' ? textProblem : vectorProblem)
    .find((problem) => problem !== undefined);
}

function vectorProblem(item: Item): ReplyProblem | undefined {
  const { vector = [] } = item.answer;
  if (vector.some((value) => !Number.isFinite(value)))
    return ['not-a-number', 'holds values that are not numbers', shouldBe('non-numbers', item, 0)];
  if (vector.some((value) => value !== 0)) return undefined;
  const got = { ...readingOf('vector', item), first: 1 };
  return ['empty', 'holds an empty or all-zero vector', { expected: 0, got, differ: true, within: 0 }];
}

function textProblem(item: Item): ReplyProblem | undefined {
  const { text, tokens, steps, generated, finish } = item.answer;
  const { asked } = item.observed;
  const asReported = (part: Reading['part']): Witness => shouldBe(part, item, readingOf('reported tokens', item));
  const unreadable = steps.findIndex((step) => [step, ...step.top].some(({ logprob }) => Number.isNaN(logprob)));
  if (unreadable >= 0)
    return ['not-a-number', `gives NaN for a probability at token ${unreadable}`, shouldBe('non-numbers', item, 0)];
  // Several choices share one count, so there only a choice's own word shows that it chose the end token.
  const endedAtOnce = finish !== 'limit' && (generated === undefined ? finish !== undefined : generated > 0);
  if (text === '' && mayBeMarkup(item)) return earlyEnd(item);
  if (text === '' && !tokens?.length && steps.length === 0 && !endedAtOnce && asked.tokenLimit !== 0)
    return ['empty', 'is empty', { ...shouldBe('text', item, ''), differ: true }];
  // A stream holds tokens back inside a character or a possible stop word; the `complete` check answers for those.
  const heldBack = NON_ASCII.test(text) || asked.hasStopWords || finish === 'word';
  if (tokens && generated !== undefined && tokens.length !== generated && !(asked.streamed && heldBack))
    return [
      'token-count',
      `delivers ${count(tokens.length, 'token')} and reports ${generated}`,
      asReported('token ids'),
    ];
  const spelt = steps.map((step) => step.text).join('');
  const verbatim = asked.parsed ? text === '' && spelt.trim() !== '' : spelt !== '';
  if (!verbatim || finish !== 'limit' || heldBack || NON_ASCII.test(spelt) || spelt === text) return earlyEnd(item);
  const lacking = `has probabilities for ${steps.length} of ${generated} tokens`;
  if (steps.length < (generated ?? 0)) return ['missing-probabilities', lacking, asReported('probability lists')];
  const misspelt = `has ${count(text.length, 'character')} of text, where its tokens spell ${spelt.length}`;
  return ['text-mismatch', misspelt, shouldBe('text', item, readingOf('spelling', item))];
}

/** A parser gives nothing for the tags that open a reply, and may hold back a call until it is whole. */
function mayBeMarkup({ observed: { asked }, answer: { steps, generated = steps.length } }: Item): boolean {
  if (!asked.parsed || generated === 0) return false;
  if (steps.length > 0) return /^\s*[<[]/.test(steps.map(({ text }) => text).join('')) || asked.tools !== 'none';
  return generated <= MOST_OPENING_TOKENS || asked.tools !== 'none';
}

function earlyEnd(item: Item): ReplyProblem | undefined {
  const { finish, generated, promptTokens = Infinity, truncated } = item.answer;
  const { asked, launch } = item.observed;
  const limit = asked.tokenLimit;
  if (finish !== 'limit' || limit === undefined || generated === undefined || generated >= limit) return undefined;
  const contextFull = truncated === true || promptTokens + generated >= (launch.contextPerSlot ?? 0) - CONTEXT_SLACK;
  if (contextFull || asked.hasOtherLimit) return undefined;
  const problem = `stops "at the limit" after ${generated} of ${limit} tokens`;
  return ['short', problem, shouldBe('reported tokens', item, limit)];
}

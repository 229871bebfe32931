// Whether a reply is whole, well formed and its own. It cannot see a fault that leaves a reply consistent with itself.
import type { Answer, Observed } from '../core/history.js';
import { asString } from '../core/json.js';
import { choicesOf, generates, inputsOf, kindOf, tokenLimitOf } from '../core/request.js';
import { flagValue } from '../core/shell.js';
import { failed, inconclusive, unsupported, type Verdict } from '../core/verdict.js';
import { count, shorten } from '../core/wording.js';
import type { Inquiry } from './inquiry.js';
import { capital } from './survival.js';

const NOT_OFFERED = /not supported|does not support|not implemented|only one completion choice|unsupported param/i;
const TOO_LONG = /too large|exceed/i;
export const NON_ASCII = /[^\0-\x7f]/;

/** A refusal is the server's fault if it calls it so, if it takes the same request alone, or if that is known to be valid. */
export function* refusalVerdict(observed: Observed, valid = false): Inquiry<Verdict | undefined> {
  if (!observed.refusal) return undefined;
  const { status, message } = observed.refusal;
  const said = `${observed.label} to ${observed.request.route} got ${status}: ${shorten(message, 200)}`;
  const lacking = status === 404 || status === 501 || NOT_OFFERED.test(message);
  if (!lacking && (valid || (status >= 500 && !TOO_LONG.test(message))))
    return failed('delivery', 'refused', capital(said));
  const [alone] = yield { need: 'alone', purpose: 'control', server: observed.server, request: observed.request };
  if (alone && !alone.refusal && !alone.reply.cut)
    return failed('delivery', 'refused', capital(said), { details: ['A fresh server takes the same request.'] });
  return lacking ? unsupported(`The server lacks a feature: ${said}`) : inconclusive(`Nothing to judge, since ${said}`);
}

export function replyFault(observed: Observed): Verdict | undefined {
  const [cause, problem] = replyProblem(observed) ?? [];
  if (cause === undefined) return undefined;
  return failed('delivery', cause, `The reply to ${observed.label} ${problem}.`);
}

/** Native replies repeat their prompt and seed, which shows a mix-up with no second run. */
export function routingFault(observed: Observed, all: readonly Observed[]): Verdict | undefined {
  const prompts = all.flatMap(promptsOf).filter((prompt) => prompt !== '');
  for (const { index, echo } of observed.answers) {
    const own = promptsOf(observed)[Math.floor(index / choicesOf(observed.request))];
    if (!own || !echo?.prompt || echo.prompt.includes(own)) continue;
    const other = prompts.find((prompt) => echo.prompt?.trimEnd().endsWith(prompt) && !own.includes(prompt));
    if (other === undefined) continue;
    const [asked, answered] = [own, other].map((prompt) => JSON.stringify(shorten(prompt, 60)));
    return failed('delivery', 'misrouted', `The reply to ${observed.label} holds another prompt's answer.`, {
      details: [`Index ${index} asked ${asked}, and its answer is to ${answered}.`],
    });
  }
  const mate = all.find(
    (other) => hasForeignSeed(other) && other.request.body.seed === observed.answers[0]?.echo?.seed,
  );
  if (!hasForeignSeed(observed) || !mate) return undefined;
  return failed('delivery', 'misrouted', `The reply to ${observed.label} carries the seed of ${mate.label}.`);
}

function hasForeignSeed({ request, answers }: Observed): boolean {
  const echoed = answers[0]?.echo?.seed;
  return answers.length === 1 && echoed !== undefined && request.body.seed !== echoed;
}

function promptsOf({ request }: Observed): string[] {
  return kindOf(request) === 'native' ? inputsOf(request).inputs.map((input) => asString(input)?.trim() ?? '') : [];
}

type Problem = [cause: string, problem: string];

function replyProblem(observed: Observed): Problem | undefined {
  const { reply, request, answers, malformed } = observed;
  if (reply.cut === 'cancelled') return undefined;
  if (reply.cut === 'connection') return ['cut', 'was cut off: the connection closed before its end'];
  if (reply.cut === 'size') return ['oversized', 'grew past the limit on the size of a reply'];
  if (malformed !== undefined) return ['malformed', malformed];
  if (kindOf(request) === 'other') return undefined;
  const due = inputsOf(request).inputs.length * choicesOf(request);
  const ranked = kindOf(request) === 'rerank' && 'top_n' in request.body;
  if (!ranked && answers.length !== due)
    return ['answer-count', `holds ${count(answers.length, 'answer')}, not ${due}`];
  if (!ranked && answers.some(({ index }, place) => index !== place)) {
    return ['indexes', `numbers its answers ${answers.map(({ index }) => index).join(', ')}, not 0 to ${due - 1}`];
  }
  const problems = answers.map((answer) =>
    generates(request) ? textProblem(answer, observed) : vectorProblem(answer),
  );
  return problems.find((problem) => problem !== undefined);
}

function vectorProblem({ vector = [] }: Answer): Problem | undefined {
  if (vector.some((value) => !Number.isFinite(value))) return ['not-a-number', 'holds values that are not numbers'];
  return vector.every((value) => value === 0) ? ['empty', 'holds an empty or all-zero vector'] : undefined;
}

function textProblem(answer: Answer, observed: Observed): Problem | undefined {
  const { text, tokens, steps, generated, finish } = answer;
  const { request } = observed;
  const unreadable = steps.findIndex((step) => [step, ...step.top].some(({ logprob }) => Number.isNaN(logprob)));
  if (unreadable >= 0) return ['not-a-number', `gives NaN for a probability at token ${unreadable}`];
  const endedAtOnce = finish !== 'limit' && (generated ?? steps.length) > 0;
  if (text === '' && !tokens?.length && steps.length === 0 && !endedAtOnce && tokenLimitOf(request) !== 0) {
    return ['empty', 'is empty'];
  }
  // A stream holds tokens back inside a character or a possible stop word; the `complete` check answers for those.
  const heldBack = NON_ASCII.test(text) || 'stop' in request.body || finish === 'word';
  if (tokens && generated !== undefined && tokens.length !== generated && !(request.body.stream === true && heldBack)) {
    return ['token-count', `delivers ${count(tokens.length, 'token')} and reports ${generated}`];
  }
  const spelt = steps.map((step) => step.text).join('');
  const verbatim = kindOf(request) === 'chat' ? text === '' && spelt.trim() !== '' : spelt !== '';
  if (verbatim && finish === 'limit' && !heldBack && !NON_ASCII.test(spelt) && spelt !== text) {
    if (steps.length < (generated ?? 0))
      return ['missing-probabilities', `has probabilities for ${steps.length} of ${generated} tokens`];
    return ['text-mismatch', `has ${count(text.length, 'character')} of text, where its tokens spell ${spelt.length}`];
  }
  return earlyEnd(answer, observed);
}

function earlyEnd(answer: Answer, { request, launch }: Observed): Problem | undefined {
  const { finish, generated, promptTokens = Infinity, truncated } = answer;
  const limit = tokenLimitOf(request);
  if (finish !== 'limit' || limit === undefined || generated === undefined || generated >= limit) return undefined;
  const contextFull = truncated === true || promptTokens + generated >= (launch.contextPerSlot ?? 0) - 2;
  const otherLimit =
    't_max_predict_ms' in request.body ||
    'n_indent' in request.body ||
    flagValue(launch.args, '-n', '--predict', '--n-predict') !== undefined;
  return contextFull || otherLimit
    ? undefined
    : ['short', `stops "at the limit" after ${generated} of ${limit} tokens`];
}

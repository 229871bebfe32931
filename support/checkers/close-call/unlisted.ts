// Finds the tokens of an answer that have no entry, by having a server read what came before each. It takes a request that
// can be sent again with tokens after it.
import type { Answer, Candidate, GeneratedToken, Observed } from '../../core/history.js';
import { isStructured } from '../../core/parts.js';
import { withSettings } from '../../core/variation.js';
import { hasAllIds, hiddenBytesOf, hidesTokens, type Unit } from '../characters.js';
import type { Checker } from '../checker.js';
import { measure } from '../difference.js';
import type { Pair } from '../pairs.js';
import { attempt, referenceFor } from '../reference.js';
import { MOST_HIDDEN_TOKENS, SURE_SPELLING } from '../thresholds.js';

/** A token, and the entry that it is a part of. */
export interface PlacedToken {
  step: GeneratedToken;
  position: number;
  /** It has no entry, and its candidates are the model's own, from a control run. */
  hidden?: boolean;
}

export function listedIn({ steps }: Answer): PlacedToken[] {
  return steps.map((step, position) => ({ step, position }));
}

/**
 * Every token of an answer's first entries. `source` gives the prompt and the server. Of two tokens that could have begun a
 * character, it takes the likelier, which must be ahead by `lead`.
 */
export function* spelledOut(
  answer: Answer,
  source: Observed,
  { entries = Infinity, lead = 0 } = {},
): Checker<PlacedToken[] | undefined> {
  const listed = listedIn(answer).slice(0, entries);
  // A stream may leave out the entries of markup.
  if (listed.some(({ step }) => step.id === undefined) || (source.asked.streamed && isStructured(answer.parts)))
    return undefined;
  if (!hidesTokens(answer)) return listed;
  const tokens: PlacedToken[] = [];
  for (const { step, position } of listed) {
    const hiddenBytes = hiddenBytesOf(step);
    let rest = hiddenBytes ?? step.bytes;
    // A possible stop word is held back, and its text comes with a later entry.
    if (rest === undefined || (step.text === '' && position < listed.length - 1)) return undefined;
    while (rest !== '') {
      if (tokens.length - position >= MOST_HIDDEN_TOKENS) return undefined;
      const top = yield* candidatesAfter(idsOf(tokens), answer, source);
      const next = openingOf(rest, top, lead, hasAllIds(answer) ? answer.tokens![tokens.length] : undefined);
      if (!next) return undefined;
      rest = rest.slice(next.bytes!.length);
      if (rest !== '' || hiddenBytes !== undefined) tokens.push({ step: { ...next, top }, position, hidden: true });
    }
    tokens.push({ step, position });
  }
  return tokens;
}

/** The model's candidates at the token where two answers part, if a character of several tokens came there or before. */
export function* forkAmongCharacters(pair: Pair): Checker<{ top: Candidate[]; choices: [Unit, Unit] } | undefined> {
  const { answer, observed } = pair.expected;
  const answers = [answer, pair.actual.answer];
  if (!answers.some(hidesTokens)) return undefined;
  const entries = (measure(answer, pair.actual.answer).position ?? 0) + 1;
  // Nothing here would show that a draw took the less likely spelling.
  const lead = observed.asked.sampled ? SURE_SPELLING : 0;
  const ids: number[][] = [];
  for (const each of answers)
    ids.push(hasAllIds(each) ? each.tokens! : idsOf((yield* spelledOut(each, observed, { entries, lead })) ?? []));
  const [left, right] = ids as [number[], number[]];
  const place = left.findIndex((id, at) => id !== (right[at] ?? id));
  const top = place < 0 ? [] : yield* candidatesAfter(left.slice(0, place), answer, observed);
  const choiceIn = (own: number[]): Unit => ({ id: own[place], text: '' });
  return top.length > 0 ? { top, choices: [choiceIn(left), choiceIn(right)] } : undefined;
}

/** Empty where the server cannot be asked. */
export function* candidatesAfter(after: number[], { promptTokens }: Answer, source: Observed): Checker<Candidate[]> {
  const subject = { server: withSettings(source.server, { speculation: null }), request: source.request };
  const read = (yield* attempt(referenceFor(subject, {}, [{ after, wide: true }])))?.answers[0];
  const isSamePrompt = promptTokens === undefined || read?.promptTokens === promptTokens + after.length;
  return isSamePrompt && !read?.afterSampling ? (read?.steps[0]?.top ?? []) : [];
}

export function idsOf(tokens: readonly PlacedToken[]): number[] {
  return tokens.map(({ step }) => step.id!);
}

/** The candidate with which these bytes were begun. */
function openingOf(bytes: string, top: Candidate[], lead: number, id: number | undefined): Candidate | undefined {
  const [best, next] = top.filter((each) => each.bytes && bytes.startsWith(each.bytes) && (id ?? each.id) === each.id);
  return next && best!.logprob - next.logprob < lead ? undefined : best;
}

// llama-server's own routes, and the choice of reader for the others that it offers.
import type { Answer, Parsed, Reply } from '../../core/history.js';
import { asArray, asNumber, asObject, asString, type JsonObject } from '../../core/json.js';
import type { Request } from '../../core/plan.js';
import { readAnthropic } from '../shared/readers/anthropic.js';
import { Answers, type Messages, readMessages, UNFINISHED } from '../shared/readers/messages.js';
import { readOpenAi } from '../shared/readers/openai.js';
import { readResponses } from '../shared/readers/responses.js';
import { addSteps, addTimings } from '../shared/readers/tokens.js';
import { readVectors } from '../shared/readers/vectors.js';
import { readDocument } from './documents.js';
import { addEarlyFields, type EarlyProbabilities, isEarlyEntry } from './replies-2024.js';
import { isDocument, keptStreamOf, kindOf, type RouteKind } from './request.js';

const READERS: Record<RouteKind, (messages: Messages, early: EarlyProbabilities) => Parsed> = {
  native: readNative,
  openai: readOpenAi,
  chat: readOpenAi,
  messages: readAnthropic,
  responses: readResponses,
  embedding: readVectors,
  rerank: readVectors,
  other: () => ({ answers: [] }),
};

const FINISHES: Record<string, Answer['finish']> = { limit: 'limit', eos: 'end', word: 'word' };

/** The builds of 2024 give probabilities after sampling, whatever is asked. Forks in their form may do as later builds do. */
export function parseReply(request: Request, reply: Reply, alwaysAfterSampling = true): Parsed {
  const kind = kindOf(request);
  const from = keptStreamOf(request)?.from;
  if (from !== undefined && reply.status === 404 && /stream/i.test(reply.body))
    return { answers: [], malformed: 'says that the server no longer has the stream' };
  if (from === 0) return readMessages(reply, readResumed);
  if (isDocument(request) && reply.status === 200) return readDocument(request, reply);
  if (kind === 'other' && reply.status === 200) return { answers: [] };
  const early = alwaysAfterSampling ? 'sampler' : request.body.post_sampling_probs === true ? 'weights' : 'model';
  const parsed = readMessages(reply, (messages) => READERS[kind](messages, early));
  // Unless they are asked for, the ids come back as an empty list.
  if (kind === 'native' && request.body.return_tokens !== true && request.body.stream !== true) {
    for (const answer of parsed.answers) answer.tokens = undefined;
  }
  return parsed;
}

/** It comes in the form of the route that started it. */
function readResumed(stream: Messages): Parsed {
  const { choices, type } = stream.messages[0] ?? {};
  const typed = asString(type)?.startsWith('response.') ? 'responses' : 'messages';
  return READERS[choices ? 'chat' : type ? typed : 'native'](stream, 'model');
}

function readNative({ messages, streamed }: Messages, early: EarlyProbabilities): Parsed {
  const answers = new Answers();
  const ended = new Set<Answer>();
  const parts = messages.flatMap((message) =>
    Array.isArray(message.results) ? message.results.map(asObject) : [message],
  );
  for (const [place, part] of parts.entries()) {
    const answer = answers.at(asNumber(part.index) ?? (streamed ? 0 : place), streamed);
    answer.text += asString(part.content) ?? '';
    // A report of progress through the prompt carries a token that was never generated.
    if (Array.isArray(part.tokens) && part.prompt_progress === undefined) {
      answer.tokens ??= [];
      for (const token of part.tokens) answer.tokens.push(Number(token));
    }
    if (!isEarlyEntry(asArray(part.completion_probabilities)[0])) addSteps(answer, part.completion_probabilities);
    // Some builds stream a speculated token with no entry at all. A placeholder keeps the later ones in their places.
    const [id] = asArray(part.tokens);
    if (streamed && answer.steps.length > 0 && typeof id === 'number' && part.completion_probabilities === undefined) {
      answer.steps.push({ id, text: asString(part.content) ?? '', logprob: 0, top: [] });
    }
    if (part.stop === true || !streamed) {
      ended.add(answer);
      addEnding(answer, part);
    }
    addEarlyFields(answer, part, early);
  }
  const all = answers.all();
  return {
    answers: all,
    malformed: streamed && (all.length === 0 || ended.size < all.length) ? UNFINISHED : undefined,
  };
}

function addEnding(answer: Answer, part: JsonObject): void {
  const settings = asObject(part.generation_settings);
  answer.finish = FINISHES[asString(part.stop_type) ?? ''];
  answer.generated = asNumber(part.tokens_predicted);
  answer.promptTokens = asNumber(part.tokens_evaluated);
  answer.heldTokens = asNumber(part.tokens_cached);
  answer.slot = asNumber(part.id_slot);
  answer.truncated = part.truncated === true;
  answer.echo = {
    prompt: asString(part.prompt),
    seed: asNumber(settings.seed),
    settings: Object.keys(settings),
    // A bias of minus infinity is printed as null.
    bannedTokens: asArray(settings.logit_bias)
      .map(asObject)
      .flatMap(({ token, bias }) => (bias === null ? (asNumber(token) ?? []) : [])),
  };
  addTimings(answer, part.timings);
}

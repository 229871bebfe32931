// OpenAI's completion and chat routes.
import type { Answer, Candidate, Parsed } from '../../../core/history.js';
import { asArray, asNumber, asObject, asString, type Json, type JsonObject } from '../../../core/json.js';
import type { Parts } from '../../../core/parts.js';
import { textOf } from '../../../core/written-json.js';
import { Answers, type Messages, UNFINISHED } from './messages.js';
import { idProblem, noParts, withParts } from './parts.js';
import { addSteps, addTimings } from './tokens.js';

const ENDINGS = new Map<string, Parts['ending']>([
  ['length', 'limit'],
  ['tool_calls', 'calls'],
]);

export function readOpenAi({ messages, streamed, done }: Messages): Parsed {
  const answers = new Answers();
  const unlisted: Unlisted[] = [];
  for (const message of messages) {
    const choices = asArray(message.choices).map(asObject);
    const touched = choices.map((choice) =>
      addChoice(answers.at(asNumber(choice.index) ?? 0, streamed), choice, unlisted),
    );
    // Counts cover the whole message, so they describe an answer only where there is one. They may come last, alone.
    const [only, another] = choices.length > 0 ? touched : answers.all();
    if (only && !another) addCounts(only, message);
  }
  // Some builds stream a speculated token with no entry at all. A placeholder keeps the later ones in their places.
  for (const { answer, place, text } of unlisted.toReversed())
    if (answer.drafts) answer.steps.splice(place, 0, { text, logprob: 0, top: [] });
  const all = answers.all();
  const finished = done && all.every(({ finish }) => finish !== undefined);
  if (streamed && !finished) return { answers: all, malformed: UNFINISHED };
  return { answers: all, malformed: idProblem(all), framed: true };
}

/** A chunk of a chat stream that has text and no probabilities, where earlier ones had them. */
interface Unlisted {
  answer: Answer;
  place: number;
  text: string;
}

function addChoice(answer: Answer, choice: JsonObject, unlisted: Unlisted[]): Answer {
  if (choice.message ?? choice.delta) withParts(answer, withChoice(answer.parts ?? noParts(), choice));
  else answer.text += asString(choice.text) ?? '';
  const logprobs = asObject(choice.logprobs);
  const ids = asArray(choice.token_ids).map(Number);
  if (Array.isArray(choice.token_ids)) answer.tokens = [...(answer.tokens ?? []), ...ids];
  const text = asString(asObject(choice.delta).content);
  if (text && !logprobs.content && answer.steps.length > 0) unlisted.push({ answer, place: answer.steps.length, text });
  addSteps(answer, logprobs.content);
  if (!logprobs.content) addColumns(answer, logprobs, ids);
  const reason = asString(choice.finish_reason);
  if (reason) answer.finish = reason === 'length' ? 'limit' : 'stop';
  if (reason && answer.parts) answer.parts.ending = ENDINGS.get(reason) ?? 'stop';
  return answer;
}

function withChoice(parts: Parts, { message, delta }: JsonObject): Parts {
  const { reasoning_content, reasoning, thinking, content, tool_calls } = asObject(message ?? delta);
  // Some servers send the thought under two of its names.
  parts.thought += [reasoning_content, reasoning, thinking].map(asString).find(Boolean) ?? '';
  parts.content += asString(content) ?? '';
  for (const { index, id, function: piece } of asArray(tool_calls).map(asObject)) {
    // A call of a stream comes in pieces, under its index. One with an id of its own is a new call, whatever that says.
    const begun = message ? undefined : parts.calls[asNumber(index) ?? parts.calls.length - 1];
    const goesOn = begun && (!id || !begun.id || id === begun.id);
    const call = goesOn ? begun : parts.calls[parts.calls.push({ name: '', arguments: '' }) - 1]!;
    const { name, arguments: given = '' } = asObject(piece);
    call.id ||= asString(id);
    call.name += asString(name) ?? '';
    call.arguments += given === null ? '' : textOf(given);
  }
  return parts;
}

/** OpenAI's own shape for completions: parallel lists, with each token's candidates keyed by their text. */
function addColumns(answer: Answer, { tokens, token_logprobs, top_logprobs }: JsonObject, ids: number[]): void {
  for (const [place, token] of asArray(tokens).entries()) {
    const top = Object.entries(asObject(asArray(top_logprobs)[place])).map(([text, value]) => candidateOf(text, value));
    const chosen = candidateOf(asString(token) ?? '', asArray(token_logprobs)[place]);
    const id = chosen.id ?? (ids.length === asArray(tokens).length ? ids[place] : undefined);
    answer.steps.push({ ...chosen, id, top: top.sort((a, b) => b.logprob - a.logprob) });
  }
}

/** Asked to, vLLM puts a token's id in place of its text. */
function candidateOf(text: string, logprob: Json | undefined): Candidate {
  const id = /^token_id:(\d+)$/.exec(text)?.[1];
  return { ...(id === undefined ? { text } : { id: Number(id), text: '' }), logprob: asNumber(logprob) ?? Number.NaN };
}

function addCounts(answer: Answer, { usage, timings }: JsonObject): void {
  const { completion_tokens, prompt_tokens, prompt_tokens_details } = asObject(usage);
  answer.generated = asNumber(completion_tokens) ?? asNumber(asObject(timings).predicted_n) ?? answer.generated;
  answer.promptTokens = asNumber(prompt_tokens) ?? answer.promptTokens;
  answer.cachedTokens = asNumber(asObject(prompt_tokens_details).cached_tokens) ?? answer.cachedTokens;
  addTimings(answer, timings);
}

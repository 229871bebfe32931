// OpenAI's completion and chat routes.
import type { Answer, Parsed } from '../../core/history.js';
import { asArray, asNumber, asObject, asString, type JsonObject } from '../../core/json.js';
import { Answers, type Messages, UNFINISHED } from './messages.js';
import { addSteps, addTimings } from './steps.js';

export function readOpenAi({ messages, streamed, done }: Messages): Parsed {
  const answers = new Answers();
  for (const message of messages) {
    const choices = asArray(message.choices).map(asObject);
    const touched = choices.map((choice) => addChoice(answers.at(asNumber(choice.index) ?? 0, streamed), choice));
    // Counts cover the whole message, so they describe an answer only where there is one. They may come last, alone.
    const [only, another] = choices.length > 0 ? touched : answers.all();
    if (only && !another) addCounts(only, message);
  }
  const all = answers.all();
  const finished = done && all.every(({ finish }) => finish !== undefined);
  return { answers: all, malformed: streamed && !finished ? UNFINISHED : undefined };
}

function addChoice(answer: Answer, choice: JsonObject): Answer {
  const { reasoning_content, content, tool_calls } = asObject(choice.message ?? choice.delta);
  const calls = asArray(tool_calls).flatMap((call) => Object.values(asObject(asObject(call).function)));
  answer.text += [choice.text, reasoning_content, content, ...calls].map((part) => asString(part) ?? '').join('');
  addSteps(answer, asObject(choice.logprobs).content);
  const reason = asString(choice.finish_reason);
  if (reason) answer.finish = reason === 'length' ? 'limit' : 'stop';
  return answer;
}

function addCounts(answer: Answer, { usage, timings }: JsonObject): void {
  const { completion_tokens, prompt_tokens } = asObject(usage);
  answer.generated = asNumber(completion_tokens) ?? asNumber(asObject(timings).predicted_n) ?? answer.generated;
  answer.promptTokens = asNumber(prompt_tokens) ?? answer.promptTokens;
  addTimings(answer, timings);
}

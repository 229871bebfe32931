// The /v1/messages route. It carries text and counts, and no probabilities.
import type { Answer, Parsed } from '../../../core/history.js';
import { asArray, asNumber, asObject, asString } from '../../../core/json.js';
import { type Messages, UNFINISHED, UNSTARTED } from './messages.js';

const FINISHES: Record<string, Answer['finish']> = {
  max_tokens: 'limit',
  end_turn: 'stop',
  stop_sequence: 'word',
  tool_use: 'stop',
};

export function readAnthropic({ messages, streamed }: Messages): Parsed {
  const answer: Answer = { index: 0, text: '', steps: [] };
  for (const message of messages) {
    const delta = asObject(message.delta);
    for (const { text, thinking } of [delta, ...asArray(message.content).map(asObject)]) {
      answer.text += asString(thinking) ?? asString(text) ?? '';
    }
    answer.finish = FINISHES[asString(message.stop_reason ?? delta.stop_reason) ?? ''] ?? answer.finish;
    answer.generated = asNumber(asObject(message.usage).output_tokens) ?? answer.generated;
  }
  if (streamed && messages[0]?.type !== 'message_start') return { answers: [answer], malformed: UNSTARTED };
  return {
    answers: [answer],
    malformed: streamed && messages.at(-1)?.type !== 'message_stop' ? UNFINISHED : undefined,
  };
}

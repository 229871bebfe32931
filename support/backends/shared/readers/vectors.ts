// Embeddings and rerank scores, in llama-server's shapes and OpenAI's.
import { unpacked } from '../../../core/floats.js';
import type { Parsed } from '../../../core/history.js';
import { asArray, asNumber, asObject, type Json } from '../../../core/json.js';
import { Answers, type Messages } from './messages.js';

export function readVectors({ messages }: Messages): Parsed {
  const answers = new Answers();
  const items = messages.flatMap((message) => {
    const list = message.data ?? message.results;
    return list === undefined ? [message] : asArray(list).map(asObject);
  });
  for (const [place, { index, embedding, relevance_score, score }] of items.entries()) {
    answers.at(asNumber(index) ?? place, false).vector = valuesOf(embedding ?? [relevance_score ?? score ?? null]);
  }
  return { answers: answers.all() };
}

function valuesOf(value: Json): number[] {
  if (typeof value === 'string') return unpacked(value);
  return asArray(value)
    .flatMap((row) => (Array.isArray(row) ? row : [row]))
    .map((each) => asNumber(each) ?? Number.NaN);
}

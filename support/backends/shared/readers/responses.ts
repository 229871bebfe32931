// The /v1/responses route. It carries text and counts, and no reason for its end.
import type { Parsed } from '../../../core/history.js';
import { asArray, asNumber, asObject, asString, type Json } from '../../../core/json.js';
import { type Messages, UNFINISHED, UNSTARTED } from './messages.js';

export function readResponses({ messages, streamed }: Messages): Parsed {
  const response = asObject(streamed ? messages.at(-1)?.response : messages[0]);
  const join = (parts: (Json | undefined)[]): string => parts.map((part) => asString(part) ?? '').join('');
  const whole = join(
    asArray(response.output).flatMap((item) => asArray(asObject(item).content).map((part) => asObject(part).text)),
  );
  const text = streamed
    ? join(messages.filter(({ type }) => asString(type)?.endsWith('text.delta')).map(({ delta }) => delta))
    : whole;
  const answers = [{ index: 0, text, steps: [], generated: asNumber(asObject(response.usage).output_tokens) }];
  if (streamed && messages[0]?.type !== 'response.created') return { answers, malformed: UNSTARTED };
  if (streamed && !/^response\.(completed|incomplete)$/.test(asString(messages.at(-1)?.type) ?? ''))
    return { answers, malformed: UNFINISHED };
  return { answers, malformed: text === whole ? undefined : 'is a stream whose parts do not add up to its final text' };
}

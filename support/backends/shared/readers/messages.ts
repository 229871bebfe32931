import { createParser } from 'eventsource-parser';

import type { Answer, Parsed, Reply } from '../../../core/history.js';
import { asNumber, asObject, asString, isObject, type Json, type JsonObject, parseJson } from '../../../core/json.js';
import { shorten } from '../../../core/wording.js';
import { parseAsWritten } from '../../../core/written-json.js';

/** A call's arguments must keep every digit. Reading all replies that way would be slow. */
const CALL_AS_OBJECT = /"(input|arguments)"\s*:\s*\{/;

/** A reply as a list of JSON messages: one for a whole body, or one for each item of an array or event of a stream. */
export interface Messages {
  messages: JsonObject[];
  streamed: boolean;
  /** The stream ended with `[DONE]`. */
  done: boolean;
}

/** Hands `read` the messages of a reply that is neither an error nor unreadable. */
export function readMessages(reply: Reply, read: (messages: Messages) => Parsed): Parsed {
  const { status, body } = reply;
  if (status === undefined) return { answers: [] };
  if (status < 200 || status > 299)
    return { answers: [], refusal: { status, message: errorText(parseJson(body)) ?? body } };
  const streamed = /^\s*(data|event|error|id)?:/.test(body);
  const texts = streamed ? eventsOf(body) : [body];
  const messages: JsonObject[] = [];
  for (const text of texts.filter((each) => each !== '[DONE]')) {
    const plain = parseJson(text);
    const value = plain && CALL_AS_OBJECT.test(text) ? parseAsWritten(text) : plain;
    if (streamed && value === null) continue;
    const items = Array.isArray(value) ? value : [value];
    if (!items.every(isObject))
      return { answers: [], malformed: `is not the JSON that was due: ${JSON.stringify(shorten(text, 80))}` };
    for (const item of items) messages.push(item);
  }
  const failure = messages.find((message) => message.error !== undefined && message.error !== null);
  if (!failure) return read({ messages, streamed, done: texts.at(-1) === '[DONE]' });
  return {
    answers: [],
    refusal: { status: asNumber(asObject(failure.error).code) ?? 500, message: errorText(failure) ?? '' },
  };
}

export const UNSTARTED = 'is a stream that lacks its opening event';
export const UNFINISHED = 'is a stream that ended without its stop event';

/** Collects the parts of a reply under their index. */
export class Answers {
  private readonly list: Answer[] = [];

  /** The parts of a stream join the answer with their index. In a whole reply, each is an answer of its own. */
  at(index: number, streamed: boolean): Answer {
    const found = streamed ? this.list.find((answer) => answer.index === index) : undefined;
    return found ?? this.list[this.list.push({ index, text: '', steps: [] }) - 1]!;
  }

  all(): Answer[] {
    return this.list.toSorted((a, b) => a.index - b.index);
  }
}

function eventsOf(body: string): string[] {
  const events: string[] = [];
  const parser = createParser({
    onEvent: ({ data }) => events.push(data),
    // Older builds send an error in a field that the format does not have.
    onError: ({ field, value }) => field === 'error' && events.push(`{"error":${value}}`),
  });
  parser.feed(body);
  return events;
}

function errorText(body: Json | undefined): string | undefined {
  const { error, message } = asObject(body);
  return asString(asObject(error).message) ?? asString(error) ?? asString(message);
}

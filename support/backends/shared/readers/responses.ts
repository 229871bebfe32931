// The /v1/responses route. It carries parts and counts, and no probabilities.
import type { Answer, Parsed } from '../../../core/history.js';
import { asArray, asNumber, asObject, asString, type JsonObject } from '../../../core/json.js';
import { differingPart, type Parts, type ToolCall } from '../../../core/parts.js';
import { type Messages, UNFINISHED, UNSTARTED } from './messages.js';
import { idProblem, noParts, withParts } from './parts.js';

export function readResponses({ messages, streamed }: Messages): Parsed {
  const { output, status, usage } = asObject(streamed ? messages.at(-1)?.response : messages[0]);
  const { input_tokens, input_tokens_details, output_tokens } = asObject(usage);
  const whole = partsOfItems(asArray(output).map(asObject));
  const parts = streamed ? partsOfEvents(messages) : whole;
  const answer: Answer = {
    index: 0,
    text: '',
    steps: [],
    generated: asNumber(output_tokens),
    promptTokens: asNumber(input_tokens),
    cachedTokens: asNumber(asObject(input_tokens_details).cached_tokens),
  };
  if (status === 'incomplete') answer.finish = parts.ending = 'limit';
  if (status === 'completed') [answer.finish, parts.ending] = ['stop', parts.calls.length > 0 ? 'calls' : 'stop'];
  const answers = [withParts(answer, parts)];
  if (streamed && messages[0]?.type !== 'response.created') return { answers, malformed: UNSTARTED };
  if (streamed && !/^response\.(completed|incomplete)$/.test(asString(messages.at(-1)?.type) ?? ''))
    return { answers, malformed: UNFINISHED };
  const problem = streamed ? streamProblem(messages, parts, whole) : undefined;
  return { answers, malformed: problem ?? idProblem(answers), framed: true };
}

/**
 * A stream gives the reply three times: in pieces, item by item, and whole at the end. A client may read any of them.
 */
function streamProblem(events: JsonObject[], pieces: Parts, whole: Parts): string | undefined {
  const done = events.filter(({ type }) => type === 'response.output_item.done').map(({ item }) => asObject(item));
  const idsOf = ({ calls }: Parts): string => calls.map(({ id }) => id).join();
  for (const [name, told] of Object.entries({ pieces, 'finished items': partsOfItems(done) })) {
    const part = differingPart(told, whole) ?? (idsOf(told) === idsOf(whole) ? undefined : 'ids of calls');
    if (part) return `is a stream whose ${name} do not add up to its final ${part}`;
  }
  return undefined;
}

function partsOfItems(items: JsonObject[]): Parts {
  const parts = noParts();
  for (const item of items) {
    const texts = asArray(item.content).map((piece) => asString(asObject(piece).text) ?? '');
    parts[item.type === 'reasoning' ? 'thought' : 'content'] += texts.join('');
    if (item.type === 'function_call') parts.calls.push(callOf(item));
  }
  return parts;
}

function partsOfEvents(events: JsonObject[]): Parts {
  const parts = noParts();
  const calls = new Map<string | undefined, ToolCall>();
  for (const { type, delta, item, item_id } of events) {
    const piece = asString(delta) ?? '';
    if (type === 'response.reasoning_text.delta') parts.thought += piece;
    if (type === 'response.output_text.delta') parts.content += piece;
    const { type: kind, id } = asObject(item);
    if (type === 'response.output_item.added' && kind === 'function_call') {
      parts.calls.push(callOf(asObject(item)));
      calls.set(asString(id), parts.calls.at(-1)!);
    }
    const call = calls.get(asString(item_id)) ?? parts.calls.at(-1);
    if (type === 'response.function_call_arguments.delta' && call) call.arguments += piece;
  }
  return parts;
}

function callOf(item: JsonObject): ToolCall {
  return { id: asString(item.call_id), name: asString(item.name) ?? '', arguments: asString(item.arguments) ?? '' };
}

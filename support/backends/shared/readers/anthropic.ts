// The /v1/messages route. It carries parts and counts, and no probabilities.
import type { Answer, Parsed } from '../../../core/history.js';
import { asArray, asNumber, asObject, asString, type Json, type JsonObject } from '../../../core/json.js';
import type { Parts, ToolCall } from '../../../core/parts.js';
import { jsonText } from '../../../core/written-json.js';
import { type Messages, UNFINISHED, UNSTARTED } from './messages.js';
import { idProblem, noParts, withParts } from './parts.js';

const FINISHES = new Map<Json | undefined, [Answer['finish'], Parts['ending']]>([
  ['max_tokens', ['limit', 'limit']],
  ['end_turn', ['stop', 'stop']],
  ['stop_sequence', ['word', 'stop']],
  ['tool_use', ['stop', 'calls']],
]);

const BLOCK_OF_DELTA = new Map<Json | undefined, string>([
  ['text_delta', 'text'],
  ['thinking_delta', 'thinking'],
  ['input_json_delta', 'tool_use'],
]);

export function readAnthropic({ messages, streamed }: Messages): Parsed {
  const answer: Answer = { index: 0, text: '', steps: [] };
  const parts = noParts();
  const calls = new Map<number | undefined, ToolCall>();
  for (const message of messages) {
    const delta = asObject(message.delta);
    for (const block of [asObject(message.content_block), delta, ...asArray(message.content).map(asObject)]) {
      parts.thought += asString(block.thinking) ?? '';
      parts.content += asString(block.text) ?? '';
      if (block.type !== 'tool_use') continue;
      const input = streamed ? { arguments: '' } : { arguments: jsonText(block.input ?? {}), asObject: true };
      parts.calls.push({ id: asString(block.id), name: asString(block.name) ?? '', ...input });
      calls.set(asNumber(message.index), parts.calls.at(-1)!);
    }
    const call = calls.get(asNumber(message.index));
    if (call) call.arguments += asString(delta.partial_json) ?? '';
    const finish = FINISHES.get(message.stop_reason ?? delta.stop_reason);
    if (finish) [answer.finish, parts.ending] = finish;
    addUsage(answer, asObject(message.usage ?? asObject(message.message).usage));
  }
  const answers = [withParts(answer, parts)];
  if (streamed && messages[0]?.type !== 'message_start') return { answers, malformed: UNSTARTED };
  if (streamed && messages.at(-1)?.type !== 'message_stop') return { answers, malformed: UNFINISHED };
  return { answers, malformed: blockProblem(messages) ?? idProblem(answers), framed: true };
}

/** Its count of input tokens leaves out those that came from the cache. */
function addUsage(answer: Answer, { input_tokens, cache_read_input_tokens, output_tokens }: JsonObject): void {
  answer.generated = asNumber(output_tokens) ?? answer.generated;
  if (typeof input_tokens !== 'number') return;
  answer.cachedTokens = asNumber(cache_read_input_tokens) ?? answer.cachedTokens;
  answer.promptTokens = input_tokens + (answer.cachedTokens ?? 0);
}

/** A client opens a block, files each delta under the block's index, and acts on the block once it is closed. */
function blockProblem(messages: JsonObject[]): string | undefined {
  const blocks = new Map<number | undefined, string | undefined>();
  const closed = new Set<number | undefined>();
  for (const { type, index, content_block, delta } of messages) {
    const place = asNumber(index);
    if (type === 'content_block_start') {
      if (blocks.has(place)) return `is a stream that opens its block ${place} twice`;
      blocks.set(place, asString(asObject(content_block).type));
    }
    if (type === 'content_block_stop') closed.add(place);
    const due = type === 'content_block_delta' ? BLOCK_OF_DELTA.get(asObject(delta).type) : undefined;
    if (due !== undefined && !blocks.get(place)?.endsWith(due))
      return `is a stream that adds to a ${due} block ${place}, which it has not opened`;
    if (due !== undefined && closed.has(place)) return `is a stream that adds to its block ${place} after closing it`;
  }
  const open = [...blocks.keys()].filter((place) => !closed.has(place));
  return open.length > 0 ? `is a stream that never closes its block ${open[0]}` : undefined;
}

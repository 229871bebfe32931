// Puts a request for /v1/chat/completions in the form of the two other chat routes.
import { SetupError } from '../../core/errors.js';
import { asArray, asObject, asString, type Json, type JsonObject, parseJson, withChanges } from '../../core/json.js';
import type { Request } from '../../core/plan.js';
import { parseAsWritten, textOf } from '../../core/written-json.js';
import { isChat, kindOf, type RouteKind } from './request.js';

/** Neither of the other routes gives probabilities, and both always give their usage. */
const CHAT_ONLY = { logprobs: null, top_logprobs: null, stream_options: null };

/** Fields that a route has no name of its own for stay as they are. */
export function inFormOf(route: string, request: Request): Request {
  const moved = { ...request, route };
  if (kindOf(request) !== 'chat' || !isChat(moved)) {
    throw new SetupError(
      `a request to ${request.route} cannot be put in the form of ${route}. Write it for "/v1/chat/completions", and name that route, "/v1/messages" or "/v1/responses".`,
    );
  }
  if (kindOf(moved) === 'chat') return moved;
  const changes = (kindOf(moved) === 'messages' ? messagesFields : responsesFields)(request.body);
  return { ...moved, body: withChanges(request.body, { ...CHAT_ONLY, ...changes }) };
}

/** The field that holds a chat request's turns, and those turns. */
export function turnsOf(request: Request): { field: string; turns: Json[] } {
  const field = kindOf(request) === 'responses' ? 'input' : 'messages';
  const value = request.body[field];
  return { field, turns: typeof value === 'string' ? [{ role: 'user', content: value }] : asArray(value) };
}

export function turnsFor(kind: RouteKind, messages: JsonObject[]): JsonObject[] {
  if (kind === 'responses') return messages.flatMap(responsesItems);
  return kind === 'messages' ? messagesTurns(messages) : messages;
}

/** A text or a picture, from its form in chat. */
export function pieceFor(kind: RouteKind, piece: JsonObject): JsonObject {
  const url = asString(asObject(piece.image_url).url);
  if (kind === 'responses') return url ? { type: 'input_image', image_url: url } : { ...piece, type: 'input_text' };
  if (kind !== 'messages' || url === undefined) return piece;
  const [, media_type, data] = /^data:(.*?);base64,(.*)$/s.exec(url) ?? [];
  return { type: 'image', source: data ? { type: 'base64', media_type: media_type!, data } : { type: 'url', url } };
}

function messagesFields({ messages, tools, tool_choice, parallel_tool_calls, stop }: JsonObject): JsonObject {
  const [first, ...later] = asArray(messages).map(asObject);
  const system = first?.role === 'system' ? first.content : undefined;
  const named = asObject(asObject(tool_choice).function).name;
  const choice: JsonObject = {
    ...(named ? { type: 'tool', name: named } : { type: tool_choice === 'required' ? 'any' : (tool_choice ?? 'auto') }),
    ...(parallel_tool_calls === false && { disable_parallel_tool_use: true }),
  };
  return {
    system: system ?? null,
    messages: messagesTurns(system === undefined && first ? [first, ...later] : later),
    tools: tools
      ? functionsOf(tools).map(({ parameters = {}, ...rest }) => ({ ...rest, input_schema: parameters }))
      : null,
    tool_choice: tool_choice !== undefined || parallel_tool_calls === false ? choice : null,
    parallel_tool_calls: null,
    stop: null,
    stop_sequences: stop === undefined ? null : [stop].flat(),
  };
}

/** The results of one turn's calls share a message. */
function messagesTurns(messages: JsonObject[]): JsonObject[] {
  const turns: JsonObject[] = [];
  for (const [place, message] of messages.entries()) {
    const { role = 'user', content = '', reasoning_content: thinking, tool_calls, tool_call_id = '' } = message;
    if (role === 'tool') {
      if (messages[place - 1]?.role !== 'tool') turns.push({ role: 'user', content: [] });
      const result = { type: 'tool_result', tool_use_id: tool_call_id, content: contentFor('messages', content) };
      asArray(turns.at(-1)!.content).push(result);
    } else if (thinking || tool_calls) {
      const blocks: JsonObject[] = [
        ...(thinking ? [{ type: 'thinking', thinking, signature: '' }] : []),
        ...(content ? [{ type: 'text', text: content }] : []),
        ...callsOf(tool_calls).map(({ id, name, given }) => ({
          type: 'tool_use',
          id,
          name,
          input: parseJson(given) === undefined ? {} : parseAsWritten(given),
        })),
      ];
      turns.push({ role, content: blocks });
    } else turns.push({ role, content: contentFor('messages', content) });
  }
  return turns;
}

function responsesFields({ messages, tools, tool_choice = null, max_tokens = null }: JsonObject): JsonObject {
  const named = asObject(asObject(tool_choice).function).name;
  return {
    messages: null,
    input: asArray(messages).map(asObject).flatMap(responsesItems),
    tools: tools ? functionsOf(tools).map((tool) => ({ type: 'function', ...tool })) : null,
    tool_choice: named ? { type: 'function', name: named } : tool_choice,
    max_tokens: null,
    ...(max_tokens !== null && { max_output_tokens: max_tokens }),
  };
}

function responsesItems(message: JsonObject): JsonObject[] {
  const { role = 'user', content = '', reasoning_content: thought, tool_calls, tool_call_id = '' } = message;
  const said = contentFor('responses', content);
  if (role === 'tool') return [{ type: 'function_call_output', call_id: tool_call_id, output: said }];
  if (role !== 'assistant') return [{ role, content: said }];
  return [
    ...(thought ? [{ type: 'reasoning', summary: [], content: [{ type: 'reasoning_text', text: thought }] }] : []),
    ...(content ? [{ type: 'message', role, content: [{ type: 'output_text', text: content }] }] : []),
    ...callsOf(tool_calls).map(({ id, name, given }) => ({
      type: 'function_call',
      call_id: id,
      name,
      arguments: given,
    })),
  ];
}

function contentFor(kind: RouteKind, content: Json): Json {
  return Array.isArray(content) ? content.map((piece) => pieceFor(kind, asObject(piece))) : content;
}

function functionsOf(tools: Json): JsonObject[] {
  return asArray(tools).map((tool) => asObject(asObject(tool).function));
}

function callsOf(calls: Json | undefined): { id: Json; name: Json; given: string }[] {
  return asArray(calls).map((call) => {
    const { name = '', arguments: given = {} } = asObject(asObject(call).function);
    return { id: asObject(call).id ?? '', name, given: textOf(given) };
  });
}

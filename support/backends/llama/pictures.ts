// Adds a picture to a request, in the form of its route.
import { SetupError } from '../../core/errors.js';
import { asArray, asObject, isObject, type Json, type JsonObject } from '../../core/json.js';
import type { Request } from '../../core/plan.js';
import { pieceFor, turnsOf } from './chat-forms.js';
import { MEDIA_MARKER } from './environment.js';
import { inputsOf, isChat, kindOf } from './request.js';

export interface Picture {
  mediaType: string;
  bytes: Buffer;
}

/** The fields that change. It goes at the end of the last message, which may be a tool's result, or of the prompt. */
export function fieldsWithPicture(request: Request, { mediaType, bytes }: Picture): JsonObject {
  const data = bytes.toString('base64');
  if (!isChat(request)) return promptWith(request, data);
  const kind = kindOf(request);
  const picture = pieceFor(kind, { type: 'image_url', image_url: { url: `data:${mediaType};base64,${data}` } });
  const ending = (holder: JsonObject): JsonObject => {
    const key = holder.type === 'function_call_output' ? 'output' : 'content';
    const held = holder[key];
    const pieces =
      typeof held === 'string' && held !== '' ? [pieceFor(kind, { type: 'text', text: held })] : asArray(held);
    const last = asObject(pieces.at(-1));
    return { ...holder, [key]: last.type === 'tool_result' ? pieces.with(-1, ending(last)) : [...pieces, picture] };
  };
  const { field, turns } = turnsOf(request);
  const last = turns.at(-1);
  if (!isObject(last)) throw new SetupError(`the request has no message to hold a picture. Give it "${field}" first.`);
  return { [field]: turns.with(-1, ending(last)) };
}

function promptWith(request: Request, data: string): JsonObject {
  const { field } = inputsOf(request);
  const prompt: Json = request.body[field] ?? null;
  const { prompt_string: text = prompt, multimodal_data } = asObject(prompt);
  if (typeof text !== 'string')
    throw new SetupError('a picture needs a chat message, or one prompt as text, to follow. Give the request one.');
  return { [field]: { prompt_string: text + MEDIA_MARKER, multimodal_data: [...asArray(multimodal_data), data] } };
}

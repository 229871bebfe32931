// The parts of a chat reply, in the same terms for every route and dialect.
import { hashOf } from './hash.js';
import { type Json, parseJson } from './json.js';
import { parseAsWritten, textOf } from './written-json.js';

export interface ToolCall {
  id?: string;
  name: string;
  /** JSON text, unless the call was cut short. */
  arguments: string;
  /** The route gave them as an object, and so has no way to show arguments that were cut short. */
  asObject?: boolean;
}

export interface Parts {
  thought: string;
  content: string;
  calls: ToolCall[];
  /** How the server says that it ended. */
  ending?: 'limit' | 'stop' | 'calls';
}

export const SAID_PARTS = ['thought', 'content', 'calls'] as const;
export type SaidPart = (typeof SAID_PARTS)[number];

export const ENDINGS: Record<NonNullable<Parts['ending']>, string> = {
  limit: 'at the limit',
  stop: 'by itself',
  calls: 'with its calls',
};

export function joined({ thought, content, calls }: Parts): string {
  return thought + content + calls.map((call) => call.name + call.arguments).join('');
}

/** Whether it is more than content. */
export function isStructured(parts: Parts | undefined): parts is Parts {
  return parts !== undefined && (parts.thought !== '' || parts.calls.length > 0);
}

/** A part as a report shows it. Ids are left out, since the server draws them at random. */
export function textOfPart(parts: Parts, part: SaidPart): string {
  return part === 'calls' ? parts.calls.map((call) => `${call.name}(${shownArguments(call)})`).join(' ') : parts[part];
}

/** The first part in which they differ. */
export function differingPart(a: Parts, b: Parts): SaidPart | undefined {
  return SAID_PARTS.find((part) => (part === 'calls' ? !sameCalls(a.calls, b.calls) : a[part] !== b[part]));
}

/** Arguments are compared as JSON, whatever their spacing, escapes and order of keys. */
export function sameCalls(a: ToolCall[], b: ToolCall[]): boolean {
  return a.length === b.length && a.every((call, place) => sameCall(call, b[place]!));
}

function sameCall(a: ToolCall, b: ToolCall): boolean {
  if (a.name !== b.name) return false;
  const [x, y] = [argumentsOf(a), argumentsOf(b)];
  if (typeof x !== 'string' && typeof y !== 'string') return hashOf(x) === hashOf(y);
  return a.arguments === b.arguments || [a, b].some((call) => call.asObject && call.arguments === '{}');
}

/** With every digit. Anything but an object or a list, such as an object that was encoded twice, stays the text it is. */
export function argumentsOf({ arguments: text }: ToolCall): Json {
  return typeof (parseJson(text) ?? '') === 'object' ? parseAsWritten(text) : text;
}

/** Routes spell one number in several ways, so it keeps its spelling only if another would round it. */
function shownArguments(call: ToolCall): string {
  const [exact, rounded] = [argumentsOf(call), parseJson(call.arguments) ?? null];
  return typeof exact === 'string' || hashOf(exact) !== hashOf(rounded) ? textOf(exact) : JSON.stringify(rounded);
}

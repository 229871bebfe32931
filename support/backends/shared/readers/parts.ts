import type { Answer } from '../../../core/history.js';
import { joined, type Parts } from '../../../core/parts.js';

export function noParts(): Parts {
  return { thought: '', content: '', calls: [] };
}

/** Gives an answer its parts, and the text that they add up to. */
export function withParts(answer: Answer, parts: Parts): Answer {
  return Object.assign(answer, { parts, text: joined(parts) });
}

/** A client answers a call by its id, so each needs one of its own. */
export function idProblem(answers: Answer[]): string | undefined {
  for (const { parts } of answers) {
    const ids = parts?.calls.map(({ id }) => id) ?? [];
    if (ids.some((id) => !id)) return 'holds a tool call with no id';
    if (new Set(ids).size < ids.length) return 'holds two tool calls with one id';
  }
  return undefined;
}

// A line of answers.jsonl: what one request said, with nothing that changes from run to run.
import { z } from 'zod';

import { type Answer, endingOf } from './history.js';
import { shortHashOf } from './hash.js';
import { type Json, parseJson, textOf } from './json.js';
import { joined } from './parts.js';

const saidSchema = z.object({
  thought: z.string().optional(),
  content: z.string().optional(),
  calls: z.array(z.object({ name: z.string(), arguments: z.json() as z.ZodType<Json> })).optional(),
  vector: z.string().optional().describe('A hash of its values.'),
  ending: z.string().optional(),
});
export type Said = z.infer<typeof saidSchema>;

export const pinSchema = z.object({
  id: z.string(),
  ...saidSchema.shape,
  choices: z.array(saidSchema).optional().describe('Where it has several answers.'),
  varies: z.boolean().optional(),
  unpinned: z.string().optional().describe('Why it has no answer here.'),
  request: z.string().describe('A hash of its route and body, by which it is found again if its line moves.'),
  setUp: z.record(z.string(), z.string()).optional().describe('On the first line only: what gave these answers.'),
});
export type Pin = z.infer<typeof pinSchema>;

export function saidOf({ text, parts, vector, finish }: Answer): Said {
  if (vector) return { vector: shortHashOf(vector) };
  const calls = parts?.calls.map((call) => ({
    name: call.name,
    arguments: parseJson(call.arguments) ?? call.arguments,
  }));
  return {
    thought: parts?.thought || undefined,
    content: parts?.content ?? text,
    calls: calls?.length ? calls : undefined,
    ending: endingOf({ parts, finish }),
  };
}

/** In the form that comparisons read. */
export function answerOf({ thought = '', content = '', calls = [], vector }: Said): Answer {
  const parts = {
    thought,
    content: vector ?? content,
    calls: calls.map(({ name, arguments: given }) => ({
      name,
      arguments: textOf(given),
    })),
  };
  return { index: 0, text: joined(parts), parts, steps: [] };
}

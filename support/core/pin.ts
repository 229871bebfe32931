// A line of answers.jsonl: what one request said, with nothing that changes from run to run.
import { z } from 'zod';

import type { Json } from './json.js';

export const saidSchema = z.object({
  thought: z.string().optional(),
  content: z.string().optional(),
  calls: z.array(z.object({ name: z.string(), arguments: z.unknown() as z.ZodType<Json> })).optional(),
  vector: z.string().optional().describe('A hash of its values.'),
  values: z
    .string()
    .optional()
    .describe('Its vector, or the logprobs that it asks for, as little-endian float32 in base64.'),
  ending: z.string().optional(),
  unmasked: z.string().optional().describe('Where a secret was masked in it: a hash of what was said.'),
});
export type Said = z.infer<typeof saidSchema>;

export const pinSchema = z.object({
  id: z.string(),
  ...saidSchema.shape,
  choices: z.array(saidSchema).optional().describe('Where it has several answers.'),
  varies: z.boolean().optional(),
  unpinned: z.string().optional().describe('Why it has no answer here.'),
  request: z.string().describe('A hash of its route and body, by which it is found again if its line moves.'),
  written: z.string().optional().describe('The same with its model and its order of keys, which tells twins apart.'),
  setUp: z.record(z.string(), z.string()).optional().describe('On the first line only: what gave these answers.'),
});
export type Pin = z.infer<typeof pinSchema>;

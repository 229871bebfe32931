import { z } from 'zod';

import type { StoredCause } from './cause.js';
import { spanSchema } from './history.js';
import { KINDS } from './kind.js';
import { SAID_PARTS } from './parts.js';
import { witnessSchema } from './witness.js';

const sideSchema = z.object({
  label: z.string(),
  tokens: z.array(z.string()).describe('The text from `position` on, token by token. Empty if it had ended.'),
});

/** Where two answers part. */
export const differenceSchema = z.object({
  part: z.enum(SAID_PARTS).optional().describe('Of two chat replies: the first part that differs.'),
  position: z.int().optional().describe('The first token that differs, from 0. Absent if the texts are equal.'),
  before: z.array(z.string()).describe('The tokens that both share, leading up to it.'),
  expected: sideSchema,
  actual: sideSchema,
  gaps: z.array(z.number()).describe('The largest logprob difference at each token, up to the first that differs.'),
  largest: z.number().describe('The largest of the gaps; for embeddings, the relative distance.'),
  tolerance: z.number().optional().describe('What arithmetic explains.'),
  margin: z
    .number()
    .optional()
    .describe(
      'How close the call was where the texts part: in logprob if greedy, and else from the draw to the boundary.',
    ),
});
export type Difference = z.infer<typeof differenceSchema>;

export const findingSchema = z.object({
  kind: z.enum(KINDS),
  cause: (z.string() as z.ZodType<StoredCause>).describe(
    'A short name for the symptom. With the kind, it tells one finding from another.',
  ),
  summary: z.string(),
  details: z.array(z.string()).describe('What was measured and what it means, a sentence each.'),
  difference: differenceSchema.optional(),
  unproven: z.boolean().optional().describe('It is called drift for want of another cause, and not shown to be.'),
  leaks: z
    .object({})
    .catchall(z.number())
    .optional()
    .describe('Each answer that differs by more than the tolerance, and by how much.'),
  decoys: z
    .array(z.object({ request: z.string(), real: z.string(), decoy: z.string(), leaked: z.boolean() }))
    .optional()
    .describe('What each of the other requests held in the two runs that differ.'),
  spans: z.array(spanSchema).optional().describe('Which requests of the wave shared which decodes.'),
  log: z.array(z.string()).optional().describe("The server's last log lines."),
  witness: witnessSchema.optional(),
  action: z.int().optional().describe("The index in the plan's actions at which it was found."),
});
export type Finding = z.infer<typeof findingSchema>;

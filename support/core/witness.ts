import { z } from 'zod';

const readingSchema = z.object({
  part: z.enum([
    'error',
    'text',
    'spelling',
    'logprobs',
    'vector',
    'reported tokens',
    'token ids',
    'probability lists',
    'placeholders',
    'non-numbers',
    'indexes',
    'whole streams',
    'endings at the limit',
    'prompt',
    'seed',
    'slots',
    'thought',
    'content',
    'call names',
    'call arguments',
    'endings with calls',
    'prompt tokens',
    'tokens that it computes',
    'tokens that it reuses',
    'tokens that it drafts',
    'tokens that it accepts',
    'tokens that it leaves',
  ]),
  exchange: z
    .int()
    .optional()
    .describe("Its index in the bundle's history. Absent for what the server says of itself."),
  answer: z.int().optional().describe('The index of one answer among several.'),
  field: z.string().optional().describe('Of a reply that is judged by one field: its path.'),
  first: z.int().optional().describe('Only so many values, from the start.'),
  occurrencesOf: z.string().optional().describe('In place of the value: 1 if it holds this text, and else 0.'),
});
/** One value, taken from one reply. */
export type Reading = z.infer<typeof readingSchema>;

/** The one comparison that shows a finding, and that a mended server passes. It is all the judging that repro.sh does. */
export const witnessSchema = z.object({
  expected: z.union([readingSchema, z.string(), z.number()]),
  got: readingSchema,
  differ: z.boolean().optional().describe('The two should differ, and not agree.'),
  bound: z.enum(['at least', 'at most']).optional().describe('The value that was got may be more, or less.'),
  within: z.number().optional().describe('Numbers this close count as equal.'),
});
export type Witness = z.infer<typeof witnessSchema>;

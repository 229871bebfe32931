import { z } from 'zod';

import { differenceSchema } from './finding.js';
import { serverInfoSchema } from './run.js';

const remarkSchema = z.object({
  id: z.string(),
  reason: z.string(),
  requests: z.array(z.string()).optional().describe('Of changed output: the answers that changed.'),
  difference: differenceSchema.optional().describe('Of the answer that the reason speaks of.'),
});
export type Remark = z.infer<typeof remarkSchema>;

export const comparisonSchema = z.object({
  format: z.literal(1),
  base: serverInfoSchema,
  head: serverInfoSchema,
  sameOutput: z.boolean().describe('Changed output fails the comparison too.'),
  compared: z.int().describe('How many scenarios tested the same thing on both builds.'),
  regressions: z.array(remarkSchema).describe('Fails newly or worse, drifts clearly more, or is no longer testable.'),
  fixes: z.array(remarkSchema).describe('No longer fails, or fails with a milder kind.'),
  changedOutput: z.array(remarkSchema).describe('A token or a probability differs between the builds.'),
  undecided: z.array(remarkSchema).describe('May be a regression, but the two runs cannot show whether it is.'),
  warnings: z.array(z.string()).describe('What limits the comparison. These do not affect the exit code.'),
});
export type Comparison = z.infer<typeof comparisonSchema>;

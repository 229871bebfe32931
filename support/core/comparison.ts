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

const behaviourChangeSchema = remarkSchema.extend({
  symptom: z.string().describe('Reports show the changes with one symptom together.'),
  shared: z.array(z.string()).describe('What the changed requests with that symptom all have, and most others lack.'),
});
export type BehaviourChange = z.infer<typeof behaviourChangeSchema>;

/** What the arithmetic of two builds is seen to do. */
const driftSchema = z.object({
  size: z.number().describe('The most by which it moves a logprob or a vector.'),
  isGeneral: z
    .boolean()
    .describe('It moves in many scenarios whose models have no checkpoints, and so may move in any.'),
});
export type Drift = z.infer<typeof driftSchema>;

export const comparisonSchema = z.object({
  format: z.literal(1),
  base: serverInfoSchema,
  head: serverInfoSchema,
  sameOutput: z.boolean().describe('Changed output fails the comparison too.'),
  acceptChanges: z.boolean().default(false).describe('Changed behaviour does not fail the comparison.'),
  compared: z.int().describe('How many scenarios tested the same thing on both builds.'),
  regressions: z.array(remarkSchema).describe('Fails newly or worse, drifts clearly more, or is no longer testable.'),
  fixes: z.array(remarkSchema).describe('No longer fails, or fails with a milder kind.'),
  changedOutput: z.array(remarkSchema).describe('A token or a probability differs between the builds.'),
  changedBehaviour: z
    .array(behaviourChangeSchema)
    .default([])
    .describe('A reply differs in a way that is neither arithmetic, a fix nor less work.'),
  lessWork: z.array(remarkSchema).default([]).describe('The head computes fewer prompt tokens.'),
  drift: driftSchema.optional(),
  closeCalls: z.int().optional().describe('How many answers parted where that drift could part them.'),
  uncompared: z.int().optional().describe("How many replies differ after the two servers' caches had parted."),
  undecided: z.array(remarkSchema).describe('May be a regression, but the two runs cannot show whether it is.'),
  warnings: z.array(z.string()).describe('What limits the comparison. These do not affect the exit code.'),
});
export type Comparison = z.infer<typeof comparisonSchema>;

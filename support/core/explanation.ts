import { z } from 'zod';

import { findingSchema } from './finding.js';
import { fieldsSchema } from './plan.js';
import { serverInfoSchema, trialsSchema } from './run.js';

const workaroundSchema = z.object({
  serverFlags: z.array(z.string()).describe('As this server spells them. They follow all other flags.'),
  requestFields: fieldsSchema.describe('For every request that generates text.'),
});
/** Something that a user of the server could change. */
export type Workaround = z.infer<typeof workaroundSchema>;

export const explanationSchema = z.object({
  format: z.literal(1),
  server: serverInfoSchema,
  finding: findingSchema.describe('Of the minimal plan. Its kind and cause are those that were recorded.'),
  requests: z.int().describe('How many requests the minimal plan sends.'),
  requestsBefore: z.int().describe('How many the recorded plan sent.'),
  trials: trialsSchema.describe('How often the minimal plan gave the finding.'),
  cures: z
    .array(workaroundSchema)
    .describe('With each of these, the minimal plan and the original one pass, or a logic bug leaves only drift.'),
  noCures: z.array(workaroundSchema).describe('With each of these the finding is still there.'),
  otherFindings: z
    .array(
      z.object({
        finding: findingSchema,
        flags: z.array(z.string()),
        bundle: z.string(),
        trials: trialsSchema.optional(),
      }),
    )
    .optional()
    .describe(
      'What trials met on the way, each with the flags after `--` that its trial had, and a bundle in this folder.',
    ),
  crashes: z.array(findingSchema).optional().describe('The deaths that no trial accounts for.'),
  trialsPerCure: z.int().describe('How many trials in a row a cure had to pass.'),
  script: z
    .enum(['confirmed', 'unconfirmed', 'untried'])
    .describe('Whether repro.sh showed the finding when it was run on this server.'),
  partial: z.boolean().describe('The search was cut short: a smaller plan or further cures may exist.'),
});
export type Explanation = z.infer<typeof explanationSchema>;

export function combined(workarounds: Workaround[]): Workaround {
  return {
    serverFlags: workarounds.flatMap(({ serverFlags }) => serverFlags),
    requestFields: Object.fromEntries(workarounds.flatMap(({ requestFields }) => Object.entries(requestFields))),
  };
}

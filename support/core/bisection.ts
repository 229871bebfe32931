import { z } from 'zod';

import { findingSchema } from './finding.js';
import { trialsSchema } from './run.js';

const buildSchema = z.object({
  name: z.string().describe('As it was given.'),
  finding: z.enum(['present', 'absent', 'skipped', 'untried']),
  reason: z.string().optional().describe('Why it was skipped, or what was found.'),
  trials: trialsSchema.optional(),
  made: z.string().optional().describe('Such as a package, a release archive or a native build.'),
});
export type BuildResult = z.infer<typeof buildSchema>;

const turnSchema = z.object({
  lastUnchanged: z.string(),
  firstChanged: z.string(),
  finding: z.enum(['came', 'went']),
  between: z.array(z.string()).describe('Builds between the two that could not tell. The change may lie in any.'),
});
export type Turn = z.infer<typeof turnSchema>;

export const bisectionSchema = z.object({
  format: z.literal(1),
  lastUnchanged: z.string().nullable().describe('Of the first change; null where nothing changes.'),
  firstChanged: z.string().nullable(),
  changes: z.array(turnSchema).describe('Every change that was seen: a finding may come, go and come back.'),
  builds: z.array(buildSchema),
  crashes: z.array(findingSchema).optional().describe('The deaths that were not the finding looked for.'),
  partial: z.boolean().describe('The search was cut short.'),
});
export type Bisection = z.infer<typeof bisectionSchema>;

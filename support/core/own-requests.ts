// What `check` and `tune` say of a user's own requests.
import { z } from 'zod';

import { differenceSchema, findingSchema } from './finding.js';
import { fieldsSchema, type Request } from './plan.js';

/** One request of the user's, as they wrote it. */
export interface OwnRequest {
  /** Its custom_id, or else its line; in an array, its place from 1. */
  id: string;
  line: number;
  request: Request;
}

/** In each, a request's text is held against its first answer, which it gave alone. */
export const CONDITIONS = ['repeat', 'restart', 'company', 'cache', 'both'] as const;
export type Condition = (typeof CONDITIONS)[number];

export const CONDITION_WORDS: Record<Condition, string> = {
  repeat: 'when repeated',
  restart: 'after a restart',
  company: 'beside other requests',
  cache: 'after other requests',
  both: 'beside others with a warm cache',
};

const tokenMarginSchema = z.object({
  position: z.int().describe('The token, from 0.'),
  margin: z.number().describe('How far logprobs must move to change it.'),
  chosen: z.string(),
  rival: z.string(),
  rough: z.boolean().optional().describe('It leaves out its penalties, biases or grammar.'),
});
/** How near a token came to being another. */
export type TokenMargin = z.infer<typeof tokenMarginSchema>;

export const stabilitySchema = z.object({
  verdict: z.enum(['stable', 'fragile', 'varies', 'unseeded', 'inconclusive', 'error']),
  conditions: z
    .partialRecord(z.enum(CONDITIONS), z.object({ tried: z.int(), differed: z.int() }))
    .describe('The column "busy" is `both`.'),
  bound: z
    .number()
    .optional()
    .describe('If it is stable: with 95% confidence, it varies in a smaller share of such calls.'),
  texts: z.int().describe('How many different texts it gave.'),
  cause: z.enum(['drift', 'bug', 'unknown']).optional().describe('Why it varies.'),
  closestCall: tokenMarginSchema.optional().describe('If it varies, the call at which its texts part.'),
  drift: z.number().optional().describe('The most that its vector or a logprob moved, up to where its texts part.'),
  fragile: z.boolean().optional().describe('It held, though its logprobs moved by more than its closest call.'),
  said: z.string().optional().describe('The start of its first answer.'),
  pinned: z.enum(['same', 'changed', 'not compared']).optional().describe('With --against.'),
  fromPin: z
    .number()
    .optional()
    .describe('How far its vector, or the logprobs that it asks for, lie from the pinned ones.'),
  change: differenceSchema.optional().describe('From the pinned text, word by word.'),
});
/** What `check` found out about one request, as its row in the table shows it. */
export type Stability = z.infer<typeof stabilitySchema>;

export const checkReportSchema = z.object({
  format: z.literal(1),
  partial: z.boolean(),
  requests: z.array(
    stabilitySchema.omit({ change: true }).extend({
      id: z.string(),
      line: z.int(),
      summary: z.string().optional().describe('What was found, or why nothing could be.'),
      bundle: z.string().optional().describe('Relative to the run folder.'),
    }),
  ),
  others: z
    .array(z.object({ id: z.string(), status: z.string(), summary: z.string(), finding: findingSchema.optional() }))
    .optional()
    .describe('What belongs to no one request, such as a crash between two, or pinned answers with no request.'),
  changed: z.array(z.object({ id: z.string(), difference: differenceSchema })),
  notes: z.array(z.string()).describe('What was not tried, and what differs from the pinned set-up.'),
});
export type CheckReport = z.infer<typeof checkReportSchema>;

const settingSchema = z.object({
  serverFlags: z.array(z.string()).describe('They take the place of the same flags among those given.'),
  requestFields: fieldsSchema.describe('For every request that generates text.'),
  stable: z.int().describe('Those that held, with no call within reach of their drift.'),
  fragile: z.int().describe('Those that held, but perhaps by luck.'),
  total: z.int().describe('The requests that it was tried on.'),
  tokensPerSecond: z.number().describe('Generated, in all slots together. The median of the passes.'),
  passes: z.array(z.number()).describe('The same for each timed pass.'),
  confirmed: z.boolean().optional().describe('Whether it held in other orders and arrivals too. Absent if not tried.'),
  commandLine: z.string(),
});
export type Setting = z.infer<typeof settingSchema>;

export const tuningSchema = z.object({
  format: z.literal(1),
  partial: z.boolean(),
  settings: z.array(settingSchema).describe('The fastest first.'),
  choice: settingSchema.optional(),
  speedShare: z
    .number()
    .optional()
    .describe('Of the choice against the flags as given, if they differ beyond the noise.'),
  leftOut: z.array(z.object({ id: z.string(), reason: z.string() })).describe('Requests that no setting can help.'),
  crashes: z.array(findingSchema).optional().describe('One for each cause of which a server died.'),
  notes: z.array(z.string()),
});
export type Tuning = z.infer<typeof tuningSchema>;

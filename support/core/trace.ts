// What a result keeps of its replies, so that two runs can be compared with no server and no history.
import { z } from 'zod';

/** Its lists are strings, with spaces between their items, which keeps a run's record small. */
export const traceSchema = z.object({
  label: z.string(),
  hash: z.string().describe('Of all that `outputHash` covers of it.'),
  text: z.string().describe('Its tokens, joined; with no probabilities, its text.'),
  lengths: z.string().describe('Of each token in that text.'),
  values: z.string().describe("Each token's logprob, or the start of a vector."),
  account: z.string().optional().describe('How a chat reply ended, and its counts of tokens.'),
  ids: z.string().optional().describe('Of each token in that text.'),
  best: z.string().optional().describe('The likeliest candidate at each token, as id:logprob, or "=" for that token.'),
  folded: z.string().optional().describe('A whole vector, summed into a few values.'),
  tokens: z.string().optional().describe('A hash of its tokens, where the reply shows them all.'),
  generated: z.int().optional(),
  afterSampling: z.boolean().optional(),
});
export type Trace = z.infer<typeof traceSchema>;

export const replyTraceSchema = z.object({
  label: z.string(),
  request: z.string().describe('A hash of what was sent, and of how.'),
  traits: z.string().describe("Its route and fields, and its server's model and settings, with commas between."),
  wave: z.int().optional().describe('The action that sent it together with others.'),
  answers: z.int().describe('How many of the traces are its own.'),
  refusal: z.int().optional(),
  fields: z.string().describe('As JSON: each field that says what the server did, by its path.'),
  counts: z.string().describe('As JSON: the fields that follow from the cache, the drafts and the last bits.'),
  cached: z.int().optional().describe('The prompt tokens that it did not compute.'),
  accepted: z.int().optional().describe('The drafted tokens that it kept.'),
  greedy: z.boolean().optional().describe('Nothing but a grammar keeps it from taking the likeliest token.'),
  unsettles: z.boolean().optional().describe('It failed on its way, and how far the server got with it is chance.'),
  checkpoints: z.boolean().optional().describe('Its model can reuse a prompt only up to where a batch once ended.'),
  ceiling: z.number().describe('The most that arithmetic explains.'),
});
export type ReplyTrace = z.infer<typeof replyTraceSchema>;

export interface Traces {
  traces?: Trace[] | undefined;
  replies?: ReplyTrace[] | undefined;
}

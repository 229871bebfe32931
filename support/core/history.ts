import { z } from 'zod';

import type { Asked } from './asked.js';
import type { Parts } from './parts.js';
import { fieldsSchema, type Request, requestSchema, serverSchema, type ServerSpec } from './plan.js';

/** Why a request was sent: the plan holds it, it paces a late arrival, or a check asked for it. */
const purposeSchema = z.enum(['plan', 'pacer', 'reference', 'control']);
export type Purpose = z.infer<typeof purposeSchema>;

const launchSchema = z.object({
  purpose: purposeSchema,
  args: z.array(z.string()),
  server: serverSchema.optional().describe("Only in early bundles. An exchange's `alone` says the same."),
  slots: z.int().optional().describe('As the server reports it.'),
  slotsAsked: z.int().optional(),
  shared: z.boolean().optional().describe('It was already running, so no setting of the plan was applied.'),
  contextPerSlot: z.int().optional(),
  precision: z
    .enum(['generated float', 'trained float', 'quantised'])
    .optional()
    .describe('Of the weights, or of the KV cache if that is coarser. It bounds what counts as drift.'),
  experts: z.boolean().optional().describe('Its model is a mixture of experts.'),
  death: z.string().optional().describe('The signal or exit code, if the server ended by itself.'),
  report: z.array(z.string()).optional().describe("A sanitizer's first report: its opening line and first frames."),
  log: z.string(),
});
export type Launch = z.infer<typeof launchSchema>;

const replySchema = z.object({
  status: z.int().optional(),
  body: z.string(),
  cut: z.enum(['cancelled', 'timeout', 'connection', 'size']).optional().describe('Why the reply did not end.'),
});
export type Reply = z.infer<typeof replySchema>;

/** A pacer's place in its wave. */
export const PACER = -1;

export const spanSchema = z.object({
  request: z.int().describe('Its place in the wave, from 0; -1 for a pacer.'),
  slot: z.int(),
  firstDecode: z.int(),
  lastDecode: z.int(),
});
/** The decodes for which one request held one slot. */
export type Span = z.infer<typeof spanSchema>;

const waveSchema = z.object({
  action: z.int(),
  launch: z.int(),
  pass: z
    .string()
    .optional()
    .describe('Shared by the waves of one further pass over the plan, which a check asked for.'),
  start: z.enum(['serial', 'gate', 'race']),
  gateLoss: z.string().optional().describe('Why it raced, where the plan asks for the gate.'),
  overlap: z.string().optional().describe('What shows that its requests ran at the same time.'),
  spans: z.array(spanSchema).optional(),
  served: z.array(z.int()).optional().describe('The places of its requests, in the order in which they got a slot.'),
  decodes: z.int().optional().describe('Of a wave that a client left: how many the server made until it fell idle.'),
});
export type Wave = z.infer<typeof waveSchema>;

const exchangeSchema = z.object({
  purpose: purposeSchema,
  launch: z.int(),
  wave: z.int().optional(),
  path: z.string(),
  body: z.union([fieldsSchema, z.string()]),
  reply: replySchema,
  alone: z
    .object({ server: serverSchema, flags: z.array(z.string()), request: requestSchema })
    .optional()
    .describe('Of a request that had a server to itself: what was asked for.'),
});
export type Exchange = z.infer<typeof exchangeSchema>;

const probeSchema = z.object({
  launch: z.int(),
  of: z.enum(['life', 'health', 'idleness', 'sleep']),
  status: z.int().optional().describe("Of the server's reply to a health check."),
  holds: z.boolean().optional().describe('Absent where the server does not say.'),
});
/** A look at the plan's server itself. */
export type Probe = z.infer<typeof probeSchema>;

/** What happened, as sent and as received. Waves and exchanges name launches and waves by their index. */
export const historySchema = z.object({
  launches: z.array(launchSchema),
  waves: z.array(waveSchema),
  exchanges: z.array(exchangeSchema),
  probes: z.array(probeSchema).optional(),
});
export type History = z.infer<typeof historySchema>;

export interface Candidate {
  id?: number;
  text: string;
  /** One character for each byte, where any lies beyond ASCII. A part of a character has no text of its own. */
  bytes?: string;
  /** NaN where the server printed no number. */
  logprob: number;
}

/** One generated token, with the likeliest candidates at its place. A placeholder has none. */
export interface GeneratedToken extends Candidate {
  top: Candidate[];
}

/** One choice, prompt or input of a reply, in the same terms for every route and dialect. */
export interface Answer {
  index: number;
  /** All that was said. In a chat reply, that is its parts joined. */
  text: string;
  /** Only a chat reply has them. */
  parts?: Parts;
  tokens?: number[];
  steps: GeneratedToken[];
  /** The steps hold the probabilities that the sampler drew from, and not the model's own. */
  afterSampling?: boolean;
  /** An embedding, its rows joined, or a rerank score. */
  vector?: number[];
  finish?: 'limit' | 'end' | 'word' | 'stop';
  /** The counts that the server claims. */
  generated?: number;
  promptTokens?: number;
  cachedTokens?: number;
  drafts?: number;
  acceptedDrafts?: number;
  computedTokens?: number;
  /** What its slot holds once it has ended. */
  heldTokens?: number;
  slot?: number;
  truncated?: boolean;
  busyMs?: number;
  /** What the server says that it was asked. */
  echo?: { prompt?: string; seed?: number; settings: string[]; bannedTokens?: number[] };
}

export interface Parsed {
  answers: Answer[];
  /** An error that the server sent, as a status or inside a stream. */
  refusal?: { status: number; message: string };
  /** Why the reply cannot be read. */
  malformed?: string;
  /** It opens and ends as it should, so any fault lies in what it holds. */
  framed?: boolean;
}

/** An exchange with all that a checker needs to judge it. */
export interface Observed extends Parsed {
  /** How findings name it, such as "request 2". */
  label: string;
  /** Its index in the history. */
  exchange: number;
  request: Request;
  asked: Asked;
  server: ServerSpec;
  launch: Launch;
  wave?: Wave;
  /** How many of the plan's requests its server had been sent in earlier waves, or earlier in a serial one. */
  earlier: number;
  /** Its place in its wave's order of service, from 0, where that is known. */
  turn?: number;
  reply: Reply;
}

/** How it says that it ended, in the terms of a chat reply's parts. */
export function endingOf({ parts, finish }: Pick<Answer, 'parts' | 'finish'>): Parts['ending'] {
  return parts?.ending ?? (finish && (finish === 'limit' ? 'limit' : 'stop'));
}

export function tokenIdsOf({ tokens, steps }: Answer): number[] {
  return tokens ?? steps.flatMap(({ id }) => id ?? []);
}

import { z } from 'zod';

import { isObject, type JsonObject } from './json.js';
import { HEADER, LIMITS, NAME, ROUTE } from './limits.js';
import { saidSchema } from './pin.js';
import { adapterRecipeSchema, projectorRecipeSchema, recipeSchema } from './recipe.js';
import { replyTraceSchema, traceSchema } from './trace.js';

/** It hands on the very object, since a copy would lose how its numbers and keys were written. */
export const fieldsSchema = z
  .unknown()
  .refine(isObject, 'Invalid input: expected an object')
  .meta({ type: 'object' }) as z.ZodType<JsonObject>;
const positive = z.int().min(1);

const generatedSchema = z.object({ kind: z.literal('generated'), name: z.string(), recipe: recipeSchema });

const modelSchema = z.discriminatedUnion('kind', [
  generatedSchema,
  z.object({ kind: z.literal('file'), path: z.string() }),
  z.object({ kind: z.literal('hub'), repo: z.string(), file: z.string() }),
]);
export type Model = z.infer<typeof modelSchema>;

const speculationSchema = z.object({
  kind: z.string().describe('"draft" for a draft model, or one of the server\'s n-gram kinds.'),
  model: modelSchema.optional().describe('The draft model. Without one, the model drafts for itself.'),
  maxTokens: positive,
});

const presetSchema = z.array(z.string().regex(/^[^\r\n]*$/));

const routerSchema = z.object({
  from: z.enum(['presets', 'folder']),
  models: z
    .array(z.object({ name: z.string().regex(NAME), model: generatedSchema, flags: presetSchema }))
    .min(1)
    .max(LIMITS.routedModels),
  flags: presetSchema.describe('The preset that all its models share.'),
});
export type Router = z.infer<typeof routerSchema>;

/** A server's configuration, in terms that every build can spell in its own flags. */
export const serverSchema = z.object({
  model: modelSchema,
  specialModel: z.boolean().optional().describe('The scenario means nothing on another model.'),
  ownDefaults: z.boolean().optional().describe('What is not set, such as the slots, is left to the server.'),
  slots: positive.max(LIMITS.slots).optional(),
  batch: positive.optional(),
  microBatch: positive.optional(),
  context: z.int().min(0).optional(),
  threads: positive.optional(),
  continuousBatching: z.boolean().optional(),
  flashAttention: z.boolean().optional(),
  unifiedKv: z.boolean().optional(),
  contextShift: z.boolean().optional(),
  adapters: z
    .array(z.object({ name: z.string(), recipe: adapterRecipeSchema, scale: z.number().optional() }))
    .optional(),
  speculation: speculationSchema.optional(),
  projector: projectorRecipeSchema.optional(),
  router: routerSchema
    .optional()
    .describe('It serves these, each to the requests that name it, in place of the model.'),
  flags: z.array(z.string()).describe('Passed as written, after the settings above.'),
  formerNames: z.boolean().optional().describe('A flag that the build lacks is given by a name that it once had.'),
  spareFlags: z
    .boolean()
    .optional()
    .describe('A flag that the build has dropped, and that changes no answer, is left out.'),
});
export type ServerSpec = z.infer<typeof serverSchema>;

export const requestSchema = z.object({
  route: z.string().regex(ROUTE),
  method: z.literal('GET').optional(),
  body: fieldsSchema,
  rawBody: z.string().optional().describe('Sent in place of the body, for text that is not JSON.'),
  role: z
    .enum(['neighbour', 'setup'])
    .optional()
    .describe('Checks judge requests with no role. A neighbour may be refused; a setup request must succeed.'),
  arrivesAt: positive.optional().describe('The decode step of its wave at which it gets a slot.'),
  follows: z.boolean().optional().describe('It is sent once the request before it in its wave has its reply.'),
  cancelAfter: positive.optional().describe('The client leaves after this many stream events.'),
  leavesAfter: z
    .number()
    .positive()
    .max(LIMITS.seconds)
    .optional()
    .describe('The client leaves after this many seconds.'),
  renderChat: z.boolean().optional().describe('The server first turns "messages" into a "prompt".'),
  headers: z.record(z.string().regex(HEADER.name), z.string().regex(HEADER.value)).optional(),
  judgedField: z.string().optional().describe('Its answer is this field of the reply, as a path with dots.'),
  conversation: z
    .object({ name: z.string().optional(), turn: positive, results: positive.optional() })
    .optional()
    .describe('After turn 1, it is sent with the turn before and its answer in front of its own messages.'),
});
export type Request = z.infer<typeof requestSchema>;

/** How a reference differs from the request that it stands beside. `null` removes a setting or a field. */
const variationSchema = z.object({
  label: z.string().optional(),
  server: z
    .object({
      threads: positive,
      slots: positive.max(LIMITS.slots),
      unifiedKv: z.boolean(),
      context: positive,
      adapters: z.null(),
      speculation: z.null(),
      projector: z.null(),
      router: z.null(),
      flags: z.array(z.string()),
    })
    .partial()
    .optional(),
  fields: fieldsSchema.optional(),
});
export type Variation = z.infer<typeof variationSchema>;

/** `text` and `bits` demand equality. `close` lets drift pass, and fails on any other difference. */
const strictness = z.enum(['text', 'bits', 'close']);
export type Strictness = z.infer<typeof strictness>;

const EVIDENCE = [
  'cache hit',
  'cache miss',
  'working cache',
  'drafts',
  'accepted drafts',
  'context shift',
  'full context',
  'end token',
  'stop word',
  'multi-byte text',
  'refused neighbour',
  'cancelled neighbour',
  'heard neighbour',
  'drafting neighbour',
  'used slot',
  'thought',
  'tool call',
] as const;

/** What the server does with a request's tokens, and counts. */
export const WORK = ['computes', 'reuses', 'drafts', 'accepts', 'leaves'] as const;
const BOUNDS = ['exactly', 'at least', 'at most'] as const;

const tokenIds = z.array(z.int().min(0)).max(LIMITS.promptTokens);

/** Whose rules decide which beams end, and how they are scored. */
export const SCORINGS = ['transformers', 'vLLM', 'older vLLM'] as const;

const beamSearchSchema = z.object({
  prompt: z.union([z.string(), tokenIds.min(1)]),
  width: positive.max(LIMITS.waveRequests),
  returned: positive,
  maxTokens: positive.max(LIMITS.promptTokens),
  lengthPenalty: z.number(),
  earlyStopping: z.union([z.boolean(), z.literal('never')]),
  scoring: z.enum(SCORINGS),
  endTokens: tokenIds.optional().describe('Without these, the server is asked for them.'),
  cache: z.boolean(),
});
export type BeamSearch = z.infer<typeof beamSearchSchema>;

const beamSchema = z.object({ tokens: tokenIds, score: z.number() });
export type Beam = z.infer<typeof beamSchema>;

const checkSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('equal'),
    by: strictness,
    among: z
      .enum(['limit', 'seed'])
      .optional()
      .describe('Only answers with the same token limit are compared, or those with the same input and seed.'),
  }),
  z.object({
    type: z.literal('different'),
    some: z.boolean().optional().describe('One answer unlike the rest is enough.'),
    by: strictness.optional().describe('Two answers differ unless they are equal by this. Without it, by text.'),
    among: z.literal('seed').optional().describe('Only answers with the same input and another seed are compared.'),
  }),
  z.object({
    type: z.literal('alone'),
    by: strictness,
    vary: variationSchema.optional(),
    split: z.boolean().optional().describe('Each input of a request is compared with that input on its own.'),
    blame: z.literal('setting').optional(),
  }),
  z.object({
    type: z.literal('decoys'),
    optional: z.boolean().optional().describe('Where decoys cannot be used, the check is left out and says so.'),
  }),
  z.object({ type: z.literal('draws'), expect: z.enum(['as alone', 'same', 'different']) }),
  z.object({
    type: z.literal('matters'),
    between: z.tuple([variationSchema, variationSchema]),
    by: strictness.optional().describe('What counts as a change. Without it, another text or more than drift.'),
    blame: z.literal('setting').optional().describe('No change is a finding, where it is otherwise inconclusive.'),
  }),
  z.object({
    type: z.literal('evidence'),
    of: z.enum(EVIDENCE),
    each: z.boolean().optional().describe('Each request that could show it must. Without this, one is enough.'),
  }),
  z.object({
    type: z.literal('work'),
    that: z.enum(WORK),
    bound: z.enum(BOUNDS),
    tokens: z.union([z.int().min(0), variationSchema]).describe('A count, or that of a reference.'),
  }),
  z.object({ type: z.literal('order'), overtakers: z.int().min(0) }),
  z.object({ type: z.literal('prefill'), at: z.array(z.int().min(0)).min(1).optional() }),
  z.object({ type: z.literal('complete'), part: z.enum(['token ids', 'probabilities']) }),
  z.object({ type: z.literal('length'), tokens: z.int().min(0), of: z.literal('prompt').optional() }),
  z.object({
    type: z.literal('text'),
    holds: z.enum(['is', 'contains', 'lacks']),
    text: z.string(),
    part: z.enum(['thought', 'content']).optional(),
  }),
  z.object({ type: z.literal('calls'), calls: z.array(z.object({ name: z.string(), arguments: fieldsSchema })) }),
  z.object({ type: z.literal('ending'), is: z.enum(['limit', 'stop', 'calls']) }),
  z.object({ type: z.literal('pinned'), said: z.array(saidSchema).min(1) }),
  z.object({
    type: z.literal('behaviour'),
    as: z.object({ replies: z.array(replyTraceSchema).min(1), traces: z.array(traceSchema) }),
  }),
  z.object({ type: z.literal('resumed') }),
  z.object({ type: z.literal('recorded'), tokens: z.array(z.object({ id: z.int(), logprob: z.number() })).min(1) }),
  z.object({
    type: z.literal('beams'),
    are: z.union([z.array(beamSchema).min(1), z.enum(['the same', 'greedy', "the server's own"])]),
  }),
  z.object({ type: z.literal('whole') }),
  z.object({ type: z.literal('refused') }),
  z.object({ type: z.literal('server'), is: z.enum(['healthy', 'busy', 'idle']) }),
  z.object({ type: z.literal('slots'), slots: positive }),
]);
export type Check = z.infer<typeof checkSchema>;
export type CheckOf<Type extends Check['type']> = Extract<Check, { type: Type }>;

export const actionSchema = z.discriminatedUnion('do', [
  z.object({ do: z.literal('launch'), server: serverSchema }),
  z.object({
    do: z.literal('send'),
    how: z.enum(['serial', 'together', 'race']),
    requests: z.array(requestSchema).min(1).max(LIMITS.waveRequests),
  }),
  z.object({
    do: z.literal('require'),
    request: requestSchema.describe('Unless a fresh server answers this, the scenario is unsupported.'),
    echoes: z.string().optional().describe('A field that the reply must list among its settings.'),
    gives: z.enum(['thought', 'calls']).optional().describe('A part that the reply must have.'),
  }),
  z.object({ do: z.literal('sleep') }),
  z.object({ do: z.literal('cut'), file: z.string().regex(NAME), bytes: positive }),
  z.object({ do: z.literal('beams'), search: beamSearchSchema }),
  z.object({ do: z.literal('check'), check: checkSchema }),
]);
export type Action = z.infer<typeof actionSchema>;
export type ActionOf<Do extends Action['do']> = Extract<Action, { do: Do }>;

/** All that a scenario does, in order. A check judges what was sent since the last comparison before it. */
export const planSchema = z.object({
  actions: z.array(actionSchema).max(LIMITS.planActions),
  flags: z.array(z.string()).describe("The flags after `--`, which follow every launch's own."),
  tolerance: z.number().min(0).optional(),
  timeoutSeconds: z.number().positive().max(LIMITS.seconds).optional(),
  disruptive: z.boolean().optional().describe('It could crash a server or change its state.'),
});
export type Plan = z.infer<typeof planSchema>;

import { z } from 'zod';

import { findingSchema } from './finding.js';
import { KINDS } from './kind.js';
import { stabilitySchema } from './own-requests.js';
import { replyTraceSchema, traceSchema } from './trace.js';

/** Shipped rows with this tag run in a comparison, or on request. */
export const SOAK = '@soak';
/** The replies in a scenario with this tag depend on timing. */
export const TIMING = '@timing';

/** What a result is `missing` on a system that cannot hold a server's task loop. */
export const GATE = 'the starting gate';

export const serverInfoSchema = z.object({
  name: z.string().describe('The build name, path or URL, as it was given. No verdict depends on it.'),
  fingerprint: z.string().describe('Of the binary and its libraries; for a running server, of what it says of itself.'),
  dialect: z.string(),
  launched: z.boolean().describe('False for a server that was already running.'),
  version: z.string().optional().describe('What the server says. No verdict depends on it.'),
  build: z.int().optional().describe("llama.cpp's build number. It decides which bugs are known, and no finding."),
  made: z.string().optional().describe('Such as a package, a release archive or a native build.'),
  variables: z
    .record(z.string(), z.string())
    .optional()
    .describe('The GGML_* and LLAMA_* variables that reached it, and N_GPU_LAYERS.'),
  alwaysAfterSampling: z
    .boolean()
    .optional()
    .describe("For replies in the form of 2024: whether a trial showed their probabilities to be the sampler's."),
});
export type ServerInfo = z.infer<typeof serverInfoSchema>;

export const machineSchema = z.object({
  cpu: z.string(),
  fingerprint: z
    .string()
    .describe("Of the CPU's model and instruction sets, and of the devices. These decide how floats are summed."),
  platform: z.string(),
  backend: z.string().optional().describe('Such as CPU, CUDA or Vulkan. Absent for a server that was already running.'),
  devices: z.array(z.string()).optional().describe('The accelerators that the server computed on.'),
});
export type Machine = z.infer<typeof machineSchema>;

const modelInfoSchema = z.object({ name: z.string(), fingerprint: z.string() });
export type ModelInfo = z.infer<typeof modelInfoSchema>;

const scenarioSchema = z.object({
  id: z.string(),
  feature: z.string(),
  name: z.string(),
  file: z.string().describe('Relative to the working folder; a shipped feature, to the package.'),
  shipped: z.boolean().optional(),
  line: z.int(),
  tags: z.array(z.string()),
  outline: z.string().optional().describe("The outline's name, with its <placeholders>."),
  example: z.record(z.string(), z.string()).optional(),
});
export type Scenario = z.infer<typeof scenarioSchema>;

export const trialsSchema = z.object({ failed: z.int(), total: z.int() });
export type Trials = z.infer<typeof trialsSchema>;

const namedBugSchema = z.object({
  title: z.string(),
  upstream: z.int().optional().describe("llama.cpp's issue or pull request."),
  known: z.boolean().describe('The catalogue says that this build has it.'),
  fixedBy: z.string().optional().describe('The first build that was tried and is rid of it, if this one is no older.'),
});
export type NamedBug = z.infer<typeof namedBugSchema>;

const smallestSchema = z.object({
  steps: z.array(z.string()).describe('The lines of its feature, without the check.'),
  finding: findingSchema,
});

export const resultSchema = scenarioSchema.extend({
  status: z.enum(['passed', 'failed', 'known', 'inconclusive', 'unsupported', 'error']),
  finding: findingSchema.nullable().describe('The worst that the known list does not excuse, or else the worst.'),
  further: z.array(findingSchema).optional().describe('Its other findings.'),
  bugs: z.array(namedBugSchema).optional().describe('The catalogued bugs that its findings match.'),
  ranToEnd: z.boolean().optional().describe('With a finding: whether all its steps ran.'),
  unjudged: z
    .object({
      status: z.enum(['inconclusive', 'unsupported', 'error']),
      reason: z.string(),
      missing: z.string().optional(),
    })
    .optional()
    .describe('With a finding: what kept another of its checks from a verdict.'),
  reason: z.string().optional().describe('Why it is known, inconclusive, unsupported or an error.'),
  missing: z
    .string()
    .optional()
    .describe("It is unsupported for want of this: a flag that the server's help does not list, or the starting gate."),
  required: z
    .boolean()
    .optional()
    .describe("It is unsupported, and a user's own, and no known list accepts that. So the run is inconclusive."),
  evidence: z.array(z.string()).describe('What shows that its subject was exercised.'),
  caveats: z
    .array(z.string())
    .optional()
    .describe('What a check that held did not show, or let pass: a text that drift changed, or decoys left out.'),
  notes: z.array(z.string()).describe('Where the run departed from the scenario, such as a step not applied.'),
  start: z.enum(['serial', 'gate', 'race']).describe('How its waves started.'),
  gateLoss: z.string().optional().describe('Why a wave raced, where the scenario asks for the gate.'),
  trials: trialsSchema
    .optional()
    .describe('If it ran more than once: how often, and how many gave its kind of finding.'),
  outputHash: z
    .string()
    .describe(
      'Of every token, probability, vector, thought and call that it received. It leaves out a reply that raced, was cancelled or cut off, or is random, with its wave and all later ones, and all replies of a server that died.',
    ),
  accountHash: z.string().optional().describe('Of how its chat replies ended, and of their counts of tokens.'),
  traces: z.array(traceSchema).optional().describe('Of the answers that `outputHash` covers.'),
  replies: z.array(replyTraceSchema).optional().describe('Of the replies that hold those answers.'),
  mended: z
    .array(z.string())
    .optional()
    .describe('Of a head: the replies in which only the base differed from the same request alone.'),
  smallest: smallestSchema.optional().describe('Of a head: the smallest plan that shows its changed behaviour.'),
  leftOut: z
    .object({ replies: z.int(), hash: z.string() })
    .optional()
    .describe('The judged replies that `outputHash` leaves out, with a hash of their own, which may change by chance.'),
  sourceHash: z
    .string()
    .describe('Of its steps, its tolerance and the flags after `--`. Equal hashes mean the same test.'),
  request: stabilitySchema.optional().describe('Of `check`, in which each request stands for a scenario.'),
  models: z.array(modelInfoSchema).describe('Each model that was loaded.'),
  bundle: z.string().nullable().describe('Relative to the run folder.'),
  durationMs: z.number(),
});
export type Result = z.infer<typeof resultSchema>;
export type Status = Result['status'];

const knownEntrySchema = z.strictObject({
  scenario: z.string().min(1).describe('A scenario id; * stands for any text.'),
  kind: z.enum([...KINDS, 'unsupported']),
  reason: z.string().trim().min(1),
});
/** Only the catalogue of bugs may excuse an inconclusive scenario, since only it knows the reason. */
const entryInForceSchema = knownEntrySchema.extend({ kind: z.enum([...KINDS, 'unsupported', 'inconclusive']) });
export type KnownEntry = z.infer<typeof entryInForceSchema>;

export const knownListSchema = z.strictObject({
  $schema: z.string().optional(),
  format: z.literal(1),
  known: z.array(knownEntrySchema),
});

export const runSchema = z.object({
  format: z.literal(1),
  lockstep: z.string().describe('The version that wrote it.'),
  command: z.string(),
  startedAt: z.string(),
  durationMs: z.number(),
  partial: z.boolean().describe('The run was cut short, and holds only the scenarios that had ended.'),
  shard: z
    .object({ index: z.int().min(1), total: z.int().min(1), selectionHash: z.string() })
    .optional()
    .describe('`selectionHash` is of all the scenarios that the shards divide.'),
  server: serverInfoSchema,
  machine: machineSchema,
  notes: z.array(z.string()),
  known: z.array(entryInForceSchema).describe('The entries in force that name one of its scenarios.'),
  fixed: z.array(entryInForceSchema).describe('Those of them whose finding no longer occurs.'),
  scenarios: z.array(resultSchema),
});
export type Run = z.infer<typeof runSchema>;

import { LIMITS } from '../support/core/limits.js';
import { splitWords } from '../support/core/shell.js';
import { topic } from '../support/gherkin/phrases.js';
import { generated, type ServerSpec, SetupError, type World } from '../support/index.js';
import { adapterRecipeOf, PROJECTOR } from '../support/model/catalogue.js';

const step = topic('The server');

step(
  'a server listening on {word}',
  'Given a server listening on localhost:8080',
  'Starts a new configuration. The address is ignored: the server gets a free loopback port.',
  ({ plan }, _address: string) => plan.newConfiguration(),
);

step(
  'a model file {path} from HF repo {word}',
  'Given a model file tinyllamas/stories260K.gguf from HF repo ggml-org/models',
  'Downloads the model into the cache, with every part of a split file.',
  ({ plan }, file: string, repo: string) => plan.configure({ model: { kind: 'hub', repo, file }, specialModel: false }),
);

step(
  'a model file {path}',
  'Given a model file models/tiny.gguf',
  'A GGUF file, relative to the working folder. After a download step, it only names the download.',
  ({ plan }, path: string) => {
    if (plan.configuration.model.kind !== 'hub') plan.configure({ model: { kind: 'file', path }, specialModel: false });
  },
);

step(
  'the generated model {string}',
  'Given the generated model "one-layer"',
  'The scenario needs this model, and is unsupported with --model.',
  ({ plan }, name: string) => plan.configure({ model: generated(name), specialModel: true }),
);

step(
  '{slots} slot(s)',
  'Given 4 slots',
  '-np, confirmed after the launch. The default is 1.',
  ({ plan }, slots: number) => plan.configure({ slots }),
);

step('{count} as batch size', 'Given 128 as batch size', '-b', ({ plan }, batch: number) => plan.configure({ batch }));

step(
  '{count} as micro-batch/ubatch size',
  'Given 1 as micro-batch size',
  '-ub. A size of 1 takes most batching out of the arithmetic, and is exact on some devices only.',
  ({ plan }, microBatch: number) => plan.configure({ microBatch }),
);

step(
  '{size} KV cache size',
  'Given 1024 KV cache size',
  '-c, for all slots together. The default is 2048 a slot, and less beyond 8 slots.',
  ({ plan }, context: number) => plan.configure({ context }),
);

step('{count} thread(s)', 'Given 2 threads', '-t. Generated models default to 1.', ({ plan }, threads: number) =>
  plan.configure({ threads }),
);

const SWITCHES: [phrase: string, settings: Partial<ServerSpec>, meaning: string][] = [
  [
    'the server keeps its own defaults',
    { ownDefaults: true },
    'No -np, -c or -fit is added unless a step asks for it.',
  ],
  ['continuous batching', { continuousBatching: true }, '-cb'],
  ['no continuous batching', { continuousBatching: false }, '-nocb'],
  ['no speculation', { speculation: undefined }, 'The default.'],
  ['no adapters', { adapters: undefined }, 'The default.'],
  ['a unified KV cache', { unifiedKv: true }, 'All slots share one cache.'],
  ['a split KV cache', { unifiedKv: false }, 'Each slot has a cache of its own.'],
];
for (const [phrase, settings, meaning] of SWITCHES)
  step(phrase, `Given ${phrase}`, meaning, ({ plan }) => plan.configure(settings));

step(
  'flash attention is {switch}',
  'Given flash attention is off',
  '-fa, as this build spells it.',
  ({ plan }, flashAttention: boolean) => plan.configure({ flashAttention }),
);

step(
  'context shift is {switch}',
  'Given context shift is on',
  'Whether a full context drops its oldest tokens and goes on.',
  ({ plan }, contextShift: boolean) => plan.configure({ contextShift }),
);

step(
  'the adapter {word} is loaded',
  'Given the adapter A is loaded',
  'A generated LoRA adapter, A or B. Their ids count from 0, in this order.',
  (world, name: string) => load(world, name),
);

step(
  'the adapter {word} is loaded at scale {number}',
  'Given the adapter B is loaded at scale 0.5',
  '--lora-scaled',
  (world, name: string, scale: number) => load(world, name, scale),
);

step(
  'the generated projector is loaded',
  'Given the generated projector is loaded',
  '--mmproj, with an image projector that is made to fit the generated model.',
  ({ plan }) => plan.configure({ projector: PROJECTOR }),
);

step(
  'the model drafts up to {count} token(s) for itself',
  'Given the model drafts up to 8 tokens for itself',
  'Speculation, with the model as its own draft model.',
  ({ plan }, maxTokens: number) => plan.configure({ speculation: { kind: 'draft', maxTokens } }),
);

step(
  'the generated model {string} drafts up to {count} token(s)',
  'Given the generated model "draft" drafts up to 4 tokens',
  'Speculation, with another draft model.',
  ({ plan }, name: string, maxTokens: number) =>
    plan.configure({ speculation: { kind: 'draft', model: generated(name), maxTokens } }),
);

step(
  '{string} speculation drafts up to {count} token(s)',
  'Given "ngram-simple" speculation drafts up to 8 tokens',
  'Speculation with no draft model: --spec-type.',
  ({ plan }, kind: string, maxTokens: number) => plan.configure({ speculation: { kind, maxTokens } }),
);

step(
  'the server flags {string}',
  'Given the server flags "-ub 1 -fa off"',
  'Passed as written, and never corrected. A build that lacks one is unsupported.',
  ({ plan }, flags: string) => plan.configure({ flags: [...plan.configuration.flags, ...splitWords(flags)] }),
);

step(
  'a time limit of {count} second(s)',
  'Given a time limit of 5 seconds',
  'How long the server may go without ending a request. The default is 30, and more for a large model.',
  ({ plan }, seconds: number) => plan.limit({ timeoutSeconds: Math.min(seconds, LIMITS.seconds) }),
);

step(
  'a tolerance of {number}',
  'Given a tolerance of 0.05',
  'The logprob difference that counts as drift, in place of a control run.',
  ({ plan }, tolerance: number) => {
    if (tolerance < 0) throw new SetupError('a tolerance cannot be negative. Use 0 or more.');
    plan.limit({ tolerance });
  },
);

function load({ plan }: World, name: string, scale?: number): void {
  plan.configure({
    adapters: [...(plan.configuration.adapters ?? []), { name, recipe: adapterRecipeOf(name), scale }],
  });
}

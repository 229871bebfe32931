import { SetupError } from '../support/core/errors.js';
import { LIMITS } from '../support/core/limits.js';
import { splitWords } from '../support/core/shell.js';
import { Given } from '../support/gherkin/authoring.js';
import { topic } from '../support/gherkin/phrases.js';
import type { World } from '../support/gherkin/world.js';
import { adapterRecipeOf, generated, PROJECTOR } from '../support/model/catalogue.js';

const about = topic('The server');

Given('{slots} (parallel )slot(s)', about('-np, confirmed after the launch. The default is 1.', '4 slots'), setSlots);

Given(
  'a/the (llama.cpp )server (is )(running )(started )with {slots} (parallel )slot(s)',
  about('The same.', 'a server with 4 slots'),
  setSlots,
);

Given(
  'a/the context size of/is {size}',
  about('-c, for all slots together. The default is 2048 a slot, and less beyond 8 slots.', 'a context size of 512'),
  setContext,
);

Given('{size} KV cache size', about('The same.', '1024 KV cache size'), setContext);

Given('a/the batch size of/is {count}', about('-b', 'a batch size of 128'), setBatch);

Given('{count} as batch size', about('The same.', '128 as batch size'), setBatch);

Given(
  'a/the micro-batch/ubatch size of/is {count}',
  about(
    '-ub. A size of 1 takes most batching out of the arithmetic, and is exact on some devices only.',
    'a micro-batch size of 1',
  ),
  setMicroBatch,
);

Given('{count} as micro-batch/ubatch size', about('The same.', '1 as micro-batch size'), setMicroBatch);

Given('{count} thread(s)', about('-t. Generated models default to 1.', '2 threads'), function (threads: number) {
  this.plan.configure({ threads });
});

Given(
  'the server flag(s) (is )(are ){string}',
  about(
    'Command-line arguments, passed as written and never corrected. A build that lacks one is unsupported.',
    'the server flags "-ub 1 -fa off"',
  ),
  function (flags: string) {
    this.plan.configure({ flags: [...this.plan.configuration.flags, ...splitWords(flags)] });
  },
);

Given(
  'flags may go by their former names',
  about('A build that lacks one of the server flags gets it by a name that it once had, such as --draft-max.'),
  function () {
    this.plan.configure({ formerNames: true });
  },
);

Given(
  'flags that the build has dropped may be left out',
  about(
    'If upstream has removed one of the server flags, such as --mlock, and it changes no answer, the rest still runs.',
  ),
  function () {
    this.plan.configure({ spareFlags: true });
  },
);

Given(
  'a/the (running )(llama.cpp )server( is running)',
  about('Does nothing: a server starts when it is first needed.', 'a running server'),
  function () {},
);

Given(
  'a server listening on {word}',
  about(
    'Starts a new configuration. The address is ignored: the server gets a free loopback port.',
    'a server listening on localhost:8080',
  ),
  function (_address: string) {
    this.plan.newConfiguration();
  },
);

Given(
  'a model file {path} from HF repo {word}',
  about(
    'Downloads the model into the cache, with every part of a split file.',
    'a model file tinyllamas/stories260K.gguf from HF repo ggml-org/models',
  ),
  function (file: string, repo: string) {
    this.plan.configure({ model: { kind: 'hub', repo, file }, specialModel: false });
  },
);

Given(
  'a model file {path}',
  about(
    'A GGUF file, relative to the working folder. After a download step, it only names the download.',
    'a model file models/tiny.gguf',
  ),
  function (path: string) {
    if (this.plan.configuration.model.kind === 'hub') return;
    this.plan.configure({ model: { kind: 'file', path }, specialModel: false });
  },
);

Given(
  'the generated model {string}',
  about('The scenario needs this model, and is unsupported with --model.', 'the generated model "one-layer"'),
  function (name: string) {
    this.plan.configure({ model: generated(name), specialModel: true });
  },
);

Given(
  'the server keeps its own defaults',
  about('No -np, -c or -fit is added unless a step asks for it.'),
  function () {
    this.plan.configure({ ownDefaults: true });
  },
);

Given('continuous batching', about('-cb'), function () {
  this.plan.configure({ continuousBatching: true });
});

Given('no continuous batching', about('-nocb'), function () {
  this.plan.configure({ continuousBatching: false });
});

Given(
  'continuous batching is {switch}',
  about('Either of those.', 'continuous batching is off'),
  function (continuousBatching: boolean) {
    this.plan.configure({ continuousBatching });
  },
);

Given('a unified KV cache', about('All slots share one cache.'), function () {
  this.plan.configure({ unifiedKv: true });
});

Given('a split KV cache', about('Each slot has a cache of its own.'), function () {
  this.plan.configure({ unifiedKv: false });
});

Given(
  'flash attention is {switch}',
  about('-fa, as this build spells it.', 'flash attention is off'),
  function (flashAttention: boolean) {
    this.plan.configure({ flashAttention });
  },
);

Given(
  'context shift is {switch}',
  about('Whether a full context drops its oldest tokens and goes on.', 'context shift is on'),
  function (contextShift: boolean) {
    this.plan.configure({ contextShift });
  },
);

Given(
  'the adapter {word} is loaded',
  about('A generated LoRA adapter, A or B. Their ids count from 0, in this order.', 'the adapter A is loaded'),
  function (name: string) {
    load(this, name);
  },
);

Given(
  'the adapter {word} is loaded at scale {number}',
  about('--lora-scaled', 'the adapter B is loaded at scale 0.5'),
  function (name: string, scale: number) {
    load(this, name, scale);
  },
);

Given('no adapters', about('The default.'), function () {
  this.plan.configure({ adapters: undefined });
});

Given(
  'the generated projector is loaded',
  about('--mmproj, with an image projector that is made to fit the generated model.'),
  function () {
    this.plan.configure({ projector: PROJECTOR });
  },
);

Given(
  'the model drafts up to {count} token(s) for itself',
  about('Speculation, with the model as its own draft model.', 'the model drafts up to 8 tokens for itself'),
  function (maxTokens: number) {
    this.plan.configure({ speculation: { kind: 'draft', maxTokens } });
  },
);

Given(
  'the generated model {string} drafts up to {count} token(s)',
  about('Speculation, with another draft model.', 'the generated model "draft" drafts up to 4 tokens'),
  function (name: string, maxTokens: number) {
    this.plan.configure({ speculation: { kind: 'draft', model: generated(name), maxTokens } });
  },
);

Given(
  '{string} speculation drafts up to {count} token(s)',
  about('Speculation with no draft model: --spec-type.', '"ngram-simple" speculation drafts up to 8 tokens'),
  function (kind: string, maxTokens: number) {
    this.plan.configure({ speculation: { kind, maxTokens } });
  },
);

Given('no speculation', about('The default.'), function () {
  this.plan.configure({ speculation: undefined });
});

Given(
  'a time limit of {count} second(s)',
  about(
    'How long the server may go without ending a request. The default is 30, and more for a large model.',
    'a time limit of 5 seconds',
  ),
  function (seconds: number) {
    this.plan.limit({ timeoutSeconds: Math.min(seconds, LIMITS.seconds) });
  },
);

Given(
  'a tolerance of {number}',
  about('The logprob difference that counts as drift, in place of a control run.', 'a tolerance of 0.05'),
  function (tolerance: number) {
    if (tolerance < 0) throw new SetupError('a tolerance cannot be negative. Use 0 or more.');
    this.plan.limit({ tolerance });
  },
);

function setSlots(this: World, slots: number): void {
  this.plan.configure({ slots });
}

function setContext(this: World, context: number): void {
  this.plan.configure({ context });
}

function setBatch(this: World, batch: number): void {
  this.plan.configure({ batch });
}

function setMicroBatch(this: World, microBatch: number): void {
  this.plan.configure({ microBatch });
}

function load({ plan }: World, name: string, scale?: number): void {
  plan.configure({
    adapters: [...(plan.configuration.adapters ?? []), { name, recipe: adapterRecipeOf(name), scale }],
  });
}

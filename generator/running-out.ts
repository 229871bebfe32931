// Each kind of memory and each kind of speculation, through each way of running out of room.
import { dictated } from './crossings/drafts.js';
import { DRAFTER_SET_UP, drafters } from './drafters.js';
import {
  AS_PLAIN,
  type Feature,
  FORMER_NAMES,
  IN_TURN,
  json,
  keptPrompt,
  PREPARES,
  type ExampleRow,
  SEND,
  SUPPORTED,
  TOGETHER,
  tokenPrompt,
  TOOK_PART,
} from './gherkin.js';

const MEMORIES = ['small', 'sliding-window', 'recurrent', 'hybrid', 'delta-net', 'attention-sinks', 'latent-attention'];
/** Prompts of this length hold most tokens that a model can choose, so a drafter finds something to go on from. */
const HOST_PROMPT = 400;

/** It ends by itself after four tokens, when its drafts have already been given room. */
const ENDS_EARLY = json({ ...dictated('11-14'), n_predict: 60 });

/** The cache of a window has room for little more than the windows and a micro-batch, so a long prompt goes round it. */
const SMALL_AND_SHARED = [
  'Given 2 slots',
  'Given a unified KV cache',
  'Given 32 as batch size',
  'Given 32 as micro-batch size',
];

const WAYS: Record<string, string[]> = {
  // Every build stops short of a full context once it has drafts. speculation.feature has that, and here it would hide the rest.
  'A slot runs full': [
    'Given 256 KV cache size',
    ...tokenPrompt('1-240', '{"n_predict": 40}'),
    'Given it is a neighbour',
    ...tokenPrompt('1-230 1001-1004'),
    IN_TURN,
    'Then the context ran full',
  ],
  'A shared cache runs full': [
    'Given 2 slots',
    'Given a unified KV cache',
    'Given 256 KV cache size',
    ...tokenPrompt('1001-1130 1-30 1-10', ENDS_EARLY),
    SUPPORTED,
    ...tokenPrompt('2001-2030 1-30 1-10', ENDS_EARLY),
    TOGETHER,
  ],
  'The host cache runs full': [
    'Given the server flags "--cache-ram 1"',
    ...Array.from({ length: 16 }, (_, place) => keptPrompt(`${1000 * place + 1}-${1000 * place + HOST_PROMPT}`)).flat(),
    ...tokenPrompt(`14001-${14_002 + HOST_PROMPT}`),
    IN_TURN,
    'Then the cache was hit',
  ],
  'A full context shifts': [
    'Given 256 KV cache size',
    'Given context shift is on',
    ...tokenPrompt('1-240', '{"n_predict": 40, "n_keep": 8}'),
    PREPARES,
    ...tokenPrompt('1001-1200'),
    IN_TURN,
    'Then the context was shifted',
  ],
  'A long prompt is read beside a short one that is kept': [
    ...SMALL_AND_SHARED,
    // The host cache would take the idle slot out of the way.
    'Given the server flags "--cache-ram 0"',
    ...tokenPrompt('1-80', '{"id_slot": 0, "n_predict": 1}'),
    PREPARES,
    ...tokenPrompt('1001-1700', '{"id_slot": 1, "n_predict": 1}'),
    PREPARES,
    ...tokenPrompt('1-200', '{"id_slot": 0, "n_predict": 24}'),
    IN_TURN,
    'Then each request reuses at least 60 tokens',
  ],
  'A long prompt is read beside a short answer': [
    ...SMALL_AND_SHARED,
    // Prompts are read in the order of their slots, and the short one must be answering by then.
    ...tokenPrompt('1-20 1-10', '{"id_slot": 0, "n_predict": 40}'),
    ...tokenPrompt('1001-1700', '{"id_slot": 1}'),
    TOGETHER,
  ],
  'A short prompt waits behind a long one': [
    ...SMALL_AND_SHARED,
    ...tokenPrompt('1001-1700', '{"id_slot": 0}'),
    ...tokenPrompt('1-20 1-10', '{"id_slot": 1, "n_predict": 40}'),
    TOGETHER,
  ],
  'A shorter prompt follows a longer': [
    ...['1-500', '1001-1200', '1001-1100'].flatMap((each) => tokenPrompt(each)),
    IN_TURN,
  ],
};

const OLDEST_IS_GONE = [...tokenPrompt(`1-${HOST_PROMPT + 2}`), SEND, AS_PLAIN, 'Then the cache was missed'];

/** The server turns shifts off for a model whose positions have several parts. */
function canRunOut(way: string, { model }: ExampleRow): boolean {
  return !(way.includes('shifts') && String(model).startsWith('delta-net'));
}

export function runningOutFeature(): Feature {
  const rowOf = (memory: string, name: string, drafter: ExampleRow): ExampleRow => {
    const model = drafter.model ?? memory;
    return { case: `${model}, ${name}`, model, drafts: drafter.drafts!, flags: drafter.flags! };
  };
  const plain = MEMORIES.map((memory) => rowOf(memory, 'no drafts', { drafts: 'no speculation', flags: '' }));
  const drafting = (memory: string): ExampleRow[] => Object.entries(drafters(1)).map((each) => rowOf(memory, ...each));
  return {
    tags: ['@running-out', '@kv', '@disruptive'],
    name: 'Running out of room changes no answer',
    description: [
      'Each kind of memory and each drafter meets each way of running out. The exhaustive rows pair the two.',
    ],
    background: [
      FORMER_NAMES,
      'Given 0 temperature',
      'Given 12 max tokens to predict',
      'Given the prompt cache is on',
      'Given context shift is off',
      'Given a time limit of 10 seconds',
    ],
    outlines: Object.entries(WAYS).map(([name, steps]) => ({
      name,
      steps: [...DRAFTER_SET_UP, ...steps, AS_PLAIN, TOOK_PART, ...(name.includes('host') ? OLDEST_IS_GONE : [])],
      rows: [...plain, ...drafting('small')].filter((row) => canRunOut(name, row)),
      exhaustive: MEMORIES.flatMap(drafting).filter((row) => canRunOut(name, row)),
    })),
  };
}

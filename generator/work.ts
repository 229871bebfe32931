// What the server promises to spare a request, on each kind of memory and with each drafter.
import { ALWAYS_CACHED } from '../support/checkers/thresholds.js';
import { rangeIn } from './crossings/crossing.js';
import { dictated, quoting } from './crossings/drafts.js';
import { DRAFTER_SET_UP, drafters } from './drafters.js';
import {
  type Feature,
  FORMER_NAMES,
  IN_TURN,
  json,
  keptPrompt,
  type Outline,
  type ExampleRow,
  SEND,
  SUPPORTED,
  TOGETHER,
  tokenPrompt,
} from './gherkin.js';
import { branchesFrom } from './histories.js';

/** These keep every token's state. The others can go back only to a checkpoint. */
const REWINDING = { small: '', 'latent-attention': '', 'mixture-of-experts': '', 'sliding-window': '--swa-full' };
const CHECKPOINTED = ['sliding-window', 'recurrent', 'hybrid', 'delta-net', 'attention-sinks'];
const MODEL = 'Given the generated model "<model>"';
const LENGTH = 300;
/** Where checkpoints lie is up to the build, and a window that was put away may start again from one. */
const SINCE_CHECKPOINT = 100;

const FIRST = keptPrompt(`1-${LENGTH}`);
const OTHER = keptPrompt('9001-9050');
/** Its answer goes on with the passage that it quotes, and ends by itself. */
const QUOTATION = [...tokenPrompt('501-504 1-80 1-8', json({ ...dictated('9-20'), n_predict: 40 })), SUPPORTED];

/** What happens between a prompt and the one that goes on from it. */
const EVENTS: Record<string, string[]> = {
  nothing: FIRST,
  'a request in another slot': ['Given 2 slots', ...FIRST, ...OTHER],
  'a request in another slot of a unified cache': ['Given 2 slots', 'Given a unified KV cache', ...FIRST, ...OTHER],
  'a stay in the host cache': ['Given the server flags "--cache-ram 64"', ...FIRST, ...OTHER],
  'a restore': [
    ...FIRST,
    SEND,
    'When slot 0 is saved as "first"',
    ...OTHER,
    SEND,
    'When slot 0 is restored from "first"',
  ],
  'a refusal': ['Given context shift is off', ...FIRST, ...tokenPrompt('1-5000'), 'Given it is a neighbour'],
  'a wave': ['Given 3 slots', ...FIRST, ...OTHER, TOGETHER],
};

export function workFeature(): Feature {
  return {
    tags: ['@work', '@kv'],
    name: 'The server does no work twice',
    description: [
      'A prompt is computed only where it is new, and a drafter serves every request. The counts are those of the reply.',
    ],
    background: [FORMER_NAMES, 'Given 0 temperature', 'Given 4 max tokens to predict', 'Given the prompt cache is on'],
    outlines: [
      ...Object.entries(EVENTS).map(goingOn),
      branching(),
      fromCheckpoint('nothing', []),
      fromCheckpoint('a stay in the host cache', OTHER),
      ...drafting(),
    ],
  };
}

function goingOn([event, steps]: [string, string[]]): Outline {
  return {
    name: `A prompt that goes on is reused after ${event}`,
    steps: [
      MODEL,
      ...steps,
      ...tokenPrompt(`1-${LENGTH + 5}`),
      IN_TURN,
      'Then each request computes at most <most> tokens',
    ],
    rows: ['small', 'latent-attention', ...CHECKPOINTED].map((model) => ({
      case: model,
      model,
      most: /window|sinks/.test(model) ? SINCE_CHECKPOINT : 5,
    })),
  };
}

/** The last token is always computed, for its probabilities. */
function branching(): Outline {
  const steps = branchesFrom(LENGTH)
    .filter(({ shared }) => shared > ALWAYS_CACHED)
    .flatMap(({ ranges, shared, length }) => [
      ...FIRST,
      ...tokenPrompt(ranges),
      IN_TURN,
      `Then each request reuses at least ${Math.min(shared, length - 1)} tokens`,
    ]);
  return {
    name: 'A shared prefix is reused, wherever it ends',
    steps: [MODEL, 'Given the server flags "<flags>"', ...steps],
    rows: Object.entries(REWINDING).map(([model, flags]) => ({ case: model, model, flags })),
  };
}

function fromCheckpoint(between: string, steps: string[]): Outline {
  return {
    name: `A prompt with a new end starts from a checkpoint after ${between}`,
    steps: [
      MODEL,
      'Given 16 as batch size',
      'Given the server flags "--ctx-checkpoints 8"',
      ...keptPrompt(`1-${LENGTH} 1001-1002`),
      ...steps,
      ...tokenPrompt(`1-${LENGTH} 2001-2002`),
      IN_TURN,
      `Then each request computes at most ${SINCE_CHECKPOINT} tokens`,
    ],
    rows: CHECKPOINTED.map((model) => ({ case: model, model })),
  };
}

function drafting(): Outline[] {
  const rows = Object.entries(drafters(4)).map(([name, row]): ExampleRow => ({ case: name, model: 'small', ...row }));
  const isLookup = ({ flags }: ExampleRow): boolean => flags !== '';
  const lookups = (check: string): string[] =>
    [1, 1, 3, 1].flatMap((passages, place) => [
      ...quoting(rangeIn(place >> 1), 8, 40, passages),
      SEND,
      check,
      'Then the cache was in use',
    ]);
  const guesses = ['1-200', '1-200', '1-150 1001-1004', '2001-2020', '1-204'].flatMap((ranges) => [
    ...tokenPrompt(ranges, '{"n_predict": 60}'),
    SEND,
    'Then each request accepts at least 4 tokens',
    'Then the cache was in use',
  ]);
  return [
    {
      name: 'A drafter that guesses serves every request',
      steps: [...DRAFTER_SET_UP, ...guesses],
      rows: rows.filter((row) => !isLookup(row)),
    },
    {
      name: 'A drafter that looks tokens up serves every request',
      steps: [...DRAFTER_SET_UP, ...lookups('Then each request accepts at least 16 tokens')],
      rows: rows.filter(isLookup),
    },
    {
      name: 'A drafter that keeps no state drafts as it does alone',
      steps: [
        ...DRAFTER_SET_UP,
        ...lookups('Then each request drafts as many tokens as alone'),
        'Then drafts were made',
      ],
      rows: rows.filter((row) => row.case === 'ngram-simple'),
    },
    {
      name: 'A drafter leaves the cache in use',
      steps: [
        ...DRAFTER_SET_UP,
        ...keptPrompt('501-504 1-80'),
        ...QUOTATION,
        IN_TURN,
        'Then each request computes 8 tokens',
        'Then drafts were made',
      ],
      rows: [
        ...rows,
        ...['sliding-window', 'hybrid'].map((model) => ({ ...rows[0]!, case: `a draft model, ${model}`, model })),
      ],
    },
    {
      name: 'Drafts leave no more in the slot than plain decoding does',
      steps: [
        ...DRAFTER_SET_UP,
        ...QUOTATION,
        ...tokenPrompt('1001-1020 1001-1008', '{"n_predict": 40, "stop": ["o", "u"]}'),
        IN_TURN,
        'Then each request leaves no more tokens than without speculation',
        'Then drafts were made at least once',
      ],
      rows,
    },
  ];
}

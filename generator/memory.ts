// Each shape of cache, stored in each way, through each thing that the server does to a cache.
import { type Choice, everyRow, matches, type Pattern } from './array.js';
import { slotOutlines } from './slots.js';
import {
  DRIFT_ASIDE,
  type Feature,
  IN_TURN,
  PREPARES,
  type ExampleRow,
  SEND,
  SUPPORTED,
  TOGETHER,
  tokenPrompt,
} from './gherkin.js';

const MODELS = ['small', 'one-layer', 'one-layer-window', 'heads-of-96', 'sliding-window'];
const MORE_MODELS = ['heads-of-40', 'heads-of-256', 'hybrid', 'delta-net', 'latent-attention', 'attention-sinks'];
const STORAGE = [
  '-fa on',
  '-fa off',
  '-ctk q8_0',
  '-ctk q8_0 -ctv q8_0',
  '--rope-scaling yarn --rope-scale 4',
  '--swa-full --rope-freq-base 500',
];
const MORE_STORAGE = ['-ctk q8_0 -fa off', '-ctk f32 -ctv f32', '-ctk bf16 -ctv bf16', '-ctk q5_1 -ctv q5_1'];

const IMPOSSIBLE: Pattern[] = [
  // Quantised blocks hold 32 numbers.
  { model: /heads-of-40|latent/, storage: /q\d/ },
  // In a deeper model, a moved chunk changes the answer by design.
  { operation: /moves|is left/, model: /^(?!one-layer)/ },
  // It has no layer of full attention, and the known builds abort on it. Two rows show that.
  { operation: /^(?!.*(moves|is left))/, model: /one-layer-window/ },
  { operation: /windows/, model: /^(?!sliding-window)/ },
  // Six layers magnify a second rounding beyond any tolerance that would still show a fault.
  { operation: /windows/, storage: /-ctk (q|bf)/ },
  { operation: /windows.*reuse/, storage: /^(?!--swa-full)/ },
  // Without all its cells, a window is computed again.
  { operation: /moves|is left/, model: /window/, storage: /^(?!--swa-full)/ },
  // Only these save less than they once held.
  { operation: /rewound/, model: /^(?!sliding|hybrid|delta|attention)/ },
  // The server turns shifts off for the first, and a slot of a unified cache has all of its room.
  { operation: /shift/, model: /hybrid|delta/ },
  { operation: /shift/, layout: /unified/ },
];

const SET_UP = ['Given the generated model "<model>"', 'Given a <layout> KV cache', 'Given the server flags "<flags>"'];
/** A key that moves is rounded a second time, which no control run on a fresh server shows. */
const ROUNDED_TWICE = 'Given a tolerance of 0.5';

const FIRST = tokenPrompt('1-90', '{"id_slot": 1, "n_predict": 1}');

const SECOND_SLOT = '{"id_slot": 1}';
/** The server keeps one token more than it is asked to. */
const SHIFTED = [
  'Given context shift is on',
  ...tokenPrompt('1-250', '{"id_slot": 1, "n_predict": 12, "n_keep": 8, "n_discard": 100}'),
  PREPARES,
];
/**
 * Five windows of 32 reach back less far than 170 tokens. With the same 170 before and at the end of what is taken out,
 * every key that moves is what a fresh server would compute.
 */
const REPEATED = { whole: '1-170 2001-2030 1-170 3001-3136', cut: '1-170 3001-3136' };
const ROOMY = 'Given 1024 KV cache size';
const SHIFT_AND_HIT = ['Then the context was shifted', 'Then the cache was hit'];

/** A state that was saved with less than all its cells may not go back. */
const MAY_BE_KEPT = 'Then a used slot was taken';

const restoredFor = (ranges: string, proof: string): string[] => [
  ...FIRST,
  SEND,
  DRIFT_ASIDE,
  'When slot 1 is saved as "first"',
  'When slot 1 is erased',
  'When slot 0 is restored from "first"',
  ...tokenPrompt(ranges, '{"id_slot": 0}'),
  SEND,
  proof,
];
const backFor = (ranges: string, proof: string): string[] => [
  ...FIRST,
  ...['1001-1040', '2001-2040', ranges].flatMap((each) => tokenPrompt(each)),
  IN_TURN,
  proof,
];

/** The second slot is used, since an offset that is missing does no harm in the first. */
const OPERATIONS: Record<string, string[]> = {
  'A full context shifts': [
    'Given context shift is on',
    ...tokenPrompt('1-250', '{"n_predict": 12, "n_keep": 8}'),
    ...tokenPrompt('1001-1246', '{"n_predict": 16}'),
    TOGETHER,
    'Then the context was shifted',
  ],
  'What is left after a shift is asked for': [
    ...SHIFTED,
    ...tokenPrompt('1-9 110-250', SECOND_SLOT),
    IN_TURN,
    ...SHIFT_AND_HIT,
  ],
  'What was there before a shift is asked for': [
    ...SHIFTED,
    ...tokenPrompt('1-14', SECOND_SLOT),
    IN_TURN,
    'Then the context was shifted',
    MAY_BE_KEPT,
  ],
  'Stacked windows go through a shift': [
    ROOMY,
    // The cache of a window grows with the micro-batch, and can shift only if it is as large as the whole.
    'Given 512 as micro-batch size',
    'Given context shift is on',
    ...tokenPrompt(REPEATED.whole, '{"id_slot": 1, "n_predict": 12, "n_keep": 169, "n_discard": 200}'),
    PREPARES,
    ...tokenPrompt(REPEATED.cut, SECOND_SLOT),
    IN_TURN,
    ...SHIFT_AND_HIT,
  ],
  'Stacked windows go through cache reuse': [
    ROOMY,
    'Given the server flags "--cache-reuse 8"',
    ...tokenPrompt(REPEATED.whole, '{"id_slot": 1, "n_predict": 1}'),
    ...tokenPrompt(`${REPEATED.cut} 1001-1004`, SECOND_SLOT),
    IN_TURN,
    'Then the cache was hit',
  ],
  'A chunk moves': [
    'Given the server flags "--cache-reuse 8"',
    ...FIRST,
    ...tokenPrompt('1-20 41-90 1001-1004', SECOND_SLOT),
    IN_TURN,
    'Then the cache was hit',
  ],
  'A slot is restored into another': restoredFor('1-94', 'Then each request reuses at least 80 tokens'),
  'A restored slot is rewound': restoredFor('1-70', 'Then the cache was in use'),
  'A prompt comes back from the host cache': backFor('1-94', 'Then the cache was hit'),
  'A prompt from the host cache is rewound': backFor('1-70', MAY_BE_KEPT),
  'A prompt is copied for a second choice': [
    ...tokenPrompt('1-90', '{"n_cmpl": 2}'),
    SUPPORTED,
    ...tokenPrompt('1-80 1001-1004'),
    IN_TURN,
    MAY_BE_KEPT,
  ],
};

export function memoryFeature(): Feature {
  const rowsOf = (operation: string, model: string[], storage: string[], layout: string[]): ExampleRow[] =>
    everyRow({ model, storage, layout })
      .filter((row) => !IMPOSSIBLE.some((pattern) => matches(pattern, { ...row, operation })))
      .map(({ storage: flags, ...row }: Choice) => ({
        case: `${row.model}, ${flags}, ${row.layout}`,
        ...row,
        // Quantised values need it, and it is not every build's default.
        flags: flags!.includes('-ctv q') ? `${flags} -fa on` : flags!,
      }));
  return {
    tags: ['@memory', '@kv'],
    name: 'A cache of any shape survives all that is done to it',
    description: [
      'Some faults need three things at once: a width of head, a way to store it, and an operation on the cache.',
    ],
    background: [
      'Given 2 slots',
      'Given 512 KV cache size',
      'Given 0 temperature',
      'Given 4 max tokens to predict',
      'Given the prompt cache is on',
    ],
    outlines: [
      ...slotOutlines(),
      ...Object.entries(OPERATIONS).flatMap(([name, steps]) => {
        const rows = rowsOf(name, MODELS, STORAGE, ['split']);
        const exhaustive = rowsOf(
          name,
          [...MODELS, ...MORE_MODELS],
          [...STORAGE, ...MORE_STORAGE],
          ['split', 'unified'],
        );
        return [false, true].map((roundedTwice) => {
          const isOwn = ({ flags }: ExampleRow): boolean =>
            (/shift|moves/.test(name) && /-ctk (q|bf)/.test(String(flags))) === roundedTwice;
          return {
            name: roundedTwice ? `${name}, with coarse keys` : name,
            steps: [...SET_UP, ...(roundedTwice ? [ROUNDED_TWICE] : []), ...steps, DRIFT_ASIDE],
            rows: rows.filter(isOwn),
            exhaustive: exhaustive.filter(isOwn),
          };
        });
      }),
    ],
  };
}

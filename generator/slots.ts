// Where in a cache the slots lie: which of them run together, and what room they leave each other.
import { everyRow } from './array.js';
import {
  DRIFT_ASIDE,
  IN_TURN,
  type Outline,
  PREPARES,
  type ExampleRow,
  SEND,
  TOGETHER,
  tokenPrompt,
} from './gherkin.js';

const MODELS = ['small', 'sliding-window', 'hybrid'];
const MORE_MODELS = ['recurrent', 'delta-net', 'latent-attention', 'attention-sinks'];
const SLOTS = ['0', '1', '2', '3'];
const MODEL = 'Given the generated model "<model>"';
const UNIFIED = [
  MODEL,
  'Given 3 slots',
  'Given a unified KV cache',
  'Given 256 KV cache size',
  'Given context shift is off',
  'Given the server flags "<flags>"',
];

const inSlot = (slot: string, ranges: string): string[] => tokenPrompt(ranges, `{"id_slot": ${slot}}`);

export function slotOutlines(): Outline[] {
  const pairsOf = (model: string[]): ExampleRow[] =>
    everyRow({ model, layout: ['split', 'unified'], first: SLOTS, second: SLOTS }).filter(
      ({ first, second }) => first! < second!,
    );
  const tight = (model: string[], flags: string[]): ExampleRow[] => everyRow({ model, flags });
  const attending = [...MODELS, ...MORE_MODELS].filter((model) => model !== 'recurrent');
  return [
    {
      name: 'Any two slots run together',
      steps: [
        MODEL,
        'Given 4 slots',
        'Given 1024 KV cache size',
        'Given a <layout> KV cache',
        ...inSlot('<first>', '1-20'),
        ...inSlot('<second>', '1001-1033'),
        TOGETHER,
        DRIFT_ASIDE,
      ],
      rows: pairsOf(MODELS),
      exhaustive: pairsOf(MORE_MODELS),
    },
    {
      name: 'A slot is restored into the gaps that others left',
      steps: [
        ...UNIFIED,
        // A recurrent state can go on only from where it is, so the slot must hold just the prompt.
        ...tokenPrompt('1-150', '{"id_slot": 0, "n_predict": 1}'),
        PREPARES,
        SEND,
        'When slot 0 is saved as "first"',
        ...inSlot('0', '1001-1100'),
        ...inSlot('1', '2001-2040'),
        IN_TURN,
        DRIFT_ASIDE,
        'When slot 0 is erased',
        'When slot 2 is restored from "first"',
        ...inSlot('2', '1-154'),
        SEND,
        DRIFT_ASIDE,
        'Then each request reuses at least 140 tokens',
      ],
      // The host cache would take the idle slots out of the way.
      rows: tight(MODELS, ['--cache-ram 0']),
      exhaustive: tight(attending, ['--cache-ram 0', '--cache-ram 0 -fa off']),
    },
    {
      name: 'Requests that did not fit together are asked again',
      steps: [
        ...UNIFIED,
        ...['1-150', '1001-1150'].flatMap((ranges) => [...tokenPrompt(ranges), 'Given it is a neighbour']),
        TOGETHER,
        'Given a prompt of the tokens "1-154"',
        'Given a prompt of the tokens "1001-1154"',
        IN_TURN,
        DRIFT_ASIDE,
        'Then a neighbour was refused',
        'Then the cache was in use',
      ],
      rows: tight(MODELS, ['--cache-ram 0', '--cache-ram 1']),
      exhaustive: tight(attending, ['--cache-ram 0', '--cache-ram 1', '--cache-ram 0 -b 64']),
    },
  ];
}

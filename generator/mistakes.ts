// Each wrong value of each field, at each place among good requests.
import { OPTIONS } from '../support/backends/llama/options.js';
import { fieldsFor } from '../support/backends/llama/settings.js';
import type { JsonObject } from '../support/core/json.js';
import {
  DRIFT_ASIDE,
  type Feature,
  IN_TURN,
  json,
  type Outline,
  type ExampleRow,
  SEND,
  signed,
  TOGETHER,
  tokenPrompt,
} from './gherkin.js';

const [FIRST, LAST] = [tokenPrompt('1-20'), tokenPrompt('1-16 2001-2004')];
const BUSY = [...tokenPrompt('1001-1024'), 'Given it is queued <slots> times'];
const BAD = [
  'Given a neighbour to "<route>" with {}',
  'Given its input is <tokens> tokens long',
  'Given it has <mistake>',
];

const PLACES: Record<string, string[]> = {
  before: [...BAD, ...FIRST, IN_TURN],
  beside: [...FIRST, ...BAD, TOGETHER],
  'ahead in the queue': [...BUSY, ...BAD, ...FIRST, TOGETHER],
  'behind in the queue': [...BUSY, ...FIRST, ...BAD, TOGETHER],
};

/** With three slots, some are free beside a good request. With one, no other slot's release can wake the queue. */
const SERVERS = {
  '3 slots': { model: 'small', slots: 3, context: 768, flags: '' },
  '1 slot': { model: 'small', slots: 1, context: 256, flags: '' },
  unified: { model: 'small', slots: 3, context: 512, flags: '-kvu' },
  hybrid: { model: 'hybrid', slots: 3, context: 768, flags: '' },
};
type ServerName = keyof typeof SERVERS;
const ALL_SERVERS = Object.keys(SERVERS) as ServerName[];

/** A request that waits for a slot of its choice, streams, or has several tasks is dropped by other code. */
const VARIANTS: Record<string, JsonObject> = {
  plain: {},
  'for slot 0': { id_slot: 0 },
  streamed: { stream: true },
  'with two choices': { n_cmpl: 2 },
  'on the backend': { backend_sampling: true },
};

interface Mistake {
  name: string;
  route: string;
  body: JsonObject;
  tokens?: number;
  /** It gets as far as the scheduler, where the way that it was asked matters. */
  late?: boolean;
}

export function mistakesFeature(): Feature {
  const mistakes = mistakesInTable();
  const late = mistakes.filter((mistake) => mistake.late);
  const variants = Object.keys(VARIANTS);
  const everywhere: Outline = {
    name: 'A mistake at every place',
    steps: stepsAround([...Object.values(PLACES).flat(), ...LAST, SEND]),
    rows: rowsOf(mistakes, ['plain'], ['3 slots']),
    exhaustive: [...rowsOf(mistakes, variants, ['3 slots']), ...rowsOf(mistakes, ['for slot 0'], ['1 slot'])],
  };
  const atOnePlace = Object.entries(PLACES).map(([place, steps]): Outline => ({
    name: `A mistake ${place}`,
    steps: stepsAround([...steps, ...LAST, SEND]),
    // On some builds, a refusal of several choices is a race that only some tries lose.
    rows: rowsOf(late, ['for slot 0', 'streamed'], ['3 slots', '1 slot']),
    exhaustive: rowsOf(late, variants, ALL_SERVERS),
  }));
  return {
    tags: ['@mistakes', '@disruptive', '@scheduler'],
    name: 'A bad request harms no one, wherever it stands',
    description: [
      'The server may refuse it or make the best of it. It must answer it, and give the others their own answers.',
    ],
    background: [
      'Given context shift is off',
      'Given 4 max tokens to predict',
      'Given the prompt cache is on',
      'Given a time limit of 8 seconds',
    ],
    outlines: [everywhere, ...atOnePlace],
  };
}

function mistakesInTable(): Mistake[] {
  const listed = OPTIONS.flatMap((option) =>
    (option.wrong ?? []).map((value): Mistake => {
      const field = option.fields![0]!;
      const inChat = option.feature === 'chat' || option.feature === 'tools';
      const valid: JsonObject = inChat ? { prompt: null, messages: [{ role: 'user', content: 'Hello' }] } : {};
      return {
        name: `${field} ${signed(value)}`,
        route: inChat ? '/v1/chat/completions' : '/completion',
        body: { ...valid, ...fieldsFor(option, value) },
        late: field === 'grammar' && value === option.wrong![0],
      };
    }),
  );
  const tooLong = { name: 'an over-long prompt', route: '/completion', body: {}, tokens: 600, late: true };
  return [...listed, tooLong];
}

function stepsAround(waves: string[]): string[] {
  return [
    'Given the generated model "<model>"',
    'Given <slots> slots',
    'Given <context> KV cache size',
    'Given the server flags "<flags>"',
    ...waves,
    DRIFT_ASIDE,
    'Then a neighbour was heard',
  ];
}

function rowsOf(mistakes: Mistake[], variants: string[], servers: ServerName[]): ExampleRow[] {
  return mistakes.flatMap(({ name, route, body, tokens = 12 }) =>
    variants
      .filter((variant) => Object.keys(VARIANTS[variant]!).every((field) => !(field in body)))
      .flatMap((variant) =>
        servers.map((server) => ({
          case: [name, ...(variant === 'plain' ? [] : [variant]), server].join(', '),
          ...SERVERS[server],
          route,
          tokens,
          mistake: json({ ...body, ...VARIANTS[variant] }),
        })),
      ),
  );
}

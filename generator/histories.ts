// Every sequence of three requests over a few lengths and branch points, on each kind of memory.
import type { JsonObject } from '../support/core/json.js';
import { recipeOf } from '../support/model/catalogue.js';
import { type Choice, coveringRows, type Design, everyRow, knownRows, matches, type Pattern } from './array.js';
import {
  AS_PLAIN,
  DECOYS,
  DRIFT_ASIDE,
  type Feature,
  IN_TURN,
  json,
  type Outline,
  PREPARES,
  type ExampleRow,
  SEND,
  SUPPORTED,
  tokenPrompt,
} from './gherkin.js';
import { CHECKPOINTED, checkpointOutlines, MEMORIES } from './checkpoints.js';
import { KNOWN_HISTORIES } from './known.js';

/** Past a block of 256 cells; past the window of 32, and short of a batch; and next to nothing. */
const LENGTHS = ['300', '40', '2'];

type TokenPrompt = number[];
type Move = (last: TokenPrompt, fresh: (count: number) => TokenPrompt, first: TokenPrompt) => TokenPrompt;

const cut = (prompt: TokenPrompt, length: number): TokenPrompt => prompt.slice(0, Math.max(1, Math.round(length)));

/** The server keeps checkpoints 4 tokens, and 4 and a micro-batch, before the end of a prompt. */
const MOVES: Record<string, Move> = {
  again: (last) => last,
  'one more': (last, fresh) => [...last, ...fresh(1)],
  'one less': (last) => cut(last, last.length - 1),
  'new end': (last, fresh) => [...cut(last, last.length - 4), ...fresh(6)],
  'past the window': (last, fresh) => [...cut(last, last.length - 34), ...fresh(8)],
  'long branch': (last, fresh) => [...cut(last, last.length * 0.6), ...fresh(500)],
  halfway: (last, fresh) => [...cut(last, last.length / 2), ...fresh(10)],
  'two tokens': (last) => cut(last, 2),
};
const LAST_MOVES: Record<string, Move> = { ...MOVES, back: (_last, fresh, first) => [...first, ...fresh(2)] };

const SERVERS: Record<string, { slots: number; flags: string }> = {
  'one slot': { slots: 1, flags: '' },
  'no host cache': { slots: 1, flags: '--cache-ram 0' },
  'one checkpoint': { slots: 1, flags: '--ctx-checkpoints 1' },
  'two slots': { slots: 2, flags: '' },
  'a unified cache': { slots: 2, flags: '-kvu' },
};

const FIRST = [...tokenPrompt('<first>'), 'Given it has {"n_predict": <limit>}', PREPARES];
const SECOND = [...tokenPrompt('<second>'), 'Given it has {"n_predict": <limit>}'];
const NEIGHBOUR = 'Given it is a neighbour';

/** An answer must be seconds long, or it may have ended before the server sees that its client has left. */
const LONG_CONTEXT = 16_384;
const LENGTHENED = [
  `Given ${2 * LONG_CONTEXT} KV cache size`,
  `Given the server flags "--override-kv <architecture>.context_length=int:${LONG_CONTEXT}"`,
];

/** What happens on the way to the third request. */
const EVENTS: Record<string, string[]> = {
  nothing: [...FIRST, ...SECOND],
  'an eviction': [
    ...FIRST,
    ...SECOND,
    'Given a prompt of the tokens "9001-9050"',
    NEIGHBOUR,
    'Given it is queued <slots> times',
  ],
  'a restore': [
    ...FIRST,
    'Given it has {"id_slot": 0}',
    SEND,
    'When slot 0 is saved as "first"',
    ...SECOND,
    SEND,
    'When slot 0 is restored from "first"',
  ],
  'an erasure': [...FIRST, ...SECOND, 'Given it has {"id_slot": 0}', IN_TURN, 'When slot 0 is erased'],
  'a refusal': [...FIRST, ...SECOND, 'Given a prompt of the tokens "<second> 10001-15000"', NEIGHBOUR],
  'a cancellation': [
    ...FIRST,
    ...SECOND,
    'Given a prompt of the tokens "<second> 9001-9003"',
    `Given it has {"n_predict": ${LONG_CONTEXT - 2000}, "ignore_eos": true}`,
    'Given it is cancelled after 2 tokens',
  ],
  'two choices': [...FIRST, ...SECOND, 'Given it has {"n_cmpl": 2}', SUPPORTED],
};

/** Two tokens fit both slots equally, and a stand-in for the refused request tips the choice. */
const UNFIT_FOR_DECOYS: Pattern = { event: /refusal/, server: /two slots|unified/, third: /two tokens/ };

export function historiesFeature(): Feature {
  const design = historiesDesign();
  const [pairs, triples, known] = [coveringRows(design), coveringRows(design, 3), knownRows(design)];
  const withEvent = Object.entries(EVENTS).map(([event, steps]): Outline => {
    const own = (row: Choice): boolean => row.event === event;
    const isCancelled = event === 'a cancellation';
    return {
      name: `With ${event} between`,
      steps: [
        'Given <slots> slots',
        'Given the server flags "<flags>"',
        'Given the generated model "<model>"',
        ...(isCancelled ? LENGTHENED : []),
        ...steps,
        ...tokenPrompt('<third>'),
        IN_TURN,
        DRIFT_ASIDE,
        'Then the cache was in use',
        // A cancellation has no fixed time, so no run with decoys could have its shape.
        isCancelled ? 'Then a neighbour was cancelled' : `Then ${DECOYS}`,
      ],
      rows: pairs.filter(own).map(rowOf),
      known: known.filter(([, row]) => own(row)).map(([name, row]) => ({ ...rowOf(row), case: name })),
      exhaustive: triples.filter((row) => own(row) && !matches(UNFIT_FOR_DECOYS, row)).map(rowOf),
    };
  });
  return {
    tags: ['@histories', '@kv'],
    name: 'No short history changes an answer',
    description: [
      'Each request repeats, extends, shortens or branches from the one before it, around the sizes of the window, a batch',
      'and a checkpoint. With a limit of 1, a slot is left holding just the prompt.',
    ],
    background: [
      'Given 0 temperature',
      'Given 4 max tokens to predict',
      'Given the prompt cache is on',
      'Given context shift is off',
      'Given 64 as batch size',
      'Given 16 as micro-batch size',
    ],
    outlines: [everySequence(), ...checkpointOutlines(), everyEnding(), ...withEvent],
  };
}

export function historiesDesign(): Design {
  return {
    factors: {
      model: MEMORIES,
      event: Object.keys(EVENTS),
      server: Object.keys(SERVERS),
      limit: ['4', '1'],
      length: LENGTHS,
      second: Object.keys(MOVES),
      third: Object.keys(LAST_MOVES),
    },
    impossible: [{ event: /choices/, server: /^(one|no) / }],
    known: KNOWN_HISTORIES,
  };
}

function everySequence(): Outline {
  const all = everyRow({
    model: MEMORIES,
    length: LENGTHS,
    second: Object.keys(MOVES),
    third: Object.keys(LAST_MOVES),
  });
  const isUsual = ({ model, length }: Choice): boolean => CHECKPOINTED.includes(model!) && length === LENGTHS[0];
  const sequenceOf = (row: Choice): ExampleRow => ({
    case: [row.model, row.length, row.second, row.third].join(', '),
    model: row.model!,
    ...promptsOf(row),
  });
  return {
    name: 'Three requests on one slot',
    steps: [
      'Given the generated model "<model>"',
      ...['first', 'second'].flatMap((column) => [...tokenPrompt(`<${column}>`), PREPARES]),
      ...tokenPrompt('<third>'),
      IN_TURN,
      DRIFT_ASIDE,
      'Then a used slot was taken',
      `Then ${DECOYS}`,
    ],
    rows: all.filter(isUsual).map(sequenceOf),
    exhaustive: all.map(sequenceOf),
  };
}

/** A request may end with drafts that were accepted, rejected or never looked at. */
function everyEnding(): Outline {
  const drafted = (model: string, drafts = 'the model drafts up to 3 tokens for itself'): ExampleRow => ({
    model,
    drafts,
  });
  const servers = [
    drafted('delta-net-mtp', '"draft-mtp" speculation drafts up to 3 tokens'),
    drafted('default', 'the generated model "draft" drafts up to 3 tokens'),
    drafted('hybrid'),
    drafted('sliding-window'),
  ];
  const endings: JsonObject[] = [
    // A limit of 2 leaves no room for a draft.
    ...[3, 4, 5, 6].map((limit) => ({ n_predict: limit })),
    ...['e', 'i', 'o', 'u'].map((word) => ({ n_predict: 40, stop: [word] })),
  ];
  return {
    name: 'A speculating request leaves nothing behind, wherever it ends',
    steps: [
      'Given the generated model "<model>"',
      'Given <drafts>',
      ...['1-20', '1-18 1001-1006', '2001-2006'].flatMap((ranges) => tokenPrompt(ranges, '<ending>')),
      IN_TURN,
      AS_PLAIN,
      'Then drafts were made',
      'Then the cache was in use',
    ],
    rows: servers.flatMap((server) =>
      endings.map((ending) => ({ case: `${server.model}, ${json(ending)}`, ...server, ending: json(ending) })),
    ),
  };
}

function rowOf(row: Choice): ExampleRow {
  const { model, server, limit, length, second, third } = row;
  return {
    case: [model, server, `limit ${limit}`, length, second, third].join(', '),
    model: model!,
    ...SERVERS[server!],
    ...(row.event === 'a cancellation' && { architecture: recipeOf(model!).architecture }),
    limit: limit!,
    ...promptsOf(row),
  };
}

function promptsOf({ length, second, third }: Choice): ExampleRow {
  const first = from(1)(Number(length));
  const middle = MOVES[second!]!(first, from(1001), first);
  return {
    first: rangesOf(first),
    second: rangesOf(middle),
    third: rangesOf(LAST_MOVES[third!]!(middle, from(2001), first)),
  };
}

/** Each prompt that one move makes of the first so many tokens, and how many of those it starts with. */
export function branchesFrom(length: number): { ranges: string; length: number; shared: number }[] {
  const first = from(1)(length);
  return Object.values(MOVES).map((move) => {
    const prompt = move(first, from(1001), first);
    return {
      ranges: rangesOf(prompt),
      length: prompt.length,
      shared: prompt.filter((token) => token <= length).length,
    };
  });
}

function from(start: number): (count: number) => TokenPrompt {
  return (count) => Array.from({ length: count }, (_, place) => start + place);
}

function rangesOf(tokens: TokenPrompt): string {
  const starts = tokens.filter((token, place) => tokens[place - 1] !== token - 1);
  const ends = tokens.filter((token, place) => tokens[place + 1] !== token + 1);
  return starts.map((start, place) => `${start}-${ends[place]}`).join(' ');
}

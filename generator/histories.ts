// Every sequence of three requests over a few lengths and branch points, on each kind of memory.
import type { JsonObject } from '../support/core/json.js';
import { type Choice, coveringRows, type Design, everyRow, knownRows } from './array.js';
import { AS_PLAIN, DECOYS, DRIFT_ASIDE, type Feature, IN_TURN, json, type Outline, type Row, SEND } from './gherkin.js';
import { KNOWN_HISTORIES } from './known.js';

const MEMORIES = ['small', 'sliding-window', 'recurrent', 'hybrid', 'delta-net', 'attention-sinks', 'Q4_0'];
/** These go back by checkpoints, where what a request leaves behind depends most on the order. */
const CHECKPOINTED = ['sliding-window', 'delta-net'];
/** Past a block of 256 cells; past the window of 32, and short of a batch; and next to nothing. */
const LENGTHS = ['300', '40', '2'];

type Prompt = number[];
type Move = (last: Prompt, fresh: (count: number) => Prompt, first: Prompt) => Prompt;

const cut = (prompt: Prompt, length: number): Prompt => prompt.slice(0, Math.max(1, Math.round(length)));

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

const prompt = (column: string): string => `Given a prompt of the tokens "<${column}>"`;
const FIRST = [prompt('first'), 'Given it has {"n_predict": <limit>}', 'Given it only prepares the server'];
const SECOND = [prompt('second'), 'Given it has {"n_predict": <limit>}'];
const NEIGHBOUR = 'Given it is a neighbour';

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
    'Given it has {"n_predict": 200}',
    'Given it is cancelled after 2 tokens',
  ],
  'two choices': [...FIRST, ...SECOND, 'Given it has {"n_cmpl": 2}', 'Given the server supports it'],
};

export function historiesFeature(): Feature {
  const design = historiesDesign();
  const [pairs, triples, known] = [coveringRows(design), coveringRows(design, 3), knownRows(design)];
  const withEvent = Object.entries(EVENTS).map(([event, steps]): Outline => {
    const own = (row: Choice): boolean => row.event === event;
    return {
      name: `With ${event} between`,
      steps: [
        'Given <slots> slots',
        'Given the server flags "<flags>"',
        'Given the generated model "<model>"',
        ...steps,
        prompt('third'),
        IN_TURN,
        DRIFT_ASIDE,
        // A cancellation has no fixed time, so no run with decoys could have its shape.
        ...(event === 'a cancellation' ? [] : [`Then ${DECOYS}`]),
      ],
      rows: pairs.filter(own).map(rowOf),
      known: known.filter(([, row]) => own(row)).map(([name, row]) => ({ ...rowOf(row), case: name })),
      exhaustive: triples.filter(own).map(rowOf),
    };
  });
  return {
    tags: ['@histories'],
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
    outlines: [everySequence(), ...afterLongAnswers(), afterUnrelated(), everyEnding(), ...withEvent],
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
  const sequenceOf = (row: Choice): Row => ({
    case: [row.model, row.length, row.second, row.third].join(', '),
    model: row.model!,
    ...promptsOf(row),
  });
  return {
    name: 'Three requests on one slot',
    steps: [
      'Given the generated model "<model>"',
      ...['first', 'second'].flatMap((column) => [prompt(column), 'Given it only prepares the server']),
      prompt('third'),
      IN_TURN,
      DRIFT_ASIDE,
      'Then a used slot was taken',
      `Then ${DECOYS}`,
    ],
    rows: all.filter(isUsual).map(sequenceOf),
    exhaustive: all.map(sequenceOf),
  };
}

/** An answer of 300 tokens takes the window past the prompt, so only a checkpoint can serve what comes next. */
function afterLongAnswers(): Outline[] {
  const long = ['Given it has {"n_predict": 300}', 'Given it only prepares the server'];
  const judged = [prompt('last'), IN_TURN, DRIFT_ASIDE, 'Then a used slot was taken'];
  const model = 'Given the generated model "<model>"';
  const near = (models: string[], backs: number[]): Row[] =>
    models.flatMap((each) =>
      backs.map((back) => ({ case: `${each}, ${back} back`, model: each, last: `1-${100 - back} 1001-1003` })),
    );
  // The first prompt has checkpoints at 80 and 96. The second parts from it before, between or after them.
  const twice = (models: string[]): Row[] =>
    models.flatMap((each) =>
      [70, 85, 98].flatMap((parting) =>
        [2, 12, 30, 60].map((further) => ({
          case: `${each}, at ${parting} and ${further} later`,
          model: each,
          second: `1-${parting} 1001-1080`,
          last: `1-${parting} 1001-${1000 + further} 2001-2002`,
        })),
      ),
    );
  return [
    {
      name: 'A branch at each side of a checkpoint, after a long answer',
      steps: [model, 'Given a prompt of the tokens "1-100"', ...long, ...judged],
      rows: near(CHECKPOINTED, [0, 1, 3, 4, 5, 6, 19, 20, 21, 22]),
      exhaustive: near(
        MEMORIES,
        Array.from({ length: 40 }, (_, back) => back),
      ),
    },
    {
      name: 'A branch of a branch, after a long answer',
      steps: [
        model,
        'Given a prompt of the tokens "1-100"',
        'Given it only prepares the server',
        prompt('second'),
        ...long,
        ...judged,
      ],
      rows: twice(CHECKPOINTED),
      exhaustive: twice(MEMORIES),
    },
  ];
}

/** Prompts of 5 and 21 tokens leave a checkpoint at their first token, and the second is too short to leave any. */
function afterUnrelated(): Outline {
  const rowsOf = (model: string[], length: string[]): Row[] =>
    everyRow({ model, length, shared: ['1001-1001', '1001-1002'] });
  return {
    name: 'A short prompt is rewound after an unrelated one',
    steps: [
      'Given the generated model "<model>"',
      ...['1-<length>', '1001-1003', '<shared> 2001-2002'].map((ranges) => `Given a prompt of the tokens "${ranges}"`),
      IN_TURN,
      DRIFT_ASIDE,
    ],
    rows: rowsOf(CHECKPOINTED, ['4', '5', '6', '22']),
    exhaustive: rowsOf(MEMORIES, ['1', '3', '4', '5', '6', '7', '20', '21', '22', '23']),
  };
}

/** A request may end with drafts that were accepted, rejected or never looked at. */
function everyEnding(): Outline {
  const drafted = (model: string, drafts = 'the model drafts up to 3 tokens for itself'): Row => ({ model, drafts });
  const servers = [
    drafted('delta-net-mtp', '"draft-mtp" speculation drafts up to 3 tokens'),
    drafted('default', 'the generated model "draft" drafts up to 3 tokens'),
    drafted('hybrid'),
    drafted('sliding-window'),
  ];
  const endings: JsonObject[] = [
    ...[2, 3, 4, 5].map((limit) => ({ n_predict: limit })),
    ...['e', 'i', 'o', 'u'].map((word) => ({ n_predict: 40, stop: [word] })),
  ];
  return {
    name: 'A speculating request leaves nothing behind, wherever it ends',
    steps: [
      'Given the generated model "<model>"',
      'Given <drafts>',
      ...['1-20', '1-18 1001-1006', '2001-2006'].flatMap((ranges) => [
        `Given a prompt of the tokens "${ranges}"`,
        'Given it has <ending>',
      ]),
      IN_TURN,
      AS_PLAIN,
    ],
    rows: servers.flatMap((server) =>
      endings.map((ending) => ({ case: `${server.model}, ${json(ending)}`, ...server, ending: json(ending) })),
    ),
  };
}

function rowOf(row: Choice): Row {
  const { model, server, limit, length, second, third } = row;
  return {
    case: [model, server, `limit ${limit}`, length, second, third].join(', '),
    model: model!,
    ...SERVERS[server!],
    limit: limit!,
    ...promptsOf(row),
  };
}

function promptsOf({ length, second, third }: Choice): Row {
  const from =
    (start: number) =>
    (count: number): Prompt =>
      Array.from({ length: count }, (_, place) => start + place);
  const first = from(1)(Number(length));
  const middle = MOVES[second!]!(first, from(1001), first);
  return {
    first: rangesOf(first),
    second: rangesOf(middle),
    third: rangesOf(LAST_MOVES[third!]!(middle, from(2001), first)),
  };
}

function rangesOf(tokens: Prompt): string {
  const starts = tokens.filter((token, place) => tokens[place - 1] !== token - 1);
  const ends = tokens.filter((token, place) => tokens[place + 1] !== token + 1);
  return starts.map((start, place) => `${start}-${ends[place]}`).join(' ');
}

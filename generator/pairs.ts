// Every neutral setting with every shaping one, kind of model, slot count and history.
import { type Option, OPTIONS } from '../support/backends/llama/options.js';
import { fieldsBeside, fieldsFor, tunersOf, validValuesOf, wordsFor } from '../support/backends/llama/settings.js';
import type { Json, JsonObject } from '../support/core/json.js';
import { textOf } from '../support/core/written-json.js';
import { type Choice, coveringRows, type Design, knownRows, type Pattern } from './array.js';
import { draftingHeadOutlines } from './drafting-head.js';
import {
  AS_PLAIN,
  DECOYS,
  type Feature,
  FORMER_NAMES,
  IN_TURN,
  json,
  type Outline,
  quoted,
  type ExampleRow,
  SEND,
  SUPPORTED,
  TOGETHER,
  TOOK_PART,
  tokenPrompt,
} from './gherkin.js';
import { KNOWN_EDGE_PAIRS, KNOWN_PAIRS } from './known.js';

const MODELS = ['small', 'Q4_0', 'sliding-window', 'recurrent', 'hybrid', 'delta-net', 'attention-sinks'];
const MORE_MODELS = ['latent-attention', 'mixture-of-experts', 'heads-of-40', 'heads-of-256', 'F16'];
const SLOTS = ['1', '2', '4', '9', '17'];
const MORE_SLOTS = ['3', '16', '33'];
const GROUPS = ['batches', 'layout', 'kernels', 'caches', 'replies'];
const DRAFTS = {
  none: 'no speculation',
  model: 'the model drafts up to 3 tokens for itself',
  'n-grams': 'no speculation',
};
const NGRAMS = '--spec-type ngram-simple --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 3'.split(' ');
/** As the table has them, these end an answer before anything is drafted. */
const ROOM_FOR_DRAFTS: Record<string, JsonObject> = {
  n_predict: { n_predict: 9 },
  stop: { grammar: 'root ::= [a-c]{8} [o-p]+' },
};
/** Where no close call can be measured, drift must be too small to make one. Flash attention would round it. */
const EXACT_CACHE = ['-ctk', 'f32', '-ctv', 'f32'];

const subject = (ranges: string): string[] => tokenPrompt(ranges, '<request>');
const CROWD = [
  'Given a prompt of the tokens "2001-2011"',
  'Given it has {"n_predict": 10}',
  'Given it is a neighbour',
  'Given it is queued <others> times',
];

const HISTORIES: Record<string, { name: string; steps: string[]; send: string }> = {
  cold: { name: 'A cold server', steps: subject('1-70'), send: SEND },
  warm: {
    name: 'A warm cache',
    steps: [
      'Given a prompt of the tokens "1-70"',
      'Given it has {"n_predict": 1}',
      ...subject('1-74'),
      ...subject('1-66 1001-1002'),
    ],
    send: IN_TURN,
  },
  company: { name: 'In company', steps: [...subject('1-70'), ...CROWD, ...subject('1001-1037')], send: TOGETHER },
  queued: {
    name: 'Queued for a slot',
    steps: [...CROWD, ...subject('2001-2008 1-60'), ...subject('1001-1037')],
    send: TOGETHER,
  },
};

interface Level {
  flags?: string[];
  fields?: JsonObject;
  option?: Option;
}

/** By the labels that the factors use. */
const LEVELS = new Map<string, Level>([['none', {}]]);

export function pairsFeature(): Feature {
  const usual = pairsDesign(false);
  const [rows, exhaustive] = [coveringRows(usual), coveringRows(pairsDesign(true))];
  const known = knownRows(usual);
  const outlineOf = (history: string, choices: boolean): Outline => {
    const { name, steps, send } = HISTORIES[history]!;
    const own = (row: Choice): boolean => row.history === history && (row.shaping === 'n_cmpl') === choices;
    return {
      name,
      steps: [
        'Given the generated model "<model>"',
        'Given <slots> slots',
        'Given <context> KV cache size',
        'Given the server flags "<flags>"',
        'Given <drafts>',
        'Given <also>',
        'Given every request has <fields>',
        ...steps,
        // Older builds give one choice only, so those rows first ask whether this one gives more.
        ...(choices ? [SUPPORTED] : []),
        send,
        AS_PLAIN,
        'Then <further>',
        TOOK_PART,
      ],
      rows: rows.filter(own).map(rowOf),
      known: known.filter(([, row]) => own(row)).map(([label, row]) => ({ case: label, ...rowOf(row) })),
      exhaustive: exhaustive.filter(own).map(rowOf),
    };
  };
  const outlines = Object.keys(HISTORIES).flatMap((history) => [outlineOf(history, false), outlineOf(history, true)]);
  return {
    tags: ['@pairs', '@kv', '@scheduler'],
    name: 'No two settings get in the way of each other',
    description: [
      'Each neutral setting meets every shaping one, every kind of model, every slot count and every history in some row.',
      'The exhaustive rows add edge values and more models.',
    ],
    background: [
      FORMER_NAMES,
      'Given flags that the build has dropped may be left out',
      'Given 24 max tokens to predict',
      'Given the prompt cache is on',
    ],
    outlines: [...outlines, ...draftingHeadOutlines()],
  };
}

export function pairsDesign(exhaustive: boolean): Design {
  const neutral = (group: string): string[] =>
    OPTIONS.filter((option) => option.group === group).flatMap((option) =>
      (exhaustive ? validValuesOf(option) : (option.values ?? [])).map((value) => neutralLevel(option, value)),
    );
  const shaping = OPTIONS.filter(
    (option) =>
      option.class === 'shaping' &&
      option.fields &&
      option.values &&
      !option.with &&
      [undefined, 'adapter', 'ending', 'prompt'].includes(option.scene),
  ).map(shapingLevel);
  const groups = exhaustive ? [...GROUPS, 'loading'] : GROUPS;
  const among = (test: (level: Level) => unknown): RegExp =>
    new RegExp(`^(${shaping.filter((label) => test(LEVELS.get(label)!)).join('|')})$`);
  const impossible: Pattern[] = [
    { history: /company/, slots: /^1$/ },
    { shaping: /^n_cmpl/, slots: /^1$/ },
    { shaping: /^n_cmpl/, slots: /^2$/, history: /company/ },
    // The generated adapters fit llama alone.
    { shaping: /^lora/, model: /^(?!small|Q4_0|F16|heads)/ },
    { shaping: among(({ option }) => option?.hidesDraws), model: /Q4_0|F16/ },
    { shaping: among(({ option }) => option?.hidesDraws), kernels: /-fa (on|auto)/ },
    // The backend draws its own random numbers, so only greedy text can be held against the plain server's.
    { shaping: among(({ fields }) => fields?.temperature !== 0), replies: /backend_sampling true/ },
    // With no probabilities on either side, a quantised model's drift could not be measured.
    { replies: /^n_probs (0|1)$/, model: /Q4_0/ },
  ];
  return {
    factors: {
      model: exhaustive ? [...MODELS, ...MORE_MODELS] : MODELS,
      slots: exhaustive ? [...SLOTS, ...MORE_SLOTS] : SLOTS,
      history: Object.keys(HISTORIES),
      shaping: ['none', ...shaping],
      drafts: Object.keys(DRAFTS),
      ...Object.fromEntries(groups.map((group) => [group, ['none', ...neutral(group)]])),
    },
    impossible,
    known: exhaustive ? { ...KNOWN_PAIRS, ...KNOWN_EDGE_PAIRS } : KNOWN_PAIRS,
  };
}

function neutralLevel(option: Option, value: Json): string {
  const words = option.fields ? [option.fields[0]!, textOf(value)] : wordsFor(option, value);
  LEVELS.set(
    words.join(' '),
    option.fields ? { fields: fieldsFor(option, value) } : { flags: words, fields: fieldsBeside(option) },
  );
  return words.join(' ');
}

/** A setting stands in a row with all those that tune it. */
function shapingLevel(option: Option): string {
  const all = [option, ...tunersOf(option)].filter(({ values }) => values);
  const fields: JsonObject = Object.assign({}, ...all.map((each) => fieldsFor(each, each.values![0]!)));
  LEVELS.set(option.fields![0]!, { fields, option });
  return option.fields![0]!;
}

function rowOf({ model, slots, history, shaping, drafts, ...neutral }: Choice): ExampleRow {
  const { fields: request = { temperature: 0 }, option } = LEVELS.get(shaping!)!;
  const levels = [...GROUPS, 'loading'].map((group) => LEVELS.get(neutral[group] ?? 'none')!);
  const flags = [
    ...levels.flatMap((level) => level.flags ?? []),
    ...(drafts === 'n-grams' ? NGRAMS : []),
    ...(option?.hidesDraws ? EXACT_CACHE : []),
  ];
  // A tolerance sees a leak on the other models. Drafts follow the prompts, and would give decoys another shape.
  const hidesLeaks = model === 'Q4_0' && drafts === 'none' && history !== 'cold';
  const others = history === 'queued' ? Number(slots) : Math.max(1, Number(slots) - 2);
  return {
    model: model!,
    slots: slots!,
    context: 256 * Number(slots),
    ...(['company', 'queued'].includes(history!) && { others }),
    request: json({ ...request, ...(drafts !== 'none' && ROOM_FOR_DRAFTS[shaping!]) }),
    flags: quoted(flags),
    fields: json(Object.assign({}, ...levels.map((level) => level.fields)) as JsonObject),
    drafts: DRAFTS[drafts as keyof typeof DRAFTS],
    also: option?.hidesDraws
      ? 'flash attention is off'
      : option?.scene === 'adapter'
        ? 'the adapter A is loaded'
        : 'no adapters',
    further: hidesLeaks ? DECOYS : 'every reply is whole',
  };
}

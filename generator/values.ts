// Each spelling and each value of each setting, against the claim of its class.
import { type Option, OPTIONS, type Scene, SCENES } from '../support/backends/llama/options.js';
import {
  fieldsBeside,
  fieldsFor,
  flagsBeside,
  spellingsFor,
  validValuesOf,
  wordsFor,
} from '../support/backends/llama/settings.js';
import type { Json, JsonObject } from '../support/core/json.js';
import { textOf } from '../support/core/written-json.js';
import {
  AS_PLAIN,
  DRIFT_ASIDE,
  type Feature,
  FORMER_NAMES,
  IN_TURN,
  json,
  type Outline,
  quoted,
  type ExampleRow,
  SEND,
  signed,
  SUPPORTED,
  TOGETHER,
} from './gherkin.js';
import { type Staging, STAGINGS } from './scenes.js';

const OF_OTHER_ROUTES = ['max_output_tokens'];
const NONE: Json[] = [0, 'none'];
const WHOLE = 'every reply is whole';
const STORY = '{"messages": [{"role": "user", "content": "Tell me a story"}]}';

/** One way to give one value. The default tier has every value by one name, and every name with one value. */
interface Use {
  option: Option;
  name: string;
  value: Json;
  /** It is among the row's ordinary values, and so must show in the answer or its evidence. */
  ordinary: boolean;
  exhaustive: boolean;
}

export function valuesFeature(): Feature {
  return {
    tags: ['@values', '@sampler'],
    name: 'Every value of every setting keeps the claim of its class',
    description: [
      'A neutral setting changes no answer. A shaping one changes it equally by every spelling and route, and for its',
      'own request only.',
    ],
    background: [FORMER_NAMES, 'Given 12 max tokens to predict', 'Given the prompt cache is on'],
    outlines: [undefined, ...SCENES].flatMap(outlinesIn),
  };
}

function outlinesIn(scene: Scene | undefined): Outline[] {
  const staging = STAGINGS[scene ?? 'plain'];
  const options = OPTIONS.filter((option) => option.scene === scene);
  const shaping = options.filter((option) => option.class === 'shaping');
  const fielded = shaping.flatMap(usesOf).filter((use) => !isFlag(use));
  const asksForChoices = ({ option }: Use): boolean => option.fields![0] === 'n_cmpl';
  return [
    neutral(staging, options.filter((option) => option.class === 'neutral').flatMap(usesOf)),
    byFlag(staging, shaping.filter(({ fields }) => !fields).flatMap(usesOf)),
    byField(
      staging,
      fielded.filter((use) => !asksForChoices(use)),
    ),
    byField(staging, fielded.filter(asksForChoices), true),
    equalWays(
      staging,
      shaping.filter(({ fields }) => fields),
    ),
  ].map((outline) => ({ ...outline, name: outline.name + staging.where }));
}

function usesOf(option: Option): Use[] {
  // A value that only starves the drafter would give a row that cannot fail.
  const values = validValuesOf(option).filter((value) => !option.idle?.includes(value) || NONE.includes(value));
  const fields = (option.fields ?? []).filter((field) => !OF_OTHER_ROUTES.includes(field));
  return values.flatMap((value) =>
    [spellingsFor(option, value), fields].flatMap((names) => {
      const first = values.find((each) => spellingsFor(option, each)[0] === spellingsFor(option, value)[0]);
      // Where there is a field, the flag only has to reach it.
      const isMain = (place: number): boolean => place === 0 && (names === fields || !option.fields);
      return names.map((name, place) => ({
        option,
        name,
        value,
        ordinary: option.values?.includes(value) === true,
        exhaustive: value !== first && !isMain(place),
      }));
    }),
  );
}

function neutral(staging: Staging, uses: Use[]): Outline {
  const company =
    staging === STAGINGS.plain
      ? ['Given a prompt of the tokens "1-280"', 'Given a prompt of the tokens "2001-2030"', TOGETHER]
      : [];
  return {
    name: 'A neutral setting changes no answer',
    steps: [
      ...(company.length > 0 ? ['Given 2 slots'] : []),
      ...setUp(staging),
      ...staging.requests.flat(),
      IN_TURN,
      ...company,
      AS_PLAIN,
      'Then <evidence>',
    ],
    ...tiered(uses, (use) => ({ ...given(staging, use), evidence: evidenceFor(staging, use) })),
  };
}

/** A value that turns drafts off must do just that, and an edge may leave some requests without. */
function evidenceFor({ evidence = 'the set-up took part' }: Staging, { option, value, ordinary }: Use): string {
  if (option.idle?.includes(value)) return 'each request drafts 0 tokens';
  return !ordinary && evidence.startsWith('drafts') ? `${evidence} at least once` : evidence;
}

function byFlag(staging: Staging, uses: Use[]): Outline {
  return {
    name: 'A shaping flag has one effect by any name, warm or cold',
    steps: [
      ...setUp(staging),
      ...staging.requests.flat(),
      IN_TURN,
      'Then each answer is the same as with only the flags "<usual name>", drift aside',
      'Then <effect>',
      ...proofOf(staging),
    ],
    ...tiered(uses, (use) => {
      const beside = [...(staging.flags ?? []), ...flagsBeside(use.option)];
      return {
        ...given(staging, use),
        'usual name': quoted([...beside, ...wordsFor(use.option, use.value)]),
        effect: use.ordinary ? `the answer must change with only the flags "${quoted(beside)}"` : WHOLE,
      };
    }),
  };
}

/** Older builds give one choice only, so `choices` first asks whether this one gives more. */
function byField(staging: Staging, uses: Use[], choices = false): Outline {
  const request = staging.requests.at(-1)!;
  const routes = [
    [`Given a request to "/v1/chat/completions" with ${STORY}`],
    [`Given a request to "/v1/completions" with ${STORY}`, 'Given its messages are rendered as a prompt'],
    [
      `Given a request to "/completion" with ${STORY}`,
      'Given its messages are rendered as a prompt',
      'Given it has {"stream": true}',
    ],
  ];
  const plain = staging === STAGINGS.plain;
  return {
    name: `A ${choices ? 'count of choices' : 'shaping field'} has its effect${plain ? ' by every route' : ''}, and none on the next request`,
    steps: [
      ...setUp(staging).filter((step) => !step.includes('<')),
      'Given the server flags "<flags>"',
      ...(plain ? ['Given 2 slots'] : []),
      'Given the prompt cache is off',
      ...(plain ? routes : [request, request]).flatMap((steps) => [...steps, 'Given it has <fields>']),
      ...(choices ? [SUPPORTED] : []),
      IN_TURN,
      'Then all answers are equal, drift aside',
      'Then <effect>',
      ...(plain ? routes[0]! : request),
      SEND,
      DRIFT_ASIDE,
      ...proofOf(staging),
    ],
    ...tiered(uses, (use) => {
      const { case: name, fields } = given(staging, use);
      const isCount = ['n_cmpl', 'n_predict'].includes(use.option.fields![0]!);
      const without = use.name === 'seed' ? { seed: 42 } : { [use.name]: null };
      const counted =
        use.option.fields![0] === 'n_predict'
          ? `every answer has ${textOf(use.value)} tokens`
          : 'the predictions are not all the same';
      return {
        case: name!,
        flags: quoted([...(staging.flags ?? []), ...flagAtDefault(use.option)]),
        fields: fields!,
        effect: !use.ordinary ? WHOLE : isCount ? counted : `the answer must change with ${json(without)}`,
      };
    }),
  };
}

/** A build that predates a field would ignore it in silence. It refuses the field's flag, and so is unsupported. */
function flagAtDefault(option: Option): string[] {
  return option.recent ? wordsFor(option, option.default!) : [];
}

/** A flag and its field; a default and no value; a field that overrules its flag; and values that mean the same. */
function equalWays(staging: Staging, options: Option[]): Outline {
  const way = (
    name: string,
    option: Option,
    flags: string[],
    fields: JsonObject,
    reference: JsonObject,
  ): ExampleRow => ({
    case: name,
    flags: quoted([...(staging.flags ?? []), ...flags]),
    fields: json({ ...staging.fields, ...fieldsBeside(option), ...fields }),
    reference: json(reference),
  });
  const flagged = tiered(options.flatMap(usesOf).filter(isFlag), (use) => {
    const field = use.option.fields![0]!;
    return way(
      caseOf(use),
      use.option,
      wordsFor(use.option, use.value, use.name),
      { [field]: null },
      { [field]: use.value },
    );
  });
  const others = options.flatMap((option) => {
    const [field, value] = [option.fields![0]!, option.values?.[0]];
    const flags = value !== undefined && spellingsFor(option, value).length > 0 ? wordsFor(option, value) : [];
    // An empty list or text leaves the flag in force, by design.
    const overruled = typeof option.default === 'number' ? flags : [];
    return [
      ...(option.default === undefined
        ? []
        : [way(`${field} at its default`, option, overruled, { [field]: option.default }, { [field]: null })]),
      ...(option.like ?? []).map(([like, fields]) =>
        way(`${field} ${signed(like)} means the same`, option, [], { [field]: like }, fields),
      ),
    ];
  });
  return {
    name: 'Two ways to say one thing give one answer',
    steps: [
      ...setUp(staging).filter((step) => !step.includes('<fields>')),
      ...(staging === STAGINGS.plain
        ? ['Given a request to "/completion" with {"prompt": "This is a very long story about AI. It"}']
        : staging.requests.at(-1)!),
      'Given it has <fields>',
      SEND,
      `Then the setting gives the answer that comes with only the flags "${quoted(staging.flags ?? [])}", with <reference>`,
      ...proofOf(staging),
    ],
    ...flagged,
    rows: [...flagged.rows, ...others],
  };
}

function proofOf({ evidence }: Staging): string[] {
  return evidence ? [`Then ${evidence}`] : [];
}

function setUp({ model, steps = [] }: Staging): string[] {
  return [
    `Given the generated model "${model}"`,
    ...steps,
    'Given the server flags "<flags>"',
    'Given every request has <fields>',
  ];
}

function given(staging: Staging, use: Use): ExampleRow {
  const { option, name, value } = use;
  const flags = [
    ...(staging.flags ?? []),
    ...flagsBeside(option),
    ...(isFlag(use) ? wordsFor(option, value, name) : []),
  ];
  const fields = isFlag(use) ? fieldsBeside(option) : fieldsFor(option, value, name);
  return { case: caseOf(use), flags: quoted(flags), fields: json({ ...staging.fields, ...fields }) };
}

function tiered(uses: Use[], rowOf: (use: Use) => ExampleRow): { rows: ExampleRow[]; exhaustive: ExampleRow[] } {
  return {
    rows: uses.filter(({ exhaustive }) => !exhaustive).map(rowOf),
    exhaustive: uses.filter(({ exhaustive }) => exhaustive).map(rowOf),
  };
}

function isFlag({ name }: Use): boolean {
  return name.startsWith('-');
}

function caseOf(use: Use): string {
  return isFlag(use)
    ? `flag ${use.name}${typeof use.value === 'boolean' ? '' : ` ${signed(use.value)}`}`
    : `${use.name} ${signed(use.value)}`;
}

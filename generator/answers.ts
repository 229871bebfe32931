// Answers that follow from what a setting means. They show a fault that is the same by every spelling and on a fresh server.
import { optionOf, OPTIONS } from '../support/backends/llama/options.js';
import { fieldsFor, wordsFor } from '../support/backends/llama/settings.js';
import type { JsonObject } from '../support/core/json.js';
import { recipeOf } from '../support/model/catalogue.js';
import { FIRST_BYTE_TOKEN, tokensOf } from '../support/model/vocabulary.js';
import { type Feature, IN_TURN, json, type Outline, quoted, type ExampleRow, SEND } from './gherkin.js';

const LIMIT = 8;
const LETTERS = ['a', 'b', 'c', 'd', 'e'];
const idOf = (letter: string): number => FIRST_BYTE_TOKEN + letter.charCodeAt(0);
/** Each is so far ahead of the next that the model's own logits decide nothing. */
const ranked = (ids: number[]): number[][] => ids.map((id, place) => [id, 3000 - 250 * place]);
const RANKED_LETTERS = { logit_bias: ranked(LETTERS.map(idOf)) };

/** Each puts a token that is in its window behind all five letters. */
const PENALTIES: Record<string, number> = { repeat_penalty: 10, presence_penalty: 2000, frequency_penalty: 2000 };
/** These take the penalties out of the chain, decide the length, or decide the text themselves. */
const IN_THE_WAY =
  /^(mirostat|adaptive|samplers|n_predict|grammar|json_schema|stop|logit_bias|dry|.*_penalty$|repeat|lora|n_cmpl)/;

const SYLLABLES = ['sto', ' bra', 'che', ' ki'];

export function answersFeature(): Feature {
  return {
    tags: ['@answers', '@sampler'],
    name: 'A setting gives the answer that its meaning demands',
    description: [
      'Large biases rank the letters a to e (tokens 100 to 104), so each text follows from the settings alone.',
      'A penalty makes the best letter give way until it has left the window.',
    ],
    background: ['Given the generated model "small"', 'Given 0 temperature', `Given ${LIMIT} max tokens to predict`],
    outlines: [
      letters('A penalty holds for its window, and no longer', windows()),
      letters('A bias and a penalty hold beside any other setting', besideOthers()),
      letters('DRY ends a repetition, unless it holds a breaker', breakers()),
      stopWords(),
    ],
  };
}

function letters(name: string, rows: ExampleRow[]): Outline {
  return {
    name,
    steps: [
      'Given the server flags "<flags>"',
      `Given a prompt "" with ${json(RANKED_LETTERS)}`,
      'Given it has <fields>',
      SEND,
      'Then every text is "<text>"',
    ],
    rows,
  };
}

function rowOf(name: string, prompt: string, fields: JsonObject, text: string, flags: string[] = []): ExampleRow {
  return { case: name, text, flags: quoted(flags), fields: json({ prompt: prompt.split('').map(idOf), ...fields }) };
}

/** At each step, the best letter that is not among the last few, the prompt's included. */
function avoiding(prompt: string, window: number): string {
  let text = prompt;
  while (text.length < prompt.length + LIMIT) {
    const recent = window === 0 ? '' : text.slice(-window);
    text += LETTERS.find((letter) => !recent.includes(letter));
  }
  return text.slice(prompt.length);
}

function windows(): ExampleRow[] {
  const fixed = Object.entries(PENALTIES).flatMap(([field, size]) =>
    [0, 1, 2, 4].flatMap((window) =>
      ['z', 'abz'].map((prompt) =>
        rowOf(
          `${field}, ${window}, after ${prompt}`,
          prompt,
          { [field]: size, repeat_last_n: window },
          avoiding(prompt, window),
        ),
      ),
    ),
  );
  // One use costs a letter 200, and the next letter is 250 behind.
  return [
    ...fixed,
    rowOf('presence counts once', 'z', { presence_penalty: 200 }, 'aaaaaaaa'),
    rowOf('frequency counts each use', 'z', { frequency_penalty: 200, repeat_last_n: 2 }, 'aabaabaa'),
  ];
}

function besideOthers(): ExampleRow[] {
  const others = OPTIONS.filter(
    ({ class: claim, fields, values, scene }) =>
      claim === 'shaping' && fields && values && !IN_THE_WAY.test(fields[0]!) && [undefined, 'ending'].includes(scene),
  );
  const penalty = { presence_penalty: PENALTIES.presence_penalty!, repeat_last_n: 2 };
  return [
    ...others.map((option) =>
      rowOf(
        option.fields![0]!,
        'z',
        { temperature: 1, ...fieldsFor(option, option.values![0]!), ...penalty },
        avoiding('z', 2),
      ),
    ),
    rowOf('grammar', 'z', { grammar: 'root ::= [b-e]+', ...penalty }, 'bcdbcdbc'),
    rowOf('stop', 'z', { stop: ['zz', 'ca'], ...penalty }, 'ab'),
  ];
}

/** The third "a" would make a repetition of two. Each breaker of a list counts, by field and by flag. */
function breakers(): ExampleRow[] {
  const dry = { dry_multiplier: 2000, dry_allowed_length: 2, n_predict: 4 };
  const option = optionOf('dry_sequence_breakers')!;
  return [
    rowOf('no breaker', 'z', dry, 'aaab'),
    rowOf('a shorter repetition', 'z', { ...dry, dry_allowed_length: 1 }, 'aaba'),
    rowOf('a repetition of the prompt', 'yzayz', { ...dry, n_predict: 1 }, 'b'),
    rowOf('one that has left the window', 'yzayz', { ...dry, n_predict: 1, dry_penalty_last_n: 4 }, 'a'),
    ...[['a'], ['a', 'y'], ['y', 'a']].flatMap((list) => [
      rowOf(`field ${list.join(' ')}`, 'z', { ...dry, dry_sequence_breakers: list }, 'aaaa'),
      rowOf(`flags ${list.join(' ')}`, 'z', dry, 'aaaa', wordsFor(option, list)),
    ]),
  ];
}

function stopWords(): Outline {
  const vocabulary = tokensOf(recipeOf('small'));
  const ids = SYLLABLES.map((syllable) => vocabulary.indexOf(syllable.replace(' ', '▁')));
  const text = SYLLABLES.join('');
  const fields = {
    prompt: [idOf('z')],
    logit_bias: ranked(ids),
    presence_penalty: PENALTIES.presence_penalty!,
    n_predict: ids.length,
  };
  const rows = Array.from({ length: text.length - 1 }, (_, start) => start + 1).flatMap((start) =>
    [1, 2, 3, 5]
      .map((length) => text.slice(start, start + length))
      .map((word) => ({
        case: `from ${text.indexOf(word)}, ${word.length} long`,
        word: json(word),
        text: json(text.slice(0, text.indexOf(word))),
      })),
  );
  return {
    name: 'A stop word ends the text wherever it lies among the tokens',
    steps: [
      `Given a prompt "" with ${json(fields)}`,
      'Given it has {"stop": [<word>]}',
      'Given it is also queued as a stream',
      IN_TURN,
      'Then every text is <text>',
    ],
    rows,
  };
}

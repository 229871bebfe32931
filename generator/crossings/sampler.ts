// Limits on which tokens may be drawn, and on how an answer may go on.
import type { JsonObject } from '../../support/core/json.js';
import { FIRST_BYTE_TOKEN } from '../../support/model/vocabulary.js';
import { json, SEND } from '../gherkin.js';
import { around, type Crossing } from './crossing.js';

/** So high that the model's own logits move no chance by more than a fraction of a percent. */
const TEMPERATURE = 10_000;
const LETTERS = 'abcdefgh';
/** Under and over a threshold by far more than that. At it, either side is right. */
const STEP = 0.04;

const answering = (fields: JsonObject): string[] => [`Given a prompt "z" with ${json(fields)}`, SEND];
const shows = (letter: string, holds: boolean): string => `Then every text ${holds ? 'contains' : 'lacks'} "${letter}"`;

/** The letters from "a" on get these odds, and then meet one sampler. */
function drawing(odds: number[], sampler: string, fields: JsonObject = {}): string[] {
  const biases = odds.map((share, place) => [
    FIRST_BYTE_TOKEN + LETTERS.charCodeAt(place),
    Math.round(TEMPERATURE * (100 + Math.log(share))),
  ]);
  const sampling = { temperature: TEMPERATURE, samplers: ['temperature', sampler], n_predict: 96, n_probs: 0 };
  return answering({ ...sampling, logit_bias: biases, ...fields });
}

const sampler = (stages: Crossing['stages']): Crossing => ({ tag: '@sampler', models: ['small'], stages });

const ranks = (name: string, fields?: JsonObject): Crossing =>
  sampler((at) =>
    around(at, (size) => [
      ...drawing(
        Array.from({ length: size }, (_, rank) => 0.9 ** rank),
        name,
        fields,
      ),
      shows(LETTERS[size - 1]!, size <= at),
    ]),
  );

const threshold = (stage: (value: number) => string[], letter: string, comesOver: boolean): Crossing =>
  sampler((at) =>
    around(
      at,
      (value) => [
        ...stage(value),
        value === at ? 'Then every reply is whole' : shows(letter, value > at === comesOver),
      ],
      STEP,
    ),
  );

export const SAMPLER_CROSSINGS: Record<string, Crossing> = {
  rank: ranks('top_k'),
  'least rank': ranks('top_p', { top_p: 0 }),
  'sum of chances': threshold((first) => drawing([first, 1 - first], 'top_p'), 'b', false),
  'ratio of chances': threshold((ratio) => drawing([1, ratio], 'min_p'), 'b', true),
  chance: threshold((second) => drawing([1 - second, second], 'xtc', { xtc_probability: 1 }), 'a', false),
  // A grammar of bytes ends the answer by itself after so many tokens, the end token included.
  answer: sampler((at) => [
    ...around(at, (size) => [
      ...answering({ grammar: `root ::= "${'#'.repeat(size - 1)}"`, n_predict: at }),
      `Then every answer has ${Math.min(size, at)} tokens`,
    ]),
  ]),
  indent: sampler((at) =>
    around(at, (size) => [
      ...answering({ grammar: `root ::= "#\\n${' '.repeat(size)}##%"`, n_predict: 16 }),
      shows('%', size >= at),
    ]),
  ),
};

// Limits on the size of a request, and on how many there are.
import { AS_PLAIN, DRIFT_ASIDE, json, SEND, TOGETHER, tokenPrompt } from '../gherkin.js';
import { around, type Crossing } from './crossing.js';

const MEMORIES = ['small', 'sliding-window', 'delta-net'];
const ANSWER = 8;
const PICTURE_TOKENS = 16;
const PICTURES = ['red', 'blue', 'green'];
const HELLO = { messages: [{ role: 'user', content: 'Hello' }] };

const filling = (ranges: string): string[] => [...tokenPrompt(ranges, `{"n_predict": ${ANSWER}}`), SEND];
const WHOLE_ANSWER = `Then every answer has ${ANSWER} tokens`;

export const SIZE_CROSSINGS: Record<string, Crossing> = {
  prompt: {
    tag: '@scheduler',
    models: MEMORIES,
    stages: (at) =>
      around(at, (size, range) => [
        ...tokenPrompt(range(1, size)),
        SEND,
        AS_PLAIN,
        `Then each request computes ${size} tokens`,
      ]),
  },
  requests: {
    tag: '@scheduler',
    models: MEMORIES,
    stages: (at) =>
      around(at, (size, range) => [
        ...Array.from({ length: size }, (_, place) => tokenPrompt(range(100 * place + 1, 100 * place + 9))).flat(),
        TOGETHER,
        DRIFT_ASIDE,
        ...(size > at ? ['Then no request is overtaken'] : []),
      ]),
  },
  context: {
    tag: '@kv',
    models: ['small', 'sliding-window'],
    setUp: ['Given context shift is on'],
    stages: (at) =>
      around(at, (size, range) => [
        ...filling(range(1, size - ANSWER)),
        DRIFT_ASIDE,
        WHOLE_ANSWER,
        ...(size > at ? ['Then the context was shifted'] : []),
      ]),
  },
  'drafting context': {
    tag: '@kv',
    models: ['default'],
    setUp: ['Given the generated model "draft" drafts up to 4 tokens'],
    stages: (at) =>
      around(
        at,
        (size, range) => [
          ...tokenPrompt(range(1, size - ANSWER), '{"n_predict": 40, "grammar": "root ::= [a-z]{8}"}'),
          SEND,
          AS_PLAIN,
          `Then every prompt has ${size - ANSWER} tokens`,
          'Then drafts were made',
        ],
        2 * ANSWER,
      ),
  },
  'picture tokens': {
    tag: '@chat',
    models: ['chat'],
    setUp: ['Given the generated projector is loaded'],
    stages: (at) =>
      around(
        at,
        (size) => [
          `Given a request to "/v1/chat/completions" with ${json({ ...HELLO, cache_prompt: false })}`,
          ...PICTURES.slice(0, size / PICTURE_TOKENS).map((name) => `Given it has the picture "${name}"`),
          SEND,
          AS_PLAIN,
          `Then each request computes at least ${size} tokens`,
          `Then the answer would change with ${json(HELLO)}`,
        ],
        PICTURE_TOKENS,
      ),
  },
};

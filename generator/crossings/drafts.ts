// Limits on when a drafter speaks, and on how much it says.
import type { Option } from '../../support/backends/llama/options.js';
import type { JsonObject } from '../../support/core/json.js';
import { fillerRanges } from '../../support/plan/filler.js';
import { AS_PLAIN, json, SEND, tokenPrompt } from '../gherkin.js';
import { around, type Crossing, type Range } from './crossing.js';

/** Some drafters do not start on a text that is shorter than their longest draft. */
const PASSAGE = 80;
const QUOTATION = 20;
/** What some drafters keep of an earlier request would keep the next from the limit. The work feature is about that. */
const ON_FRESH_SERVER = ['When the server restarts', SEND, AS_PLAIN];

/** The fields under which an answer is just these tokens, whatever the model. */
export function dictated(ranges: string): JsonObject {
  const tokens = fillerRanges(ranges);
  return { grammar: `root ::= ${tokens.map((id) => `<[${id}]>`).join(' ')}`, n_predict: tokens.length };
}

/** A prompt quotes the start of its own passage, and its answer goes on with that. */
export function quoting(range: Range, quoted: number, answer: number, earlier = 1): string[] {
  const passages = Array.from({ length: earlier }, () => range(1, PASSAGE));
  const prompt = [range(501, 504), ...passages, range(601, 604), range(1, quoted)].join(' ');
  return tokenPrompt(prompt, json(dictated(range(quoted + 1, quoted + answer))));
}

/** The first token comes from the prompt and the last is never drafted, so each answer has room for one draft of its size. */
function draftLengths(checks: (size: number, at: number) => string[]): Crossing {
  const stages = (at: number, { scene }: Option): string[] => [
    ...(scene === 'drafts' ? ['Given the model drafts up to 16 tokens for itself'] : []),
    ...around(at, (size, range) => [
      ...(scene === 'drafts' ? tokenPrompt(range(1, 20), `{"n_predict": ${size + 2}}`) : quoting(range, 8, size + 2)),
      ...ON_FRESH_SERVER,
      ...checks(size, at),
    ]),
  ];
  return { tag: '@sampler', models: ['small'], stages };
}

/** A hit is a lookup that finds its tokens, so the answer quotes the passage so many times. */
function quotations(times: number, range: Range): string {
  return Array.from({ length: times }, (_, time) => `${range(601 + time, 601 + time)} ${range(2, QUOTATION)}`).join(
    ' ',
  );
}

const drafts = (bound: string, tokens: number): string => `Then each request drafts ${bound} ${tokens} tokens`;

export const DRAFT_CROSSINGS: Record<string, Crossing> = {
  'longest draft': draftLengths((size, at) => [
    drafts('at least', Math.min(size, at)),
    `Then each request accepts at most ${Math.min(size, at)} tokens`,
  ]),
  // A draft may be cut to the room after it has been found long enough.
  'shortest draft': draftLengths((size, at) => [drafts(size < at ? 'at most' : 'at least', size)]),
  // The answer's first token is the last of the match, and only the draft after it has room.
  match: {
    tag: '@sampler',
    models: ['small'],
    stages: (at) =>
      around(at, (size, range) => [
        ...quoting(range, size - 1, 3),
        ...ON_FRESH_SERVER,
        size < at ? drafts('exactly', 0) : drafts('at least', 1),
      ]),
  },
  hits: {
    tag: '@sampler',
    models: ['small'],
    stages: (at) =>
      around(at, (size, range) => [
        ...tokenPrompt(`${range(501, 504)} ${range(1, PASSAGE)}`, json(dictated(quotations(size, range)))),
        ...ON_FRESH_SERVER,
        size < at ? drafts('exactly', 0) : drafts('at least', 1),
        size > at ? 'Then drafts were accepted' : `Then every answer has ${QUOTATION * size} tokens`,
      ]),
  },
};

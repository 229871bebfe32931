// The models and requests under which a setting has work to do.
import type { Scene } from '../support/backends/llama/options.js';
import type { JsonObject } from '../support/core/json.js';
import { dictated } from './crossings/drafts.js';
import { json, SEND, SUPPORTED, tokenPrompt } from './gherkin.js';

export interface Staging {
  /** Ends an outline's name. */
  where: string;
  model: string;
  steps?: string[];
  /** Shaping flags that it cannot do without. */
  flags?: string[];
  /** Sent one after another. The last is the one that a single answer is taken from. */
  requests: string[][];
  /** Fields that the requests need. */
  fields?: JsonObject;
  /** Shows that the scene had its work. */
  evidence?: string;
}

const chat = (messages: string): string[] => [
  `Given a request to "/v1/chat/completions" with {"messages": [${messages}]}`,
];
const HELLO = '{"role": "user", "content": "Hello"}';
/** Longer than a block of 256 cells. The second parts from the first further back than a window. */
const BRANCH = [tokenPrompt('1-300'), tokenPrompt('1-260 1001-1010')];

export const STAGINGS: Record<Scene | 'plain', Staging> = {
  plain: { where: '', model: 'small', requests: BRANCH },
  adapter: {
    where: ', with an adapter',
    model: 'small',
    steps: ['Given the adapter A is loaded'],
    requests: BRANCH,
    evidence: 'the set-up took part',
  },
  chat: { where: ', in chat', model: 'small', requests: [chat(HELLO)] },
  drafts: {
    where: ', with a draft model',
    model: 'default',
    steps: ['Given the generated model "draft" drafts up to 4 tokens'],
    requests: [tokenPrompt('1-40'), tokenPrompt('1-30 1001-1010')],
    evidence: 'drafts were made',
  },
  embeddings: {
    where: ', in embeddings',
    model: 'encoder',
    flags: ['--embeddings'],
    requests: [['Given a request to "/embedding" with {"content": "Once upon a time"}']],
  },
  ending: {
    where: ', on a model that ends',
    model: 'often-ending',
    requests: [tokenPrompt('1-20')],
    fields: { n_predict: 100 },
  },
  experts: { where: ', with experts', model: 'mixture-of-experts', requests: [tokenPrompt('1-40')] },
  infill: {
    where: ', in infill',
    model: 'infill',
    // Further files get only the room that a batch leaves.
    steps: ['Given 512 as batch size'],
    requests: [['Given a request to "/infill" with {"input_prefix": "Once upon", "input_suffix": "the end"}']],
  },
  pictures: {
    where: ', with pictures',
    model: 'chat',
    steps: ['Given the generated projector is loaded'],
    requests: [[...chat(HELLO), 'Given it has the picture "red"', 'Given it has the picture "blue"']],
    evidence: `the answer would change with {"messages": [${HELLO}]}`,
  },
  prefill: {
    where: ', after the start of an answer',
    model: 'chat',
    // Some builds refuse a prefill while the template may think.
    requests: [chat(`${HELLO}, {"role": "assistant", "content": "Once"}`)],
    fields: { chat_template_kwargs: { enable_thinking: false } },
  },
  // Chat lets other text come before the JSON that a schema asks for.
  prompt: { where: ', outside chat', model: 'small', requests: [tokenPrompt('1-40')] },
  quantised: {
    where: ', on a quantised model',
    model: 'Q4_0',
    requests: [tokenPrompt('1-40')],
    fields: { temperature: 0 },
  },
  repeats: {
    where: ', on text that repeats',
    model: 'repetitive',
    // The first is longer than the longest draft, without which some drafters do not start. What they keep of it would stop the next.
    requests: [
      [...tokenPrompt('1-1100 1-30', json(dictated('31-50'))), SEND, 'When the server restarts'],
      tokenPrompt('1-20'),
      tokenPrompt('1-10'),
    ],
    fields: { temperature: 0, n_predict: 120 },
    evidence: 'drafts were made',
  },
  reuse: {
    where: ', when a chunk moves',
    model: 'one-layer',
    requests: [tokenPrompt('1-160'), tokenPrompt('1-30 61-160 1001-1004')],
    evidence: 'the cache was hit',
  },
  shift: {
    where: ', through a context shift',
    model: 'small',
    steps: ['Given 256 KV cache size', 'Given context shift is on'],
    requests: [tokenPrompt('1-250')],
    fields: { n_predict: 24 },
    evidence: 'the context was shifted',
  },
  special: {
    where: ', on a special token',
    model: 'small',
    requests: [[...tokenPrompt('1-20'), SUPPORTED]],
    fields: { grammar: 'root ::= "ba" <[1]> "de"', temperature: 0 },
  },
  thought: {
    where: ', on a model that thinks',
    model: 'thinker',
    requests: [chat(HELLO)],
    fields: { temperature: 0, max_tokens: 40 },
  },
  window: { where: ', with a sliding window', model: 'sliding-window', requests: BRANCH },
};

// A toy server, whose answers are a pure function of the request, and the means to run a checker against it.
import { createHash } from 'node:crypto';

import { expect } from 'chai';

import { askedOf } from '#support/backends/llama/asked.js';
import { adjustmentFor, WORDS } from '#support/backends/llama/intents.js';
import { allVerdicts } from '#support/checkers/checker.js';
import { judge } from '#support/checkers/judge.js';
import { worstOf } from '#support/core/verdict.js';

const VOCABULARY = 12;

export const backend = { can: { configure: true, isolate: true, gate: true }, words: WORDS };

function uniform(...key) {
  return createHash('md5').update(JSON.stringify(key)).digest().readUInt32LE() / 2 ** 32;
}

/** Each logit moves by up to `noise`, as arithmetic or a leak would move it. */
export function generate(body, { noise = 0, salt = 0 } = {}) {
  const key = JSON.stringify([body, noise, noise && salt]);
  if (!generatedBefore.has(key)) generatedBefore.set(key, generateAnew(body, noise, salt));
  return generatedBefore.get(key);
}

/** Control runs ask for the same answers again and again. */
const generatedBefore = new Map();

function generateAnew(body, noise, salt) {
  const { prompt, seed, temperature, n_predict: generated, post_sampling_probs: afterSampling } = body;
  const steps = [];
  while (steps.length < generated) {
    const context = [prompt, steps.length, steps.at(-1)?.id];
    const weights = Array.from({ length: VOCABULARY }, (_, id) =>
      Math.exp(2 * uniform(context, id) + noise * uniform(context, id, salt)),
    );
    const total = weights.reduce((sum, weight) => sum + weight);
    const top = weights
      .map((weight, id) => ({ id, text: ` w${id}`, logprob: Math.log(weight / total) }))
      .sort((a, b) => b.logprob - a.logprob);
    let left = temperature === 0 ? 0 : uniform(seed, steps.length);
    steps.push({ ...(top.find(({ logprob }) => (left -= Math.exp(logprob)) < 0) ?? top.at(-1)), top });
  }
  return answerOf(steps, { afterSampling });
}

export function answerOf(steps, more = {}) {
  const [text, tokens] = [steps.map((step) => step.text).join(''), steps.map(({ id }) => id)];
  return { index: 0, text, tokens, steps, generated: steps.length, finish: 'limit', promptTokens: 4, ...more };
}

export const launchOf = (more = {}) => ({ purpose: 'plan', args: [], contextPerSlot: 2048, log: '', ...more });

/** An exchange with the toy server. `served` changes the request behind the client's back. */
export function exchange(fields = {}, { served, noise, salt, answer, request, ...more } = {}) {
  const body = { prompt: 'Once', seed: 42, temperature: 1, n_predict: 24, ...fields };
  const observed = {
    label: 'request 1',
    exchange: 0,
    earlier: 0,
    request: { route: '/completion', body, ...request },
    server: { model: { kind: 'file', path: 'toy.gguf' }, flags: [] },
    launch: launchOf(),
    reply: { status: 200, body: '' },
    answers: [{ ...generate({ ...body, ...served }, { noise, salt }), ...answer }],
    ...more,
  };
  return { ...observed, asked: askedOf(observed.request, observed.launch.args) };
}

export function refusedWith(status, message, more = {}) {
  return exchange({}, { answers: [], refusal: { status, message }, reply: { status, body: '' }, ...more });
}

export function embedding(vector, content = 'Once') {
  const answers = [{ index: 0, text: '', steps: [], vector }];
  return exchange({}, { request: { route: '/embedding', body: { content } }, answers });
}

/** A sound fresh server, whose arithmetic moves by `drift` with another micro-batch size. It runs no second pass. */
export function freshServer(drift = 0) {
  return ({ need, request, intents = [] }) => {
    const noise = intents.includes('other batching') ? drift : 0;
    return need === 'alone' ? [exchange(bodyWith(intents, request.body), { noise, salt: 99 })] : [];
  };
}

/** A request's fields once the intents are met. */
export function bodyWith(intents, body = {}) {
  return intents.reduce((request, intent) => adjustmentFor(intent).request?.(request) ?? request, {
    route: '/completion',
    body,
  }).body;
}

export function drive(checker, meet = freshServer()) {
  let step = checker.next();
  while (!step.done) step = checker.next(meet(step.value));
  return step.value;
}

function numbered(exchanges) {
  return exchanges.map((observed, index) => ({ ...observed, label: `request ${index + 1}`, exchange: index }));
}

export function verdictOn(check, exchanges, { meet, tolerance } = {}) {
  const all = numbered(exchanges);
  const subjects = all.filter(({ request }) => !request.role);
  return worstOf(drive(allVerdicts(judge(check, { all, sent: all, subjects, tolerance, backend })), meet));
}

/** `outcome` is a status, a kind, or "kind/cause". */
export function expectVerdict(verdict, outcome) {
  const { status, finding } = verdict;
  const named = finding && (outcome.includes('/') ? `${finding.kind}/${finding.cause}` : finding.kind);
  expect(named ?? status, finding?.summary ?? verdict.reason).to.equal(outcome);
}

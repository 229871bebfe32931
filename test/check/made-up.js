// A toy server, whose answers are a pure function of the request, and the means to run a checker against it.
import { createHash } from 'node:crypto';

import { expect } from 'chai';

import { judge } from '#support/check/judge.js';
import { worstOf } from '#support/core/verdict.js';

const VOCABULARY = 12;

function uniform(...key) {
  return createHash('md5').update(JSON.stringify(key)).digest().readUInt32LE() / 2 ** 32;
}

/** Each logit moves by up to `noise`, as arithmetic or a leak would move it. */
export function generate(body, { noise = 0, salt = 0 } = {}) {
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
  return {
    label: 'request 1',
    request: { route: '/completion', body, ...request },
    server: { model: { kind: 'file', path: 'toy.gguf' }, flags: [] },
    launch: launchOf(),
    reply: { status: 200, body: '' },
    answers: [{ ...generate({ ...body, ...served }, { noise, salt }), ...answer }],
    ...more,
  };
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
  return (need) =>
    need.need === 'alone' ? [exchange(need.request.body, { noise: need.flags?.length ? drift : 0, salt: 99 })] : [];
}

export function drive(inquiry, meet = freshServer()) {
  let step = inquiry.next();
  while (!step.done) step = inquiry.next(meet(step.value));
  return step.value;
}

export function numbered(exchanges) {
  return exchanges.map((observed, index) => ({ ...observed, label: `request ${index + 1}` }));
}

export function verdictOn(check, exchanges, { meet, tolerance } = {}) {
  const all = numbered(exchanges);
  const subjects = all.filter(({ request }) => !request.role);
  return worstOf(drive(judge(check, { all, subjects, tolerance }), meet));
}

/** `outcome` is a status, a kind, or "kind/cause". */
export function expectVerdict(verdict, outcome) {
  const { status, finding } = verdict;
  const named = finding && (outcome.includes('/') ? `${finding.kind}/${finding.cause}` : finding.kind);
  expect(named ?? status, finding?.summary ?? verdict.reason).to.equal(outcome);
}

import { test } from 'node:test';

import { expect } from 'chai';
import fc from 'fast-check';

import { measure } from '#support/checkers/difference.js';
import { checkRepeat } from '#support/checkers/repeat.js';

import { holds } from '../helpers/properties.js';
import { answerOf, drive, embedding, exchange, expectVerdict, freshServer, generate } from './made-up.js';
import { backend, bodyWith, launchOf, refusedWith, verdictOn } from './made-up.js';

const seeds = fc.nat(1e6);
const strictness = fc.constantFrom('text', 'bits', 'close');
const equal = (by) => ({ type: 'equal', by });
const alone = (by, more) => ({ type: 'alone', by, ...more });

test('texts that part with no probabilities are drift where -ub 1 is measured not to be exact', () => {
  const bare = (observed) => ({ ...observed, answers: observed.answers.map((answer) => ({ ...answer, steps: [] })) });
  const pair = (noise) => [exchange({ grammar: 'any' }), exchange({ grammar: 'any' }, { noise, served: { seed: 7 } })];
  const verdictWith = (noise) => {
    const meet = ({ intents }) => (intents.includes('probabilities') ? pair(noise) : pair(noise).map(bare));
    return verdictOn({ type: 'equal', by: 'text' }, pair(noise).map(bare), { meet });
  };
  expectVerdict(verdictWith(0), 'sampler');
  expectVerdict(verdictWith(1e-4), 'drift');
});

test('equal answers hold by every strictness, and need no control run', () => {
  const meet = () => expect.fail('asked for an experiment');
  holds(seeds, strictness, (seed, by) =>
    expectVerdict(verdictOn(equal(by), [exchange({ seed }), exchange({ seed })], { meet }), 'passed'),
  );
});

test('a small change in the probabilities is drift, whether or not the text follows', () => {
  holds(seeds, fc.double({ min: 1e-6, max: 0.009, noNaN: true }), (seed, noise) => {
    const pair = [exchange({ seed }), exchange({ seed }, { noise })];
    expectVerdict(verdictOn(equal('bits'), pair), 'drift');
    expectVerdict(verdictOn(equal('close'), pair), 'passed');
    const parted = pair[0].answers[0].text !== pair[1].answers[0].text;
    expectVerdict(verdictOn(equal('text'), pair), parted ? 'drift' : 'passed');
  });
});

test('a large change is state', () => {
  holds(seeds, (seed) =>
    expectVerdict(verdictOn(alone('close'), [exchange({ seed }, { noise: 3, salt: seed })]), 'state/leak'),
  );
});

test('another token from equal probabilities is the sampler, at the first token that differs', () => {
  holds(seeds, strictness, (seed, by) => {
    const pair = [exchange({ seed }), exchange({ seed }, { served: { seed: seed + 1 } })];
    const verdict = verdictOn(equal(by), pair);
    expectVerdict(verdict, 'sampler');
    const [a, b] = pair.map(({ answers }) => answers[0].tokens);
    expect(verdict.finding.difference.position).to.equal(a.findIndex((id, place) => id !== b[place]));
  });
});

test('a second pass over the draws finds a sampler fault that drift hides', () => {
  const pair = (fields) => [exchange(fields), exchange(fields, { noise: 0.003, served: { seed: 1 } })];
  const meet = (need) => (need.intents.includes('draws') ? pair(bodyWith(need.intents)) : []);
  expectVerdict(verdictOn(equal('close'), pair({}), { meet }), 'sampler');
});

test('a control run decides whether one difference is drift or state, and a given tolerance overrules it', () => {
  const pair = [exchange(), exchange({}, { noise: 0.2 })];
  expectVerdict(verdictOn(equal('bits'), pair, { meet: freshServer(0.001) }), 'state');
  expectVerdict(verdictOn(equal('bits'), pair, { meet: freshServer(0.2) }), 'drift');
  expectVerdict(verdictOn(equal('bits'), pair, { meet: freshServer(0.2), tolerance: 0.01 }), 'state');
  expectVerdict(verdictOn(equal('bits'), pair, { meet: freshServer(0.001), tolerance: 1 }), 'drift');
});

test('with no control run, the default tolerance lies between quantised drift and a leak', () => {
  const withNoise = (noise) => verdictOn(equal('bits'), [exchange(), exchange({}, { noise })], { meet: () => [] });
  expectVerdict(withNoise(0.3), 'drift');
  expectVerdict(withNoise(6), 'state');
  const isDoubtful = (noise) => withNoise(noise).finding.details.join().includes('too little to call it a bug');
  expect([0.3, 3].map(isDoubtful)).to.deep.equal([false, true]);
});

test("a difference of a few tolerances is a leak on our own models, and on a user's never a pass", () => {
  const ours = { server: { model: { kind: 'generated' }, flags: [] } };
  const judged = (more) =>
    verdictOn(equal('close'), [exchange({}, more), exchange({}, { ...more, noise: 3 })], { meet: () => [] });
  expectVerdict(judged(ours), 'state');
  expectVerdict(judged({}), 'inconclusive');
});

test('drift in one request does not hide a fault in another', () => {
  const wave = [exchange({}, { noise: 0.005 }), exchange({ seed: 1 }, { served: { seed: 2 } })];
  for (const order of [wave, wave.toReversed()]) expectVerdict(verdictOn(alone('bits'), order), 'sampler');
});

test('an answer cut anywhere is a fault of delivery, even if it reports no count', () => {
  holds(seeds, fc.integer({ min: 1, max: 23 }), (seed, kept) => {
    const whole = exchange({ seed });
    const answer = answerOf(whole.answers[0].steps.slice(0, kept), { generated: undefined });
    expectVerdict(verdictOn(equal('text'), [whole, exchange({ seed }, { answer })]), 'delivery/cut');
  });
});

test('swapped answers are misrouted, whether the prompts or only the seeds differ', () => {
  for (const [a, b] of [
    [{ prompt: 'One' }, { prompt: 'Two' }],
    [{ seed: 1 }, { seed: 2 }],
  ]) {
    const wave = [exchange(a, { served: b }), exchange(b, { served: a })];
    expectVerdict(verdictOn(alone('close'), wave), 'delivery/misrouted');
  }
});

test('too few, empty, unrecorded and placeholder values never hold', () => {
  const twice = (answer) => [exchange({}, { answer }), exchange({}, { answer })];
  const placeholders = exchange().answers[0].steps.map((step) => ({ ...step, logprob: 0, top: [] }));
  expectVerdict(verdictOn(equal('text'), []), 'inconclusive');
  expectVerdict(verdictOn(equal('text'), [exchange()]), 'inconclusive');
  expectVerdict(
    verdictOn(equal('text'), twice({ ...answerOf([]), tokens: [2], generated: 1, finish: 'end' })),
    'inconclusive',
  );
  expectVerdict(verdictOn(equal('bits'), twice({ steps: [] })), 'inconclusive');
  expectVerdict(verdictOn(equal('bits'), twice({ steps: placeholders })), 'delivery/placeholder');
});

test('equal texts must give the same reason for their end', () => {
  const pair = [exchange(), exchange({}, { answer: { finish: 'end' } })];
  expectVerdict(verdictOn(equal('close'), pair), 'delivery/finish');
});

test('a reference that cannot be had, dies or is refused ends the check', () => {
  const against = (...found) => verdictOn(alone('text'), [exchange()], { meet: () => found });
  expectVerdict(against(), 'unsupported');
  expectVerdict(against(exchange({}, { launch: launchOf({ death: 'SIGSEGV' }) })), 'crash');
  expectVerdict(against(refusedWith(400, 'No.')), 'inconclusive');
});

test('where only a setting differs, a real difference is blamed on it and drift is not', () => {
  const check = alone('bits', { blame: 'setting' });
  expectVerdict(verdictOn(check, [exchange({}, { noise: 3 })]), 'setting');
  expectVerdict(verdictOn(check, [exchange({}, { noise: 1e-4 })]), 'drift');
});

test('embeddings are compared by distance', () => {
  const against = (vector) => verdictOn(equal('bits'), [embedding([0.6, 0.8]), embedding(vector)], { meet: () => [] });
  expectVerdict(against([0.6, 0.8]), 'passed');
  expectVerdict(against([0.6, 0.8001]), 'drift');
  expectVerdict(against([0.8, 0.6]), 'state');
  expectVerdict(against([0.6, 0.8, 0]), 'state');
});

test('a repeat must equal the first pass bit for bit', () => {
  expectVerdict(drive(checkRepeat([exchange()], [exchange()], { backend }))[0], 'passed');
  expectVerdict(drive(checkRepeat([exchange()], [exchange({}, { noise: 1e-6 })], { backend }))[0], 'drift');
});

test('a measure is the same from either side', () => {
  holds(seeds, seeds, fc.double({ min: 0, max: 2, noNaN: true }), (seed, other, noise) => {
    const body = { prompt: 'Once', temperature: 1, n_predict: 8 };
    const [a, b] = [generate({ ...body, seed }), generate({ ...body, seed: other }, { noise })];
    expect(measure(a, b)).to.deep.equal(measure(b, a));
  });
});

test("a far greedy token is a finding, unless it may come from a running server's own penalties, or from typical sampling", () => {
  const pair = (launch, more) => {
    const expected = exchange({ temperature: 0, n_predict: 1, ...more }, { launch });
    const [{ top }] = exchange({ temperature: 0, n_predict: 1 }, { noise: 1e-4 }).answers[0].steps;
    return [
      expected,
      exchange({ temperature: 0, n_predict: 1 }, { launch, answer: answerOf([{ ...top.at(-1), top }]) }),
    ];
  };
  const { finding } = verdictOn(equal('close'), pair(launchOf()), { meet: () => [] });
  const { top } = pair(launchOf())[0].answers[0].steps[0];
  expect([finding.kind, finding.difference.margin]).to.deep.equal(['sampler', top[0].logprob - top.at(-1).logprob]);
  expectVerdict(verdictOn(equal('close'), pair(launchOf({ shared: true })), { meet: () => [] }), 'inconclusive');
  expectVerdict(verdictOn(equal('close'), pair(launchOf(), { typical_p: 0.5 }), { meet: () => [] }), 'inconclusive');
});

test('texts that also part with -ub 1 show a fault only where that setting is known to be exact', () => {
  const blank = ({ answers: [answer], ...observed }) => ({
    ...observed,
    answers: [{ ...answer, steps: answer.steps.map((step) => ({ ...step, logprob: 0, top: [] })) }],
  });
  const verdictWith = (more) => {
    const pair = [exchange({ grammar: 'any' }), exchange({ grammar: 'any' }, { served: { seed: 7 }, ...more })].map(
      blank,
    );
    return verdictOn(equal('close'), pair, { meet: ({ need }) => (need === 'rerun' ? pair : []) });
  };
  expectVerdict(verdictWith({}), 'sampler');
  expectVerdict(verdictWith({ earlier: 1 }), 'inconclusive');
});

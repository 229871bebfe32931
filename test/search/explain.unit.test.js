import { test } from 'node:test';

import { expect } from 'chai';

import { curesFor } from '#support/backends/llama/cures.js';
import { requestsOf, serversOf } from '#support/core/actions.js';
import { failed, inconclusive } from '#support/core/verdict.js';
import { Explainer } from '#support/search/explain.js';

import { attemptBy, crash, leak, planOf } from './stand-ins.js';

const THREE = ['one two three', 'four five six', 'seven eight'].map((prompt) => ({ prompt, seed: 1, n_predict: 64 }));

async function explain(plan, { finding }, judge) {
  const explainer = new Explainer({ attempt: attemptBy(judge), curesFor, isLate: () => false, onProgress: () => {} });
  await explainer.run(plan, finding);
  const bodies = explainer.best && requestsOf(explainer.best.plan).map(({ body }) => body);
  return Object.assign(explainer, {
    bodies,
    cures: explainer.remedies.cures.map((cure) => cure.serverFlags.join(' ')),
  });
}

test('it shrinks requests, prompts, limits, slots and flags to what the finding needs', async () => {
  const plan = planOf(THREE, { slots: 8, batch: 64, flags: ['--swa-full', '--keep', '4', '-sps', '0.5'] });
  const { best, bodies } = await explain(plan, leak, (each, sent) => {
    const [{ slots, flags }] = serversOf(each);
    return (
      slots >= 3 &&
      flags.includes('--keep') &&
      sent.some((body) => /four five/.test(body.prompt) && body.n_predict >= 5) &&
      leak
    );
  });
  expect(bodies).to.deep.equal([{ prompt: 'four five', seed: 1, n_predict: 5 }]);
  expect(serversOf(best.plan)[0])
    .to.deep.include({ slots: 3, flags: ['--keep', '4'] })
    .and.not.have.property('batch');
});

test('a flag that is cut from the server is cut from its plain reference too', async () => {
  const check = { type: 'alone', by: 'close', vary: { server: { flags: ['--rope-scale', '2'], speculation: null } } };
  const plan = planOf(THREE, { check, flags: ['--rope-scale', '2', '--swa-full'] });
  const { best } = await explain(plan, leak, (each) => serversOf(each)[0].flags.includes('--swa-full') && leak);
  expect(serversOf(best.plan)[0].flags).to.deep.equal(['--swa-full']);
  expect(best.plan.actions.at(-1).check.vary.server.flags).to.deep.equal([]);
});

test('it does not slide to a finding with another cause', async () => {
  const other = failed('crash', 'SIGSEGV', 'It died otherwise.');
  const { bodies, best } = await explain(planOf(THREE), crash, (_plan, sent) => (sent.length === 3 ? crash : other));
  expect([bodies.length, best.finding.cause]).to.deep.equal([3, 'SIGABRT']);
});

test('it does not slide to a bug that looks the same and has other cures', async () => {
  const plan = planOf([{ prompt: 'a', lora: [] }]);
  const { bodies, cures } = await explain(
    plan,
    leak,
    ({ flags }, [body]) => !(body.lora && flags.includes('--cache-ram')) && leak,
  );
  expect([bodies, cures]).to.deep.equal([[{ prompt: 'a', lora: [] }], ['--cache-ram 0']]);
});

test('it keeps what an expectation rests on, though the finding would survive without it', async () => {
  const body = { prompt: 'one two', ignore_eos: true, n_predict: 8 };
  const plan = planOf([body], { flags: ['--logit-bias', '2+100'], check: { type: 'length', tokens: 8 } });
  const short = failed('setting', 'length', 'Too short.');
  expect((await explain(plan, short, () => short)).best.plan).to.deep.equal(plan);
});

test('it keeps the settings under which drift is a fault', async () => {
  const drift = failed('drift', 'drift', 'It drifts.');
  const { best } = await explain(
    planOf(THREE, { microBatch: 1, check: { type: 'alone', by: 'bits' } }),
    drift,
    () => drift,
  );
  expect(serversOf(best.plan)[0].microBatch).to.equal(1);
});

test('a setting that stops the check from running is no cure, and one that leaves only drift is', async () => {
  const { cures } = await explain(planOf(THREE), leak, ({ flags }) => {
    if (flags.includes('-ub')) return inconclusive('Nothing overlapped.');
    return flags.includes('-kvu') ? failed('drift', 'drift', 'It drifts.') : leak;
  });
  expect(cures).to.deep.equal(['-kvu']);
});

test('where no one setting cures it, it finds those that do together', async () => {
  const { cures } = await explain(
    planOf(THREE),
    leak,
    ({ flags }) => !(flags.includes('-ub') && flags.includes('off')) && leak,
  );
  expect(cures).to.deep.equal(['-ub 1 -fa off']);
});

test('a finding that comes in one trial of three is shrunk, and luck cures nothing', async () => {
  let trial = 0;
  const { bodies, cures, trials, tries } = await explain(
    planOf(THREE),
    crash,
    ({ flags }, sent) =>
      ++trial % 3 === 0 && !flags.includes('-kvu') && sent.some(({ prompt }) => /four/.test(prompt)) && crash,
  );
  expect([bodies.length, cures, trials.total]).to.deep.equal([1, ['-kvu'], 10]);
  expect(trials.failed).to.be.within(3, 4);
  expect(tries).to.be.above(8);
});

test('a finding that does not recur is not explained', async () => {
  const { best, trials } = await explain(planOf(THREE), leak, () => crash);
  expect([best, trials]).to.deep.equal([undefined, { failed: 0, total: 10 }]);
});

test('a seed fault is not shrunk to where two random answers match by chance', async () => {
  let trial = 0;
  const parted = (tokens) =>
    failed('sampler', 'other-token', 'It drew otherwise.', {
      difference: { position: 0, before: [], expected: { tokens: Array(tokens).fill(`${trial}`) } },
    });
  const { bodies, cures, trials } = await explain(planOf(THREE), parted(64), (_plan, [{ n_predict: tokens }]) => {
    const matches = ++trial % 4 === 0 && tokens < 12;
    return !matches && parted(tokens);
  });
  expect(bodies[0].n_predict).to.be.within(12, 16);
  expect([cures, trials]).to.deep.equal([[], { failed: 3, total: 3 }]);
});

test('a changed text is not shrunk to where only a logprob differs', async () => {
  const moved = (position) =>
    failed('state', 'leak', 'It leaks.', { difference: { position, before: [], largest: 1 } });
  const { bodies } = await explain(planOf(THREE), moved(20), (_plan, [{ n_predict: tokens }]) =>
    moved(tokens > 20 ? 20 : undefined),
  );
  expect(bodies[0].n_predict).to.be.within(21, 32);
});

test('a setting that cures only the shrunk case is no cure', async () => {
  const { cures, remedies } = await explain(planOf(THREE), leak, ({ flags }, sent) => {
    const cured = flags.includes('--cache-ram') || (flags.includes('-kvu') && sent.length < 3);
    return !cured && leak;
  });
  expect(cures).to.deep.equal(['--cache-ram 0']);
  expect(remedies.noCures.map(({ serverFlags }) => serverFlags.join(' '))).to.include('-kvu');
});

test('a trial that meets another finding reports it, and is neither a cure nor none', async () => {
  const { remedies, others } = await explain(planOf(THREE), leak, ({ flags }) =>
    flags.includes('-kvu') ? crash : leak,
  );
  expect([...remedies.cures, ...remedies.noCures].flatMap(({ serverFlags }) => serverFlags)).to.not.include('-kvu');
  expect(others.all.map(({ finding, plan }) => [finding.kind, plan.flags])).to.deep.equal([['crash', ['-kvu']]]);
});

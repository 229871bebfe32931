import { test } from 'node:test';

import { expect } from 'chai';

import { SMALL } from '../helpers/features.js';
import { expectOutcome, playOne } from '../helpers/in-process.js';
import { scenario } from '../helpers/lockstep.js';

const RUNS = 4;
const WHOLE = ['When the requests start together', 'Then every reply is whole'];
const request = (promptTokens, tokens) => [
  `And a prompt of ${promptTokens} tokens`,
  `And it has {"n_predict": ${tokens}}`,
];
const spansOf = ({ history }) =>
  history.waves[0].spans.filter((span) => span.request >= 0).sort((a, b) => a.request - b.request);

for (const build of ['b5649', 'b6999', 'b9222']) {
  test(`${build}: six unequal requests on four slots give one output and one schedule`, async () => {
    const requests = [5, 40, 17, 3, 29, 11].flatMap((length, index) => request(length, 8 + 5 * index));
    const text = scenario('Given the generated model "Q4_0"', 'And 4 slots', ...requests, ...WHOLE);
    const results = await Promise.all(Array.from({ length: RUNS }, () => playOne(text, { build })));
    for (const result of results) {
      expectOutcome(result, 'passed');
      expect(result).to.include({ start: 'gate', outputHash: results[0].outputHash });
      expect(spansOf(result)).to.deep.equal(spansOf(results[0]));
    }
    expect(spansOf(results[0]).map(({ firstDecode }) => firstDecode)).to.deep.equal([0, 0, 0, 0, 8, 13]);
  });

  test(`${build}: requests arrive at their exact decode steps`, async () => {
    const late = (step) => [...request(4, 4), `And it arrives at decode step ${step}`];
    const steps = [SMALL, 'And 5 slots', ...request(8, 24), ...late(13), ...late(1), ...late(6), ...WHOLE];
    const result = await playOne(scenario(...steps), { build });
    expectOutcome(result, 'passed');
    expect(spansOf(result).map(({ firstDecode }) => firstDecode)).to.deep.equal([0, 13, 1, 6]);
  });
}

test('a wave of 256 requests on 64 slots loses none', async () => {
  const seeds = Array.from({ length: 256 }, (_, seed) => seed);
  const steps = [
    SMALL,
    'And 64 slots',
    'And 4 max tokens to predict',
    `And the prompt "a" with seeds ${seeds.join(', ')}`,
  ];
  const result = await playOne(scenario(...steps, ...WHOLE), { timeoutSeconds: 120 });
  expectOutcome(result, 'passed');
  expect(result.start).to.equal('gate');
  expect(result.history.exchanges.map(({ reply }) => JSON.parse(reply.body).generation_settings.seed)).to.deep.equal(
    seeds,
  );
  expect(spansOf(result).filter(({ firstDecode }) => firstDecode === 0)).to.have.length(64);
});

test('a refused neighbour, a request for state and a cancelled stream do not jam the gate', async () => {
  const neighbours = [
    'And a neighbour to "/completion" with the text "{not JSON"',
    'And a neighbour that gets "/slots"',
    ...request(4, 1500),
    'And it is cancelled after 2 tokens',
  ];
  const evidence = ['And a neighbour was refused', 'And a neighbour was cancelled'];
  const result = await playOne(scenario(SMALL, 'And 2 slots', ...neighbours, ...request(4, 8), ...WHOLE, ...evidence));
  expectOutcome(result, 'passed');
  expect(result.start).to.equal('gate');
});

test('a request that is refused once it has a slot takes no part in a decode', async () => {
  const tooLong = [...request(3000, 4), 'And it is a neighbour'];
  const result = await playOne(scenario(SMALL, 'And 2 slots', ...request(4, 8), ...tooLong, ...WHOLE));
  expect(spansOf(result).map((span) => [span.request, span.firstDecode, span.lastDecode])).to.deep.equal([[0, 0, 7]]);
});

test('a race runs five trials, and its replies stay out of the output hash', async () => {
  const raced = (seed) =>
    playOne(
      scenario(
        SMALL,
        'And 4 max tokens to predict',
        `And 2 prompts "a" with seed ${seed}`,
        'When the requests race',
        WHOLE[1],
      ),
    );
  const [first, second] = await Promise.all([1, 2].map(raced));
  expect(first).to.deep.include({ start: 'race', trials: { failed: 0, total: 5 }, outputHash: second.outputHash });
});

test('flags that silence the log turn the gate into a race', async () => {
  const result = await playOne(scenario(SMALL, ...request(4, 4), ...request(5, 4), ...WHOLE), {
    flags: ['--log-disable'],
  });
  expect(result).to.include({ status: 'passed', start: 'race' });
});

test('a late arrival with no free slot is an error that counts the slots', async () => {
  const result = await playOne(
    scenario(SMALL, ...request(4, 4), ...request(4, 4), 'And it arrives at decode step 2', ...WHOLE),
  );
  expect(result.status).to.equal('error');
  expect(result.reason).to.contain('needs 2 slots');
});

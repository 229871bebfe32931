import { test } from 'node:test';

import { expect } from 'chai';

import { SMALL } from '../helpers/features.js';
import { expectOutcome, playOne } from '../helpers/in-process.js';
import { scenario } from '../helpers/lockstep.js';

for (const model of ['default', 'Q4_0']) {
  const aloneAgainstFour = (flags) =>
    playOne(
      scenario(
        `Given the generated model "${model}"`,
        'And 4 slots',
        'And 32 max tokens to predict',
        'And 4 prompts "Write a very long story about AI." with seed 42',
        'When the requests start together',
        'Then each answer is the same as alone, bit for bit',
      ),
      { flags },
    );

  test(`${model}: alone against four at once is drift if the replies differ, and else a pass`, async () => {
    const result = await aloneAgainstFour([]);
    // Whether the arithmetic differs hangs on the CPU, so the replies themselves say what is due.
    const replies = result.history.exchanges.filter(({ purpose }) => purpose !== 'control');
    const distinct = new Set(
      replies.map(({ reply }) => JSON.stringify(JSON.parse(reply.body).completion_probabilities)),
    );
    expect(replies).to.have.length(5);
    expectOutcome(result, distinct.size > 1 ? 'drift' : 'passed');
    const { largest = 0, tolerance = 0 } = result.finding?.difference ?? {};
    expect([largest > 0, largest <= tolerance]).to.deep.equal([distinct.size > 1, true]);
  });

  test(`${model}: with -ub 1 it holds bit for bit`, async () => {
    const result = await aloneAgainstFour(['-ub', '1']);
    expectOutcome(result, 'passed');
    expect(result.evidence.join(' ')).to.contain('bit for bit').and.contain('side by side');
  });
}

const ADAPTER_LEAK = scenario(
  'Given the adapter A is loaded',
  'And 8 max tokens to predict',
  'And the prompt cache is on',
  'And a prompt "Write a very long story about AI." with {"lora": [{"id": 0, "scale": 0}]}',
  'And a prompt "Write a very long story about AI."',
  'When the requests are sent one after another',
  'Then each answer is the same as alone, drift aside',
);

test("a real build's adapter leak is state, and a build without it passes", async () => {
  expectOutcome(await playOne(ADAPTER_LEAK, { build: 'b9222' }), 'state');
  expectOutcome(await playOne(ADAPTER_LEAK, { build: 'b5649' }), 'passed');
});

test("a real build's failed assertion is a crash", async () => {
  const embedding = (tokens) => [
    'And a neighbour to "/embedding" with {"content": ""}',
    `And its input is ${tokens} tokens long`,
  ];
  const flags = 'And the server flags "--embeddings --pooling mean -b 64 -ub 64"';
  const wave = [...embedding(8), ...embedding(100), 'When the requests start together'];
  const result = await playOne(scenario(SMALL, 'And 2 slots', flags, ...wave, 'Then the server is healthy'), {
    build: 'b6999',
  });
  expectOutcome(result, 'crash');
  expect(result.finding.summary).to.contain('GGML_ASSERT');
});

test('requests pinned to one slot never overlap, so their agreement is inconclusive', async () => {
  const pinned = [SMALL, 'And 2 slots', 'And every request has {"id_slot": 0}', 'And 2 prompts "a"'];
  const result = await playOne(
    scenario(...pinned, 'When the requests start together', 'Then all predictions are equal'),
  );
  expectOutcome(result, 'inconclusive');
});

test('a comparison judges the waves since the last one, and comparisons in a row judge the same', async () => {
  const twice = (prompt) => [`And 2 prompts "${prompt}"`, 'When the requests are sent one after another'];
  const equal = ['Then all predictions are equal', 'And all token probabilities are equal'];
  expectOutcome(await playOne(scenario(SMALL, ...twice('a'), ...equal, ...twice('b'), ...equal)), 'passed');
  expect((await playOne(scenario(SMALL, ...twice('a'), ...twice('b'), ...equal))).status).to.equal('failed');
});

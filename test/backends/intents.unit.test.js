import { test } from 'node:test';

import { expect } from 'chai';

import { adjustmentFor } from '#support/backends/llama/intents.js';

test('a control run changes the attention kernel, wherever a flag has set it', () => {
  const setup = { server: { flags: ['-fa', 'on', '-kvu'] }, flags: ['--flash-attn', 'on', '-t', '1'] };
  expect(adjustmentFor('plain attention').launch(setup)).to.deep.equal({
    server: { flags: ['-kvu'], flashAttention: false },
    flags: ['-t', '1'],
  });
});

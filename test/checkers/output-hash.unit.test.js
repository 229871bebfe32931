import { test } from 'node:test';

import { expect } from 'chai';

import { fixedOutputs } from '#support/checkers/output-hash.js';

test('how far a server got before it died is no part of the output', () => {
  const answered = (launch) => ({
    request: {},
    asked: { sampled: false },
    launch,
    reply: { status: 200, body: '' },
    answers: [{ index: 0, text: 'a', steps: [] }],
  });
  const [lived, died] = [answered({ args: [] }), answered({ args: [], death: 'SIGABRT' })];
  expect(fixedOutputs([lived, died], { status: 'passed' })).to.deep.equal([lived]);
});

import { test } from 'node:test';

import { expect } from 'chai';

import { SMALL } from '../helpers/features.js';
import { expectOutcome, playOne } from '../helpers/in-process.js';
import { scenario } from '../helpers/lockstep.js';
import { wrapper } from '../helpers/wrappers.js';

const withFlags = (flags) =>
  scenario(
    SMALL,
    `And the server flags "${flags}"`,
    'And a prompt of 40 tokens',
    'And it has {"n_predict": 4, "stream": true, "top_k": 5}',
    'When the request is sent',
    'Then each answer is the same as on a plain server, drift aside',
  );

test('a plain server keeps the shaping flags and fields, and drops the neutral ones', async () => {
  const result = await playOne(withFlags('--rope-freq-base 500 --ubatch-size 8'));
  expectOutcome(result, 'passed');
  const { args } = result.history.launches.find(({ purpose }) => purpose === 'reference');
  expect(args).to.include('--rope-freq-base').and.not.include('--ubatch-size');
  const { body } = result.history.exchanges.find(({ purpose }) => purpose === 'reference');
  expect(body).to.include({ top_k: 5 }).and.not.have.property('stream');
});

test('a neutral flag that changes the answer is a finding, though the request alone has the same fault', async () => {
  const server = await wrapper(
    '[[ " $* " != *" --no-warmup "* ]] || set -- "$@" --rope-freq-base 500\nexec "$real" "$@"',
  );
  expectOutcome(await playOne(withFlags('--no-warmup'), { server }), 'state');
});

test('an abort at start-up on flags that the server takes is a crash, and a flag that it refuses is an error', async () => {
  const withoutModel = (flags) => withFlags(flags).replace(SMALL, 'Given 2 slots');
  expectOutcome(await playOne(withoutModel('-b 1')), 'crash');
  expectOutcome(await playOne(withoutModel('--no-such-flag')), 'error');
});

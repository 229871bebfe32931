import { test } from 'node:test';

import { expect } from 'chai';

import { KeptResults } from '#support/store/kept-results.js';

import { scratch } from '../helpers/lockstep.js';

test('a crash is kept only if it has last words and came in every trial', async () => {
  const kept = await KeptResults.open(scratch(), '0'.repeat(64));
  const isKept = async (cause, failed) => {
    const finding = { kind: 'crash', cause };
    const result = { status: 'failed', start: 'serial', tags: [], finding, trials: { failed, total: 5 } };
    await kept.put('key', { result, plan: {}, history: {}, devices: [] });
    return (await kept.get('key')) !== undefined;
  };
  expect(await isKept('GGML_ASSERT(n > 0) failed', 5)).to.equal(true);
  expect(await isKept('GGML_ASSERT(n > 0) failed', 1)).to.equal(false);
  for (const signal of ['SIGKILL', 'SIGSEGV']) expect(await isKept(signal, 5), signal).to.equal(false);
});

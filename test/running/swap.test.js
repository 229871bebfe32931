// A stand-in for llama-swap, before a real server. Its routes are as in llama-swap's source.
import { test } from 'node:test';

import { expect } from 'chai';

import { runOn, scenario } from '../helpers/lockstep.js';
import { forward, startLlama, startStandIn } from '../helpers/running-servers.js';

const UPSTREAM = '/upstream/org/my%20model';

test('llama-swap is taken for the llama.cpp behind it, and no other model is loaded', async (context) => {
  const llama = await startLlama();
  context.after(llama.stop);
  const swap = await startStandIn((call) => {
    if (call.path.startsWith(UPSTREAM)) return forward(llama.url, { ...call, path: call.path.slice(UPSTREAM.length) });
    if (call.path === '/api/version') return { body: { version: '277' } };
    const data = ['org/my model', 'other'].map((id) => ({ id, owned_by: 'llama-swap' }));
    return call.path === '/v1/models' ? { body: { data } } : { status: 404 };
  });
  context.after(swap.stop);
  const feature = scenario(
    'Given 8 max tokens',
    'And 2 prompts "Hi"',
    'And every request has {"mirostat": 2}',
    'When the requests are sent one after another',
    'Then all answers are equal',
  );
  const { code, all, run } = await runOn(swap.url, feature, ['--served-model', 'org/my model']);
  expect([code, run.server.dialect, run.server.build], all).to.deep.equal([0, 'llama.cpp', 9222]);
  expect(run.scenarios[0].models[0].name).to.equal('org/my model');
  expect(swap.calls.filter(({ path }) => path.includes('other'))).to.deep.equal([]);
});

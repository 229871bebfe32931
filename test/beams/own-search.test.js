import { after, before, test } from 'node:test';

import { expect } from 'chai';

import { lockstep, scenario, scratch } from '../helpers/lockstep.js';
import { startLlama } from '../helpers/running-servers.js';
import { startVllm } from '../helpers/vllm-stand-in.js';

let llama;
let vllm;
before(async () => {
  llama = await startLlama({ model: 'often-ending' });
  vllm = await startVllm(llama.url);
});
after(() => Promise.all([vllm.stop(), llama.stop()]));

/** Prompts after which beams end within ten tokens. */
const PROMPTS = { short: '1 333 444 270', long: '1 333 444 270 304 460 269 468 406 298 341' };

async function checkOwn(settings, options = {}) {
  const {
    scoring = settings.scoring,
    prompt = 'short',
    returned = 2,
    penalty = 1,
    endTokens = '| end tokens | 2 |',
  } = options;
  Object.assign(vllm.settings, { mistake: undefined }, settings);
  const feature = scenario(
    'When a beam search runs with:',
    `| prompt tokens | ${PROMPTS[prompt]} |`,
    '| width | 2 |',
    `| returned | ${returned} |`,
    '| max tokens | 10 |',
    `| length penalty | ${penalty} |`,
    '| early stopping | true |',
    `| scoring | ${scoring} |`,
    endTokens,
    "Then the server's own beam search gives the same beams",
  );
  const cwd = scratch({ 'my.feature': feature });
  return lockstep(['run', 'my.feature', '--url', vllm.url, '--rate', '1000'], { cwd });
}

for (const scoring of ['transformers', 'vLLM', 'older vLLM']) {
  test(`a correct search by the rules of ${scoring} passes`, async () => {
    const { code, all, scenarios } = await checkOwn({ scoring }, { prompt: 'long', penalty: 0.5 });
    expect(code, all).to.equal(0);
    expect(scenarios[0].evidence[0]).to.match(/agree on 2 beams; [12] ended/);
  });
}

test('the end token is found by asking, where the server lists none', async () => {
  const { code, all, scenarios } = await checkOwn({ scoring: 'transformers' }, { endTokens: '' });
  expect(code, all).to.equal(0);
  expect(scenarios[0].evidence[0]).to.include('2 ended');
});

for (const [mistake, options] of Object.entries({
  'few candidates': {},
  narrow: { returned: 1 },
  'wrong parent': {},
  'finished push out live': {},
  'live push out finished': { prompt: 'long' },
  'prompt counted': { prompt: 'long' },
})) {
  test(`the mistake "${mistake}" is caught`, async () => {
    const { code, all, scenarios } = await checkOwn({ scoring: 'transformers', mistake }, options);
    expect(code, all).to.equal(1);
    expect(scenarios[0].finding).to.include({ kind: 'state', cause: 'other-beams' });
  });
}

test('a server that still counts the prompt fails by the rules of a recent vLLM', async () => {
  const { all, scenarios } = await checkOwn({ scoring: 'older vLLM' }, { scoring: 'vLLM', prompt: 'long' });
  expect(scenarios[0].finding?.cause, all).to.equal('other-beams');
});

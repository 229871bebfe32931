// ik_llama.cpp is in no registry, so its ways are put on a packaged build, or written out.
import { test } from 'node:test';

import { expect } from 'chai';

import { LlamaApi } from '#support/backends/llama/api.js';
import { Help } from '#support/backends/llama/help.js';
import { parseReply } from '#support/backends/llama/replies.js';
import { spell } from '#support/backends/llama/spelling.js';
import { measure } from '#support/checkers/difference.js';

import { standInHost } from '../cache/stand-ins.js';
import { GATED } from '../helpers/features.js';
import { playOne } from '../helpers/in-process.js';
import { scenario } from '../helpers/lockstep.js';
import { wrapper } from '../helpers/wrappers.js';

const earlyReply = (...probs) => ({
  content: 'a',
  completion_probabilities: [{ content: 'a', probs: probs.map(([tok_str, prob]) => ({ tok_str, prob })) }],
});
const read = (reply, body = {}) =>
  parseReply({ route: '/completion', body }, { status: 200, body: JSON.stringify(reply) }, false).answers[0];

test('help that is indented and ends with exit code 1 is read all the same', async () => {
  const answers = `[ "$1" != --help ] || { "$real" --help | sed 's/^--/         --/; s/^-/  -/'; exit 1; }`;
  const result = await playOne(scenario(...GATED), {
    server: await wrapper('exec "$real" "$@"', { build: 'b5649', answers }),
  });
  expect(result, result.reason).to.include({ status: 'passed', start: 'gate' });
  expect(result.history.launches[0].args).to.include('--metrics').and.not.include('-fit');
});

test('settings take their values where the help says so', () => {
  const help = new Help(`  -m,    --model FNAME
  --context-shift (auto|on|off)
  --spec-type SPEC[:k=v,...]      one stage
                                  types: none, draft, ngram-mod, suffix\n`);
  const spelt = (settings, draft) =>
    spell({ model: { kind: 'file' }, flags: [], ...settings }, { model: 'm', adapters: [], draft }, help, []).join(' ');
  expect(spelt({ contextShift: true })).to.match(/--context-shift on$/);
  expect(spelt({ speculation: { kind: 'draft', maxTokens: 4 } }, 'd')).to.contain('-md d --spec-type draft:n_max=4,');
  expect(() => spelt({ speculation: { kind: 'ngram-simple', maxTokens: 4 } })).to.throw('no ngram-simple');
});

test('whether probabilities in the early form follow the sampler is found by trying', async (context) => {
  for (const sampled of [true, false]) {
    const { url } = await standInHost(context, (request, response) =>
      request.on('data', (body) =>
        response.end(JSON.stringify(earlyReply(['a', sampled ? 0.4 / JSON.parse(body).temperature : 0.4]))),
      ),
    );
    const api = new LlamaApi({ origin: url, prefix: '' });
    expect(await api.samplesProbabilities(context.signal)).to.equal(sampled);
  }
});

test("a fork's probabilities are the model's, and its sampler's weights are scaled to add up to 1", () => {
  expect(read(earlyReply(['a', 0.5])).afterSampling).to.equal(undefined);
  const { afterSampling, steps } = read(earlyReply(['a', 1], ['b', 0.25]), { post_sampling_probs: true });
  expect(afterSampling).to.equal(true);
  expect(steps[0].top.map(({ logprob }) => logprob)).to.deep.equal([Math.log(0.8), Math.log(0.2)]);
});

test('two spellings of one byte are no leak', () => {
  const early = read(earlyReply(['a', 0.5], ['byte: \\xf0', 0.3], ['b', 0.1]));
  const top = early.steps[0].top.map((candidate, id) => ({ ...candidate, id, text: id === 1 ? '' : candidate.text }));
  expect(measure(early, { ...early, steps: [{ ...top[0], top }] }).largest).to.equal(0);
});

// Forks of llama.cpp still carry features in the phrases of its old Gherkin suite.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';
import { execa } from 'execa';

import { serving, standInHost } from '../cache/stand-ins.js';
import { runFeature, scratch, serverPath } from '../helpers/lockstep.js';
import { modelBytes } from '../helpers/models.js';

const FEATURE = String.raw`@fork
@seeded
Feature: Seeds in a fork

  Background: A small split model
    Given a server listening on localhost:8080
    And   a model file parts/tiny-00001-of-00002.gguf from HF repo someone/tiny
    And   a model file renamed-00001-of-00002.gguf
    And   32 as batch size
    And   512 KV cache size
    And   12 max tokens to predict
    And   continuous batching
    And   7 as server seed

  Scenario Outline: a wave on <slots> slots
    Given <slots> slots
    And   1.0 temperature
    # And   0 as draft
    Then  the server is starting
    Then  the server is healthy

    Given 1 prompts "A fox\n\nA hen:" with seed 7
    And   concurrent completion requests
    Then  the server is idle

    Given <seed> as seed
    And   a prompt:
      """
      A fox\n\nA hen:
      """
    And   1 prompts "A fox\n\nA hen:" with seed <other>
    Given concurrent completion requests
    Then the server is busy
    Then the server is idle
    And  all slots are idle
    Then all <outcome>
    Examples:
      | slots | seed | other | outcome                       |
      | 1     | 7    | 7     | predictions are equal         |
      | 1     | 7    | 7     | token probabilities are equal |
      # | 2   | 7    | 7     | predictions are equal         |
      | 2     | 8    | 9     | predictions are different     |
`;

async function splitModel() {
  const cwd = scratch({ 'whole.gguf': await modelBytes() });
  const splitter = join(dirname(await serverPath()), 'llama-gguf-split');
  await execa(splitter, ['--split-max-tensors', '12', 'whole.gguf', 'tiny'], { cwd });
  const parts = readdirSync(cwd).filter((name) => name.startsWith('tiny-'));
  return Object.fromEntries(
    parts.map((name) => [`/someone/tiny/resolve/main/parts/${name}`, readFileSync(join(cwd, name))]),
  );
}

test('they run unchanged, with each part of the model downloaded once, and none under --model', async (context) => {
  const parts = await splitModel();
  const host = await standInHost(context, serving(parts));
  const env = { HF_ENDPOINT: host.url, LOCKSTEP_CACHE: scratch() };

  const replaced = await runFeature(FEATURE, {
    env,
    files: { 'm.gguf': await modelBytes() },
    args: ['--model', 'm.gguf', '--', '-t', '1'],
  });
  expect([replaced.code, host.requests.length], replaced.all).to.deep.equal([0, 0]);

  const { code, all, scenarios, out } = await runFeature(FEATURE, { env, args: ['--keep-all', '--', '-t', '1'] });
  expect(code, all).to.equal(0);
  expect(host.requests.map(({ url }) => url)).to.have.members(Object.keys(parts));
  expect(scenarios.map(({ outputHash }) => outputHash)).to.deep.equal(
    replaced.scenarios.map(({ outputHash }) => outputHash),
  );
  const { launches, exchanges } = JSON.parse(readFileSync(join(out, scenarios[2].bundle), 'utf8')).history;
  expect(launches[0].args.join(' ')).to.contain('-np 2 -c 512 -b 32').and.contain(' -cb ');
  expect(exchanges.map(({ body }) => body.seed)).to.deep.equal([7, 8, 9]);
  expect(exchanges[0].body).to.include({ n_predict: 12, temperature: 1, cache_prompt: false });
});

test('a model that the host lacks exits 2, naming it', async (context) => {
  const host = await standInHost(context, serving({}));
  const { code, all } = await runFeature(FEATURE, { env: { HF_ENDPOINT: host.url, LOCKSTEP_CACHE: scratch() } });
  expect(code).to.equal(2);
  expect(all).to.contain('tiny-00001-of-00002.gguf').and.contain('404');
});

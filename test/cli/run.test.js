import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';

import { bundleSchema } from '#support/core/bundle.js';
import { runSchema } from '#support/core/run.js';

import { FAILING, feature, GATED, INCONCLUSIVE, PASSING } from '../helpers/features.js';
import { lockstep, readJson, runFeature, scenario, scratch, serverPath } from '../helpers/lockstep.js';
import { modelPath } from '../helpers/models.js';
import { startLlama } from '../helpers/running-servers.js';

const statusesOf = ({ scenarios }) => scenarios.map(({ status }) => status);
const knownList = (...entries) => ({
  'known.json': JSON.stringify({
    format: 1,
    known: entries.map(([id, kind]) => ({ scenario: id, kind, reason: 'Old.' })),
  }),
});

test('a finding exits 1, and leaves a valid run and a bundle for it alone', async () => {
  const result = await runFeature(feature({ Good: PASSING, Bad: FAILING, Unsure: INCONCLUSIVE }));
  expect(result.code, result.all).to.equal(1);
  expect(statusesOf(result)).to.deep.equal(['passed', 'failed', 'inconclusive']);
  expect(readdirSync(result.out)).to.have.members(['run.json', 'junit.xml', 'summary.md', 'report.html', 'bundles']);
  const [good, bad] = runSchema.parse(result.run).scenarios;
  expect(good).to.include({ finding: null, bundle: null });
  expect(bundleSchema.parse(readJson(join(result.out, bad.bundle))).history.exchanges).to.have.length(2);
  expect(result.stdout)
    .to.contain(`lockstep explain ${bad.bundle.slice(-13, -5)} `)
    .and.not.contain('\u001B');
});

test('missing evidence exits 3, and says what was missing', async () => {
  const { code, stdout } = await runFeature(feature({ Good: PASSING, Unsure: INCONCLUSIVE }));
  expect(code).to.equal(3);
  expect(stdout).to.contain('No drafted token was accepted');
});

test('a feature that the server lacks is no finding, and for a scenario of the user no pass', async () => {
  const lacking = ['Given the server flags "--cache-ram 0"', ...PASSING];
  const result = await runFeature(feature({ Good: PASSING, Lacking: lacking }), { build: 'b5649' });
  expect([result.code, ...statusesOf(result)]).to.deep.equal([3, 'passed', 'unsupported']);
});

test('a known finding still runs, a cured one is fixed, and --strict excuses nothing', async () => {
  const files = knownList(['my/bad', 'sampler'], ['my/g*', 'drift'], ['elsewhere/*', 'crash']);
  const run = (...args) =>
    runFeature(feature({ Good: PASSING, Bad: FAILING }), { files, args: ['--known', 'known.json', ...args] });
  const [excused, strict] = await Promise.all([run(), run('--strict')]);
  expect([excused.code, ...statusesOf(excused)]).to.deep.equal([0, 'passed', 'known']);
  expect(excused.scenarios[1].finding.kind).to.equal('sampler');
  expect(excused.run.fixed.map((entry) => entry.scenario)).to.deep.equal(['my/g*']);
  expect(excused.stdout).to.match(/fixed/i);
  expect([strict.code, ...statusesOf(strict)]).to.deep.equal([1, 'passed', 'failed']);
});

test('a shipped entry is fixed only by a pass under the conditions that it was listed for', async (t) => {
  // A passing scenario under the id of one that has a bug on this build.
  const id = 'cache/a-saved-slot-that-was-cut-short-is-refused';
  const steps = [
    'Given 2 prompts "Once" with seed 1',
    'When the requests are sent one after another',
    'Then all predictions are equal',
  ];
  const text = feature({ 'A saved slot that was cut short is refused': steps });
  const files = { 'cache.feature': text, ...knownList([id, 'crash']) };
  const fixedWith = async (args, env) => {
    const result = await lockstep(['run', 'cache.feature', ...args], { cwd: scratch(files), env });
    expect(statusesOf(result), result.all).to.deep.equal(['passed']);
    return result.run.fixed.map((entry) => entry.scenario);
  };
  const running = await startLlama();
  t.after(() => running.stop());
  const server = ['--server', await serverPath()];
  const model = ['--model', await modelPath('small')];

  expect(await fixedWith(server)).to.deep.equal([id]);
  expect(await fixedWith(['--url', running.url])).to.deep.equal([]);
  expect(await fixedWith([...server, ...model])).to.deep.equal([]);
  expect(await fixedWith([...server, '--tolerance', '1'])).to.deep.equal([]);
  expect(await fixedWith([...server, '--', '-ub', '1'])).to.deep.equal([]);
  expect(await fixedWith(server, { LLAMA_GRAPH_REUSE_DISABLE: '1' })).to.deep.equal([]);
  expect(await fixedWith([...server, ...model, '--known', 'known.json'])).to.deep.equal([id]);
});

test('a known entry excuses no other kind', async () => {
  const result = await runFeature(feature({ Bad: FAILING }), {
    files: knownList(['my/bad', 'drift']),
    args: ['--known', 'known.json'],
  });
  expect([result.code, ...statusesOf(result)]).to.deep.equal([1, 'failed']);
  expect(result.run.fixed).to.deep.equal([]);
});

test('--repeat, --jobs and --keep-all change no id and no hash', async () => {
  const text = feature({ Serial: PASSING, Gated: GATED });
  const plain = await runFeature(text, { args: ['--jobs', '1'] });
  const busy = await runFeature(text, { args: ['--jobs', '2', '--repeat', '2', '--keep-all'] });
  const hashes = ({ scenarios }) => scenarios.map(({ id, outputHash }) => [id, outputHash]);
  expect(hashes(busy)).to.deep.equal(hashes(plain));
  expect(plain.scenarios[0].outputHash).not.to.equal(plain.scenarios[1].outputHash);
  for (const { trials, bundle } of busy.scenarios) {
    expect(trials).to.deep.equal({ failed: 0, total: 2 });
    expect(readJson(join(busy.out, bundle)).format).to.equal(1);
  }
});

test('an API key opens the server, and reaches no file and no message', async () => {
  const keyed = (flags, steps) => [`Given the server flags "${flags}"`, ...steps];
  const runs = await Promise.all([
    runFeature(scenario(...GATED), { args: ['--keep-all', '--', '--api-key', 'sk-hush-one'] }),
    runFeature(scenario(...PASSING), { args: ['--', '--api-key', 'sk-hush-two', '-m', 'absent.gguf'] }),
    runFeature(
      feature({ Inline: keyed('--api-key sk-hush-three', FAILING), File: keyed('--api-key-file keys', GATED) }),
      {
        files: { keys: 'sk-hush-four\n' },
        args: ['--keep-all'],
      },
    ),
  ]);
  expect(runs.map(({ code }) => code)).to.deep.equal([0, 2, 1]);
  expect(statusesOf(runs[2])).to.deep.equal(['failed', 'passed']);
  for (const { out, all } of runs) {
    const files = readdirSync(out, { recursive: true }).filter((name) => name !== 'bundles');
    for (const text of [all, ...files.map((name) => readFileSync(join(out, name), 'utf8'))]) {
      expect(text.includes('sk-hush')).to.equal(false);
    }
  }
});

test('a run says when it added a seed to a pasted body that samples, and only then', async () => {
  const sending = (body) => [
    `Given a request to "/completion" with {"prompt": "Hello", "n_predict": 4${body}}`,
    'When the request is sent',
    'Then every reply is whole',
  ];
  const { stdout, scenarios } = await runFeature(
    feature({
      Added: sending(''),
      Own: sending(', "seed": 1'),
      Greedy: sending(', "temperature": 0'),
      Prompt: ['Given a prompt "Hello"', ...sending('').slice(1)],
    }),
  );
  expect(scenarios.map(({ caveats = [] }) => caveats.length)).to.deep.equal([1, 0, 0, 0]);
  expect(stdout).to.include('Seed 42 was added to a body that samples and has none');
});

test('a file of requests is pointed to check', async () => {
  const { code, stderr } = await runFeature('{"prompt": "Hello"}\n');
  expect([code, stderr]).to.deep.equal([
    2,
    'my.feature:1: this is JSON, and not Gherkin. For a file of requests, use "lockstep check".',
  ]);
});

import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';

import { SMALL } from '../helpers/features.js';
import { lockstep, readJson, ROOT, runFeature, scenario, scratch } from '../helpers/lockstep.js';

const scale = (value) => `{"lora": [{"id": 0, "scale": ${value}}], "cache_prompt": true, "n_predict": 4}`;
const leak = await runFeature(
  scenario(
    SMALL,
    'And the adapter A is loaded',
    `And a prompt "Write a story" with ${scale(1)}`,
    `And a prompt "Count the ships" with ${scale(0)}`,
    `And a prompt "Write a story" with ${scale(0)}`,
    'When the requests are sent one after another',
    'Then each answer is the same as alone, drift aside',
  ),
  { args: ['--', '--api-key', 'a-key-that-is-masked'] },
);
const leakBundle = join(leak.out, leak.scenarios[0].bundle);

function judgeEdited(edit) {
  const bundle = readJson(leakBundle);
  edit(bundle);
  const path = join(scratch(), 'edited.json');
  writeFileSync(path, JSON.stringify(bundle));
  return lockstep(['judge', path]);
}

test('it gives the recorded finding and the reports, with no server and no model', async () => {
  const cache = join(scratch(), 'cache');
  const env = { LOCKSTEP_CACHE: cache, LLAMA_SERVER_BIN_PATH: '/no/such/server' };
  const { code, all, out, scenarios } = await lockstep(['judge', leakBundle], { env });
  expect(code, all).to.equal(1);
  expect(all).to.contain('state (leak), as recorded');
  expect(scenarios[0].finding).to.deep.equal(leak.scenarios[0].finding);
  expect(scenarios[0].outputHash).to.equal(leak.scenarios[0].outputHash);
  expect([join(out, 'report.html'), join(cache, 'models'), join(cache, 'builds')].map(existsSync)).to.deep.equal([
    true,
    false,
    false,
  ]);
});

test('the verdict comes from the history, and not from the stored result', async () => {
  const { code, all } = await judgeEdited(({ history: { exchanges } }) => {
    const [, , third] = exchanges;
    third.reply = exchanges.find(
      ({ purpose, body }) => purpose === 'reference' && JSON.stringify(body) === JSON.stringify(third.body),
    ).reply;
  });
  expect(code, all).to.equal(0);
  expect(all).to.contain('passed, where the record has state (leak)');
});

test('a history that lacks what the checks ask for is inconclusive', async () => {
  for (const keeps of [({ purpose }) => purpose === 'plan', () => false]) {
    const { code, all } = await judgeEdited(
      ({ history }) => void (history.exchanges = history.exchanges.filter(keeps)),
    );
    expect(code, all).to.equal(3);
    expect(all).to.contain('does not hold');
  }
});

test('a bundle of the first release is judged as it was recorded', async () => {
  const folder = join(ROOT, 'test/formats/format-1/bundles');
  const { code, all } = await lockstep(['judge', join(folder, readdirSync(folder)[0])]);
  expect([code, all.includes('as recorded')], all).to.deep.equal([1, true]);
});

test('flags for a server are refused', async () => {
  const { code, stderr } = await lockstep(['judge', leakBundle, '--', '-ub', '1']);
  expect([code, stderr]).to.deep.equal([2, 'judge starts no server, so it takes no flags after "--". Use replay.']);
});

// What a run did not test, or tested otherwise than the rest, is no pass.
import { test } from 'node:test';

import { expect } from 'chai';

import { featureOf, PASSING, SEEDS } from '../helpers/features.js';
import { lockstep, LONG, runFeature, scenario, scratch, serverPath } from '../helpers/lockstep.js';
import { modelPath } from '../helpers/models.js';

test(
  'shards that were run on another model, or with other repeats, variables or steps, are refused',
  LONG,
  async () => {
    const [cwd, edited] = [SEEDS, SEEDS.replace('8 max', '9 max')].map((text) =>
      scratch({ 'my.feature': featureOf(text) }),
    );
    const [server, small, other] = await Promise.all([serverPath(), modelPath('small'), modelPath('default')]);
    const shard = async (index, { args = [], ...options } = {}) => {
      const words = [
        'run',
        'my.feature',
        '--name',
        'seed=[12]',
        '--server',
        server,
        '--model',
        small,
        '--shard',
        `${index}/2`,
      ];
      return (await lockstep([...words, '--out', scratch(), ...args, '--', '-t', '1'], { cwd, ...options })).out;
    };
    const first = await shard(1);
    const ways = [
      {},
      { args: ['--model', other] },
      { args: ['--repeat', '2'] },
      { env: { GGML_CPU_DISABLE_FUSION: '1' } },
      { cwd: edited },
    ];
    const codes = [];
    for (const way of ways) codes.push((await lockstep(['report', first, await shard(2, way)])).code);
    expect(codes).to.deep.equal([0, 2, 2, 2, 2]);
  },
);

test("a user's own scenario that is unsupported is inconclusive, unless the known list accepts that", async () => {
  const missing =
    'Scenario: Two\n Given a request to "/v1/complete" with {"prompt": "Hi"}\n When the request is sent\n Then every reply is whole';
  const { code, all, cwd, scenarios } = await runFeature(`${scenario(...PASSING)}${missing}`);
  expect([code, ...scenarios.map(({ status }) => status)], all).to.deep.equal([3, 'passed', 'unsupported']);
  expect(all).to.include('a known entry of the kind "unsupported"');
  for (const option of ['--update-known', '--known']) {
    const again = await lockstep(['run', 'my.feature', '--server', await serverPath(), option, 'known.json'], { cwd });
    expect(again.code, again.all).to.equal(0);
  }
});

import { test } from 'node:test';

import { expect } from 'chai';
import pLimit from 'p-limit';

import { lockstep, serverPath, WHOLE } from '../helpers/lockstep.js';

const skip = !WHOLE && 'set LOCKSTEP_TEST_WHOLE=1 to run it';

test(
  'twenty runs of a share of the suite, which keep every core busy, give the same statuses and output',
  { skip },
  async () => {
    const args = ['run', '--server', await serverPath(), '--shard', '1/80'];
    const runs = await pLimit(4).map(Array.from({ length: 20 }), () => lockstep(args));
    const outcomes = runs.map(({ code, scenarios }) => [
      code,
      scenarios.map(({ status, outputHash }) => [status, outputHash]),
    ]);
    expect(outcomes[0][0]).to.equal(0);
    expect(outcomes[0][1].length).to.be.above(3);
    for (const outcome of outcomes) expect(outcome).to.deep.equal(outcomes[0]);
  },
);

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { expect } from 'chai';

import { GATED } from '../helpers/features.js';
import { scenario, scratch, startLockstep } from '../helpers/lockstep.js';
import { reworded } from '../helpers/wrappers.js';

const LIMIT_SECONDS = 6;

for (const [moment, line] of [
  ['as its server starts', 'loading model'],
  ['while it waits for a reply', 'new prompt'],
]) {
  test(`suspending Lockstep past the time limit, ${moment}, is no hang and no error`, async (context) => {
    const cwd = scratch({
      'my.feature': scenario(
        ...GATED.with(2, 'And 600 max tokens to predict').with(4, 'When the requests are sent one after another'),
      ),
    });
    const flag = join(cwd, 'now');
    const server = await reworded(`(line.includes('${line}') && require('fs').writeFileSync('${flag}', ''), line)`);
    const args = ['run', 'my.feature', '--server', server, '--timeout', String(LIMIT_SECONDS), '--', '-v'];
    const child = startLockstep(args, { cwd, cancelSignal: context.signal });
    while (!existsSync(flag) && child.exitCode === null) await sleep(1);
    process.kill(child.pid, 'SIGSTOP');
    await sleep(1000 * (LIMIT_SECONDS + 1));
    process.kill(child.pid, 'SIGCONT');
    const { exitCode, all } = await child;
    expect(exitCode, all).to.equal(0);
  });
}

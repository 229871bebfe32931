import { existsSync } from 'node:fs';
import { test } from 'node:test';

import { expect } from 'chai';

import { startProcess } from '#support/backends/shared/process.js';

import { scratch } from '../helpers/lockstep.js';

test('a server that ends by itself leaves its private folder for the next launch', async (context) => {
  const folder = scratch();
  // With our own kill of the group held back, the watchdog always gets to act first.
  context.mock.method(process, 'kill', () => true);
  const child = startProcess(['/bin/sh', '-c', 'exit 1'], process.env, folder);
  expect(await child.ended).to.equal('exit code 1');
  expect(existsSync(folder)).to.equal(true);
});

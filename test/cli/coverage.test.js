import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';

import { lockstep, scratch, serverPath } from '../helpers/lockstep.js';
import { wrapper } from '../helpers/wrappers.js';

const RUN = ['run', '--name', 'an-adapter-at-scale-0', '--server'];

test("a real build's flags are listed by class, none is unknown, and a run says nothing of it", async () => {
  const server = await serverPath();
  const { code, stdout } = await lockstep(['coverage', '--server', server]);
  expect(code, stdout).to.equal(0);
  expect(stdout).to.match(
    /^Neutral[^]*--ubatch-size +\d+ values[^]*^Shaping[^]*--top-k[^]*^Untested[^]*connect.*\n[^]*--ssl-key-file/m,
  );
  expect(stdout).to.contain('and 0 unknown flags.');
  expect((await lockstep([...RUN, server])).all).to.not.contain('lockstep coverage');
});

test('a flag that the table lacks is named, by the command and in one line of a run', async () => {
  const answers = `[ "$1" != --help ] || { "$real" --help; echo '--new-cache N    a cache of tomorrow'; exit; }`;
  const server = await wrapper('exec "$real" "$@"', { answers });
  expect((await lockstep(['coverage', '--server', server])).stdout).to.match(
    /^Unknown.*\n {2}--new-cache\n[^]*1 unknown flag\./m,
  );
  const { code, all } = await lockstep([...RUN, server]);
  expect(code, all).to.equal(0);
  expect(all.match(/^.*lockstep coverage.*$/gm)).to.have.length(1);
  expect(all).to.contain('(--new-cache)');
});

test('a program that lists no flags is refused, and not called covered', async () => {
  const server = join(scratch({ server: '#!/bin/sh\necho hello\n' }), 'server');
  const { code, stderr } = await lockstep(['coverage', '--server', server]);
  expect(code).to.equal(2);
  expect(stderr).to.contain("lists none of llama-server's flags");
});

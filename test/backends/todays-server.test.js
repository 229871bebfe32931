// No packaged build has `llama`, or lacks the flags that upstream has since removed. So scripts stand before a real server.
import { readFileSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';
import { execa } from 'execa';

import { joinWords } from '#support/core/shell.js';

import { PASSING } from '../helpers/features.js';
import { lockstep, LONG, readJson, runFeature, scenario, scratch, serverPath } from '../helpers/lockstep.js';
import { onPath } from '../helpers/programs.js';
import { wrapper } from '../helpers/wrappers.js';

const real = await serverPath();
const llama = join(
  scratch({
    llama: `#!/bin/sh
[ "$1" = serve ] && shift && exec ${joinWords([real])} "$@"
printf 'Usage: llama <command> [options]\\n\\nAvailable commands:\\n  serve    HTTP API server\\n'
`,
  }),
  'llama',
);
const before = (folder) => ({ PATH: folder + delimiter + process.env.PATH });

test('llama is started with "serve", by its path, by its name, and when it is all that PATH has', async () => {
  const env = before(dirname(llama));
  for (const args of [['--server', llama], ['--server', 'llama serve'], ...(onPath(['llama-server']) ? [] : [[]])]) {
    const cwd = scratch({ 'my.feature': scenario(...PASSING) });
    const { code, all, run } = await lockstep(['run', 'my.feature', ...args], { cwd, env });
    expect([code, run?.server.build], all).to.deep.equal([0, 9222]);
    expect(run.server.name).to.contain('llama');
  }
});

test('another program called llama is passed over', { skip: onPath(['llama-server']) }, async () => {
  const cwd = scratch({ 'my.feature': scenario(...PASSING), 'bin/llama': '#!/bin/sh\necho A file manager\n' });
  const { code, run } = await lockstep(['run', 'my.feature'], { cwd, env: before(join(cwd, 'bin')) });
  expect([code, run.server.name]).to.deep.equal([0, 'b9222']);
});

test('a known bug is named in the console and in issue.md, and its script starts llama', LONG, async () => {
  const ran = await lockstep(['run', '--strict', '--server', llama, '--name', 'a-limit-of-0-only']);
  expect(ran.stdout).to.contain('Known bug: `n_predict: 0` gives a token (llama.cpp #4047).');
  const { out } = await lockstep(['explain', join(ran.out, ran.scenarios[0].bundle), '--server', llama]);
  expect(readFileSync(join(out, 'issue.md'), 'utf8')).to.contain('(llama.cpp #4047)');
  expect((await execa('sh', [join(out, 'repro.sh'), llama], { reject: false })).exitCode).to.equal(1);
});

/** It refuses these flags, and unless `listed` leaves them out of its help. */
function refusing(flags, listed = false) {
  const answers = `[ "$1" = --help ] && { "$real" --help | sed -E 's/^(${flags})(, *| +)/${listed ? '&' : ''}/'; exit; }`;
  const body = `for word; do case $word in ${flags}) echo "error: invalid argument: $word" >&2; exit 1;; esac; done; exec "$real" "$@"`;
  return wrapper(body, { answers });
}

const ROWS = `Feature: Mine
  Scenario Outline: <case>
    Given the server flags "<flags>"
    And <leave>
${PASSING.map((step) => `    ${step}\n`).join('')}
    Examples:
      | case    | flags                   | leave                                            |
      | alone   | --mlock                 | 1 slot                                           |
      | removed | --mlock -ub 8           | flags that the build has dropped may be left out |
      | unheard | --check-tensors -ub 8   | flags that the build has dropped may be left out |
      | renamed | -sps 0.3                | flags that the build has dropped may be left out |
`;
const compareWith = (head) =>
  lockstep(['compare', 'my.feature', '--base', real, '--head', head], { cwd: scratch({ 'my.feature': ROWS }) });

test('a flag that the head has removed or renamed is a note, and the rest of its row runs', async () => {
  const { code, all, scenarios } = await compareWith(await refusing('--mlock|--check-tensors|-sps'));
  expect(code, all).to.equal(0);
  expect(all).to.contain('Not compared, since the head does not have --mlock.');
  expect(scenarios.map(({ status, notes }) => [status, ...notes])).to.deep.equal([
    ['unsupported'],
    ['passed', 'This build does not have --mlock, so it was left out.'],
    ['passed', 'This build does not have --check-tensors, so it was left out.'],
    ['passed', 'This build does not have -sps, so it got --slot-prompt-similarity.'],
  ]);
});

test('with no base, only a flag that upstream is known to have removed is left out', async () => {
  const { scenarios } = await runFeature(ROWS, { server: await refusing('--mlock|--check-tensors') });
  expect(scenarios.map(({ status }) => status)).to.deep.equal(['unsupported', 'passed', 'unsupported', 'passed']);
});

test('a flag that the help lists and that no longer works is a regression', async () => {
  const { code, out } = await compareWith(await refusing('--mlock', true));
  expect([code, readJson(join(out, 'compare.json')).regressions.length]).to.deep.equal([1, 2]);
});

test('compare and bisect say when two builds were made in different ways', async () => {
  const answers = `[ "$1" = --version ] && { echo 'version: 9300 (abc1234)'; echo 'built with cc 99'; exit; }`;
  const native = await wrapper('exec "$real" "$@"', { answers });
  const cwd = scratch({ 'my.feature': scenario(...PASSING) });
  const compared = await lockstep(['compare', 'my.feature', '--base', real, '--head', native], { cwd });
  const unlike = /is a (package|release archive), and \S+ a native build with cc 99\. That alone moves bits/;
  expect(compared.stdout).to.match(unlike);
  expect((await lockstep(['compare', 'my.feature', '--base', real, '--head', real], { cwd })).stdout).not.to.contain(
    'bits',
  );

  const { out, scenarios } = await lockstep(['run', '--server', real, '--name', 'an-empty-list-of-adapters']);
  const earlier = await wrapper('exec "$real" "$@"', { answers, build: 'b6999' });
  const bisected = await lockstep(['bisect', join(out, scenarios[0].bundle), '--builds', `${real},${earlier}`]);
  expect(bisected.stdout).to.match(unlike);
});

test('on a system with no gate a correct server exits 0, and what a race cannot show is counted', async () => {
  const tools = scratch();
  for (const tool of ['sh', 'rm', 'ldd']) if (onPath([tool])) symlinkSync(onPath([tool]), join(tools, tool));
  const args = ['--name', '^seeds/equal-seeds-give.*slots=2|neighbours-keep-their-own-adapters/arriving-late'];
  const env = { PATH: tools };
  const { code, all, scenarios } = await lockstep(['run', '--server', real, ...args], { env });
  expect(code, all).to.equal(0);
  expect(scenarios[0]).to.include({ status: 'unsupported', missing: 'the starting gate' });
  expect(all).to.match(/Left out, since this system cannot fix the order of concurrent requests: \d+ scenarios?\./);
});

test('a whole command is refused where only flags will do, with the fix', async () => {
  const { code, stderr } = await lockstep(['run', '--', 'llama', 'serve', '-hf', 'a/b']);
  expect(code).to.equal(2);
  expect(stderr).to.contain('Only check and tune take a whole command');
});
